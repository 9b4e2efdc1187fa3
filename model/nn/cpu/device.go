// Package cpu is the device that runs plans on the processor. Threads take whole
// runs, or rows and heads that do not meet, so no result depends on their number.
package cpu

import (
	"fmt"
	"runtime"

	"github.com/dustin/go-humanize/english"

	"unmask/model/nn/graph"
)

// runRows is the size of a run whose activations stay close to one core: twelve
// boards of 8×8 or eight of 10×10, which divide the presets' batches.
const runRows = 800

type device struct {
	kernels
	threads    int
	keptFloats int // each thread's room for attention weights in training
}

// New returns the CPU with the fastest kernels it supports. With 0 threads it
// uses every core.
func New(threads int) graph.Device {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	return device{supported()[0], threads, 16 << 20}
}

func (d device) Name() string {
	return fmt.Sprintf("CPU (%s, %s)", d.name, english.Plural(d.threads, "thread", ""))
}

func (d device) HasBFloat16() bool { return d.paired }

func (d device) Capacity() graph.Capacity { return graph.Capacity{Programs: d.threads, Rows: runRows} }
