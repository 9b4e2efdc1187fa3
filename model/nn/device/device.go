// Package device chooses where networks run, and what to do when a GPU fails.
package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
)

// Device is a place to train and sample.
type Device struct {
	graph.Device
	// Reason says why this device is in use.
	Reason string

	id         string
	unexpected bool         // the Reason is a failure that the user should hear of
	spare      graph.Device // the CPU, if this is not it
	rows       int          // a smaller capacity, after memory ran out
	rounding   bool
	notify     func(string)
}

// Open finds a device by name: auto, cpu, opencl or opencl:N. With 0 threads
// it uses every core.
//
// An OpenCL device has to pass a short check first, for which its kernels are
// built: that can take seconds. If it fails, or the driver is missing, crashes
// or hangs, the result is the CPU, and Notifying tells why. Only a bad name or
// number is an error. Auto also wants a GPU to beat the CPU in a short timing,
// which is remembered in the user's data folder.
//
// Drivers are tried in a second copy of the running program, which ends while
// this package is initialised and so never reaches main. UNMASK_OPENCL=off in
// the environment leaves them alone.
//
// It stops waiting for the drivers when the context ends.
func Open(ctx context.Context, name string, threads int) (Device, error) {
	if choice, err := parseChoice(name); err == nil && choice.kind == "cpu" {
		return OnCPU(threads)
	}
	return await(ctx, func() (Device, error) { return system.open(name, threads) })
}

// OnCPU is the processor, which needs no driver. With 0 threads it uses every core.
func OnCPU(threads int) (Device, error) { return system.open("cpu", threads) }

func (m *machine) open(name string, threads int) (Device, error) {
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
	cards, err := m.cards()
	if err != nil {
		processor.Reason = fmt.Sprintf("Using the CPU: %v.", err)
		processor.unexpected = errors.As(err, new(probeFailure)) || choice.kind != "auto"
		return processor, nil
	}
	candidates, err := choice.among(cards)
	if err != nil {
		return Device{}, err
	}
	return m.best(candidates, choice.kind == "auto", processor), nil
}

// best is the fastest candidate that passes its self-check, or else the processor.
func (m *machine) best(candidates []*card, mustBeatCPU bool, processor Device) Device {
	m.mu.Lock()
	defer m.mu.Unlock()
	processor.Reason = "Using the CPU: OpenCL finds no GPU."
	failed := func(c *card, err error) {
		processor.Reason = fmt.Sprintf("Using the CPU: %s failed its self-check: %v.", c.Name, err)
		processor.unexpected = true
	}
	severalGPUs := len(candidates) > 1 && candidates[0].GPU
	if mustBeatCPU || severalGPUs {
		for _, c := range candidates {
			if err := m.time(c); err != nil {
				failed(c, err)
			}
		}
		candidates = slices.DeleteFunc(candidates, func(c *card) bool { return c.refusal != nil })
		slices.SortStableFunc(candidates, func(a, b *card) int { return cmp.Compare(b.speed, a.speed) })
	}
	for _, c := range candidates {
		reason := "It was asked for, and passed its self-check."
		if mustBeatCPU {
			bar, err := m.cpuSpeed()
			if err != nil {
				failed(c, err)
				break
			}
			ratio := c.speed / bar
			if ratio <= 1 {
				if !processor.unexpected {
					processor.Reason = fmt.Sprintf("Using the CPU: in a short timing it was %.1f times as fast as %s.", 1/ratio, c.Name)
				}
				break
			}
			reason = fmt.Sprintf("This GPU passed its self-check, and in a short timing was %.1f times as fast as the CPU.", ratio)
		}
		device, err := m.connect(c)
		if err == nil {
			return Device{Device: device, Reason: reason, id: c.ID, spare: processor.Device}
		}
		failed(c, err)
	}
	return processor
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
