// Package compute chooses where networks run.
package compute

import (
	"fmt"

	"unmask/model/internal/cpu"
	"unmask/model/internal/graph"
)

// Device is a place to train and sample.
type Device struct {
	graph.Device
	// Reason says why this device is in use.
	Reason string
}

// Open finds a device by name: auto, cpu, opencl or opencl:N. With 0 threads
// it uses every core.
func Open(name string, threads int) (Device, error) {
	if name != "auto" && name != "cpu" {
		return Device{}, fmt.Errorf("unknown device %q", name)
	}
	return Device{Device: cpu.New(threads)}, nil
}
