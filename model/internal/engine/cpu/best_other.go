//go:build !amd64 && !arm64

package cpu

func bestKernels() *kernels { return plain }
