package cl

import (
	"cmp"
	"errors"
	"strings"
	"unsafe"
)

// Values from the specification, named after its CL_ constants.
const (
	platformName = 0x0902

	deviceTypeCPU = 1 << 1
	deviceTypeGPU = 1 << 2
	deviceTypeAll = 0xffffffff

	deviceType                     = 0x1000
	deviceMaxComputeUnits          = 0x1002
	deviceMaxWorkGroupSize         = 0x1004
	deviceMaxWorkItemSizes         = 0x1005
	deviceMaxMemAllocSize          = 0x1010
	deviceGlobalMemSize            = 0x101f
	deviceName                     = 0x102b
	driverVersion                  = 0x102d
	deviceHostUnifiedMemory        = 0x1035
	deviceExtensions               = 0x1030
	deviceComputeCapabilityMajorNV = 0x4000
)

// Device is a device and its limits.
type Device struct {
	Name, Platform, Driver string
	GPU                    bool // and not also a CPU, as simulators claim to be
	SharedMemory           bool // with the host
	Units, MaxGroup        int
	Memory, MaxBuffer      int64 // bytes
	NVIDIAGeneration       int   // the major compute capability, or 0

	platform, id uintptr
}

// Devices lists the devices of every platform. It fails only if there are none,
// so one broken driver does not hide another.
func Devices() ([]Device, error) {
	platforms, err := list("clGetPlatformIDs")
	if err != nil {
		return nil, err
	}
	if len(platforms) == 0 {
		return nil, noDriver("the loader finds no platform")
	}
	var devices []Device
	var first error
	for _, platform := range platforms {
		ids, err := list("clGetDeviceIDs", platform, deviceTypeAll)
		first = cmp.Or(first, err)
		for _, id := range ids {
			if d, err := describe(platform, id); err != nil {
				first = cmp.Or(first, err)
			} else {
				devices = append(devices, d)
			}
		}
	}
	if len(devices) == 0 {
		return nil, cmp.Or(first, errors.New("the OpenCL drivers find no device"))
	}
	return devices, nil
}

// list asks for the count and then for exactly so many, which is the way that drivers expect.
func list(name string, args ...uintptr) ([]uintptr, error) {
	var count uint32
	err := fill(name, args, 0, 0, uintptr(unsafe.Pointer(&count)))
	if e, ok := errors.AsType[Error](err); ok && (e.Status == deviceNotFound || e.Status == platformNotFound) {
		return nil, nil
	}
	if err != nil || count == 0 {
		return nil, err
	}
	ids := make([]uintptr, count)
	if err := fill(name, args, uintptr(count), uintptr(unsafe.Pointer(&ids[0])), 0); err != nil {
		return nil, err
	}
	return ids, nil
}

func describe(platform, id uintptr) (Device, error) {
	var first error
	text := func(name string, object, property uintptr) string {
		s, err := queryText(name, object, property)
		first = cmp.Or(first, err)
		return s
	}
	// Every supported processor is little-endian, so 32-bit properties read as well.
	number := func(property uintptr) int64 {
		values, err := query[int64]("clGetDeviceInfo", id, property)
		first = cmp.Or(first, err)
		return values[0]
	}
	d := Device{
		Name:      text("clGetDeviceInfo", id, deviceName),
		Platform:  text("clGetPlatformInfo", platform, platformName),
		Driver:    text("clGetDeviceInfo", id, driverVersion),
		GPU:       number(deviceType)&(deviceTypeGPU|deviceTypeCPU) == deviceTypeGPU,
		Units:     int(number(deviceMaxComputeUnits)),
		MaxGroup:  int(min(number(deviceMaxWorkGroupSize), number(deviceMaxWorkItemSizes))),
		Memory:    number(deviceGlobalMemSize),
		MaxBuffer: number(deviceMaxMemAllocSize),
		platform:  platform,
		id:        id,
	}
	if strings.Contains(text("clGetDeviceInfo", id, deviceExtensions), "cl_nv_device_attribute_query") {
		d.NVIDIAGeneration = int(number(deviceComputeCapabilityMajorNV))
	}
	err := first
	d.SharedMemory = number(deviceHostUnifiedMemory) != 0 // deprecated, so it may fail
	return d, err
}
