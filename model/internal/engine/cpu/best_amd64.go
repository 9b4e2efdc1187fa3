package cpu

import "golang.org/x/sys/cpu"

func bestKernels() *kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return simdKernels("AVX2")
	}
	return plain
}
