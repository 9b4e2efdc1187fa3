package opencl

import (
	"errors"
	"sync"

	"unmask/model/nn/opencl/cl"
)

// context is where sessions run, with the kernels that have been built there. A GPU
// that is reset, as after sleep or a watchdog, fails every later call in the old one.
// No status tells that from a lack of memory, so after any error from the driver the
// next session gets a new context.
type context struct {
	cl.Context
	device      *Device
	users       int         // guarded by the device's mutex
	tensorCores func() bool // false also if their kernels do not build: the portable ones will do

	mu    sync.Mutex
	built map[*source]built
}

// enter gives the current context, which the caller has to leave.
func (d *Device) enter() (*context, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.current == nil {
		opened, err := d.info.NewContext()
		if err != nil {
			d.losses.Add(1)
			return nil, err
		}
		c := &context{Context: opened, device: d, built: map[*source]built{}}
		c.tensorCores = sync.OnceValue(c.buildsTensorKernels)
		d.current = c
	}
	d.current.users++
	return d.current, nil
}

// abandonAfter gives the context up if err is the driver's, and returns err.
func (c *context) abandonAfter(err error) error {
	c.device.mu.Lock()
	defer c.device.mu.Unlock()
	if errors.As(err, new(cl.Error)) && c.device.current == c {
		c.device.current = nil
		c.device.losses.Add(1)
	}
	return err
}

// leave frees a context that was given up, after its last user.
func (c *context) leave() {
	c.device.mu.Lock()
	defer c.device.mu.Unlock()
	c.users--
	if c.users == 0 && c.device.current != c {
		for _, b := range c.built {
			b.program.Release()
		}
		c.Release()
	}
}

// Losses counts the contexts that have failed.
func (d *Device) Losses() int { return int(d.losses.Load()) }
