package cl

import (
	"errors"
	"runtime"
	"unsafe"

	"unmask/model/nn/graph"
)

const (
	memReadWrite        = 1
	contextPlatform     = 0x1084
	programBuildLog     = 0x1183
	kernelWorkGroupSize = 0x11b0
)

// Context owns one device's buffers and programs.
type Context struct{ id, device uintptr }

// Buffer is device memory.
type Buffer uintptr

// Program is built source.
type Program uintptr

// Kernel is a function of a program together with its arguments.
type Kernel uintptr

// NewContext opens the device.
func (d Device) NewContext() (Context, error) {
	properties := [...]uintptr{contextPlatform, d.platform, 0}
	id, err := create("clCreateContext", uintptr(unsafe.Pointer(&properties)), 1, uintptr(unsafe.Pointer(&d.id)), 0, 0)
	return Context{id, d.id}, err
}

// Release frees the context once all that was made in it is released.
func (c Context) Release() { _ = do("clReleaseContext", c.id) }

// NewBuffer allocates uninitialised memory.
func (c Context) NewBuffer(bytes int64) (Buffer, error) {
	id, err := create("clCreateBuffer", c.id, memReadWrite, uintptr(bytes), 0)
	return Buffer(id), err
}

// Release frees the buffer once queued work is done with it.
func (b Buffer) Release() { _ = do("clReleaseMemObject", uintptr(b)) }

// Build compiles source. A *graph.Fault carries the compiler's log.
func (c Context) Build(source, options string) (Program, error) {
	text := cString(source)
	var pinner runtime.Pinner
	pinner.Pin(text)
	defer pinner.Unpin()
	id, err := create("clCreateProgramWithSource", c.id, 1, uintptr(unsafe.Pointer(&text)), 0)
	if err != nil {
		return 0, err
	}
	err = do("clBuildProgram", id, 1, uintptr(unsafe.Pointer(&c.device)), uintptr(unsafe.Pointer(cString(options))), 0, 0)
	if e, ok := errors.AsType[*graph.Fault](err); ok {
		e.Log, _ = queryText("clGetProgramBuildInfo", id, c.device, programBuildLog)
		Program(id).Release()
		return 0, e
	}
	return Program(id), nil
}

// Release frees the program once its kernels are released.
func (p Program) Release() { _ = do("clReleaseProgram", uintptr(p)) }

// NewKernel makes a kernel with no arguments set.
func (p Program) NewKernel(name string) (Kernel, error) {
	id, err := create("clCreateKernel", uintptr(p), uintptr(unsafe.Pointer(cString(name))))
	return Kernel(id), err
}

// MaxGroup is the largest work-group that the kernel's registers allow.
func (c Context) MaxGroup(k Kernel) (int, error) {
	size, err := query[uintptr]("clGetKernelWorkGroupInfo", uintptr(k), c.device, kernelWorkGroupSize)
	return int(size[0]), err
}

// Argument is what a kernel can take.
type Argument interface {
	Buffer | int32 | uint32 | float32
}

// SetArg sets an argument for later launches.
func SetArg[T Argument](k Kernel, index int, value T) error {
	return do("clSetKernelArg", uintptr(k), uintptr(index), unsafe.Sizeof(value), uintptr(unsafe.Pointer(&value)))
}

// Release frees the kernel.
func (k Kernel) Release() { _ = do("clReleaseKernel", uintptr(k)) }
