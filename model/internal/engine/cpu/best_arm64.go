package cpu

// Every arm64 processor that Go runs on has NEON.
func bestKernels() *kernels { return simdKernels("NEON") }
