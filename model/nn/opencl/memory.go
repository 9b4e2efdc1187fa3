package opencl

import (
	"fmt"

	"unmask/model/nn/graph"
	"unmask/model/nn/opencl/cl"
)

// place is where a value lies on the device.
type place struct {
	buffer cl.Buffer
	offset int // in floats
	stride int // from one matrix to the next, in a batch of them
}

func (p place) plus(floats int) place  { return place{p.buffer, p.offset + floats, p.stride} }
func (p place) every(stride int) place { return place{p.buffer, p.offset, stride} }

// maxBuffer, in bytes, keeps the kernels' 32-bit indices from overflowing.
const maxBuffer = 1 << 32

// budget is how many bytes sessions may hold. Drivers promise more than they
// have and then swap or fail, and the desktop needs some too.
func (d *Device) budget() int64 {
	if d.info.SharedMemory {
		return d.info.Memory / 4 * 3
	}
	return d.info.Memory / 10 * 9
}

// allocate gives memory that lasts as long as the recipe.
func (r *recipe) allocate(floats int) (p place) {
	bytes := 4 * int64(floats)
	if r.err == nil {
		r.err = r.context.device.reserve(bytes)
	}
	if r.err != nil {
		return p
	}
	r.bytes += bytes
	if p.buffer, r.err = r.context.NewBuffer(bytes); r.err == nil {
		r.buffers = append(r.buffers, p.buffer)
	}
	return p
}

// reserve counts nothing that it refuses, which would take room from other sessions.
func (d *Device) reserve(bytes int64) error {
	if limit := min(d.info.MaxBuffer, maxBuffer); bytes > limit {
		return outOfMemory("a matrix needs %s and the device allows %s for one", graph.BytesText(bytes), graph.BytesText(limit))
	}
	for {
		used := d.used.Load()
		if used+bytes > d.budget() {
			return outOfMemory("the work needs more than the %s that the device can spare", graph.BytesText(d.budget()))
		}
		if d.used.CompareAndSwap(used, used+bytes) {
			return nil
		}
	}
}

func outOfMemory(format string, args ...any) error {
	return &graph.Fault{Err: fmt.Errorf("too little memory: "+format, args...), OutOfMemory: true}
}

// shared is memory that every use of the same key gets.
func (r *recipe) shared(key any, floats int) place {
	if _, ok := r.places[key]; !ok {
		r.places[key] = r.allocate(floats)
	}
	return r.places[key]
}

// scratch is memory that lasts for one op, and that later ops use again.
func (r *recipe) scratch(purpose string, floats int) place {
	return r.shared(fmt.Sprint(purpose, floats), floats)
}
