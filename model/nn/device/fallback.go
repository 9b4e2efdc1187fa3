package device

import (
	"errors"
	"fmt"

	"unmask/model/nn/graph"
)

// fewestRows is the smallest run worth giving to a GPU.
const fewestRows = 1024

// Capacity says how much work to give the device at a time.
func (d Device) Capacity() graph.Capacity {
	capacity := d.Device.Capacity()
	if d.rows > 0 {
		capacity.Rows = d.rows
	}
	return capacity
}

// Fallback is where to try again after err, if err was the device's fault: the
// same device with half the capacity if it ran out of memory, and otherwise the
// CPU. Training needs this, since its state is lost with the device; it goes on
// from its last checkpoint. Sampling moves to the CPU by itself.
func (d Device) Fallback(err error) (Device, bool) {
	fault, ok := errors.AsType[*graph.Fault](err)
	if !ok || d.spare == nil {
		return d, false
	}
	if half := d.Capacity().Rows / 2; fault.OutOfMemory && half >= fewestRows {
		d.rows = half
		d.Reason = fmt.Sprintf("%s: %v. Trying smaller micro-batches, of %d cells.", d.Name(), fault, half)
	} else {
		d = Device{Device: d.spare, Reason: d.leaving(fault), id: "cpu", notify: d.notify}
	}
	d.tell(d.Reason)
	return d, true
}

func (d Device) leaving(fault error) string {
	return fmt.Sprintf("%s: %v. Going on with the CPU.", d.Name(), fault)
}
