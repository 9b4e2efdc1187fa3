package cpu

import "golang.org/x/sys/cpu"

func runAVX2(p *args, k kernel)
func runAVX512(p *args, k kernel)

// supported is the kernels that this processor can run, the fastest first.
func supported() []kernels {
	avx2 := kernels{"AVX2", runAVX2, 16, false}
	switch {
	case !cpu.X86.HasAVX2 || !cpu.X86.HasFMA:
		return []kernels{plain}
	case !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ:
		return []kernels{avx2, plain}
	default:
		return []kernels{{"AVX-512", runAVX512, 64, cpu.X86.HasAVX512BF16}, avx2, plain}
	}
}
