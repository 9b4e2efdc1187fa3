// Package compute chooses where networks run, and what to do when a GPU fails.
package compute

import (
	"cmp"
	"fmt"
	"slices"

	"unmask/model/internal/cpu"
	"unmask/model/internal/graph"
)

// Device is a place to train and sample.
type Device struct {
	graph.Device
	// Reason says why this device is in use.
	Reason string

	id         string
	unexpected bool         // the Reason is a failure that the user should hear of
	spare      graph.Device // the CPU, if this is not it
	rows       int          // a smaller appetite, after memory ran out
	notify     func(string)
}

// Open finds a device by name: auto, cpu, opencl or opencl:N. With 0 threads
// it uses every core.
//
// An OpenCL device has to pass a short check first, for which its kernels are
// built: that can take seconds. If it fails, or there is no driver, the result
// is the CPU, and Notifying tells why. Only a bad name or number is an error.
func Open(name string, threads int) (Device, error) { return system.open(name, threads) }

func (m machine) open(name string, threads int) (Device, error) {
	choice, err := parseChoice(name)
	if err != nil {
		return Device{}, err
	}
	if threads < 0 || threads > maxThreads {
		return Device{}, fmt.Errorf("%d threads: choose 1 to %d, or 0 for every core", threads, maxThreads)
	}
	processor := Device{Device: cpu.New(threads), id: "cpu", Reason: "It was asked for."}
	if choice.kind == "cpu" {
		return processor, nil
	}
	cards, err := m()
	if err != nil {
		processor.Reason, processor.unexpected = fmt.Sprintf("Using the CPU: %v.", err), choice.kind != "auto"
		return processor, nil
	}
	candidates, err := choice.among(cards)
	if err != nil {
		return Device{}, err
	}
	processor.Reason = "Using the CPU: OpenCL finds no GPU."
	slices.SortStableFunc(candidates, func(a, b card) int { return cmp.Compare(b.Rank(), a.Rank()) })
	for _, c := range candidates {
		if err := c.selfCheck(); err != nil {
			processor.Reason, processor.unexpected = fmt.Sprintf("Using the CPU: %s failed its self-check: %v.", c.Name(), err), true
			continue
		}
		reason := "It was asked for, and passed its self-check."
		if choice.kind == "auto" {
			reason = "It is a GPU, and passed its self-check."
		}
		return Device{Device: c.accelerator, Reason: reason, id: c.id, spare: processor.Device}, nil
	}
	return processor, nil
}

// maxThreads is far above any desktop's cores; each thread has a workspace.
const maxThreads = 1024

// ID is the name by which Open finds this device.
func (d Device) ID() string { return d.id }

// Notifying returns the device with notify told, in a sentence, each time work
// leaves a GPU or is cut smaller. If Open already had to give up on one, notify
// hears of that at once. It may be called from any goroutine.
func (d Device) Notifying(notify func(message string)) Device {
	d.notify = notify
	if d.unexpected {
		d.unexpected = false
		d.tell(d.Reason)
	}
	return d
}

func (d Device) tell(message string) {
	if d.notify != nil {
		d.notify(message)
	}
}
