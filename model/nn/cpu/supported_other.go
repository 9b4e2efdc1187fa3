//go:build !amd64 && !arm64

package cpu

func supported() []kernels { return []kernels{plain} }
