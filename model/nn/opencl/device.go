// Package opencl runs plans on a GPU, or on any other OpenCL 1.2 device.
//
// A plan is lowered once to a recipe: a list of kernel launches with their
// arguments already set. Weights, activations and optimiser state stay on the
// device, and a training step waits for it once.
package opencl

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"unmask/model/nn/graph"
	"unmask/model/nn/opencl/cl"
)

// Device is an OpenCL device. Its context and kernels are made on first use
// and kept until the driver fails.
type Device struct {
	info cl.Device
	// The kernels for tensor cores in float32 and in bfloat16, or nil if it has none.
	tensor, bfloat *source

	used   atomic.Int64 // bytes, by all sessions
	losses atomic.Int64

	mu      sync.Mutex
	current *context // nil until a session needs one
}

// Devices lists the devices, or says why there are none.
var Devices = sync.OnceValues(func() ([]*Device, error) {
	infos, err := cl.Devices()
	devices := make([]*Device, len(infos))
	for i, info := range infos {
		devices[i] = newDevice(info)
	}
	return devices, err
})

func newDevice(info cl.Device) *Device {
	const ampere = 8 // the first with bfloat16
	if info.NVIDIAGeneration < ampere {
		return &Device{info: info}
	}
	return &Device{info: info, tensor: tensorProducts, bfloat: bfloatProducts}
}

// Name implements graph.Device.
func (d *Device) Name() string { return d.info.Name }

// Detail describes the device's size and driver.
func (d *Device) Detail() string {
	return fmt.Sprintf("%d compute units, %s, %s %s", d.info.Units, graph.BytesText(d.info.Memory), d.info.Platform, d.info.Driver)
}

// softwareRenderers run on the CPU, although some layers over Vulkan and
// Direct3D present them as GPUs.
var softwareRenderers = []string{"llvmpipe", "swiftshader", "basic render"}

// GPU reports whether the device is graphics hardware.
func (d *Device) GPU() bool {
	name := strings.ToLower(d.info.Name)
	return d.info.GPU && !slices.ContainsFunc(softwareRenderers, func(renderer string) bool { return strings.Contains(name, renderer) })
}

// Capacity implements graph.Device. With two programs, one is fed while the other runs.
func (d *Device) Capacity() graph.Capacity {
	const (
		bytesPerRow = 256 << 10 // training the largest preset
		rowsPerUnit = 1024      // eight tiles of a product
	)
	rows := max(1024, min(int(d.budget()/bytesPerRow), d.info.Units*rowsPerUnit, 1<<17))
	return graph.Capacity{Programs: 2, Rows: 1 << (bits.Len(uint(rows)) - 1)}
}
