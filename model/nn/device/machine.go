package device

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"unmask/model/nn/cpu"
)

// machine is what this process has learned of the OpenCL devices.
type machine struct {
	driver   driver
	probe    func(context.Context, question) (answer, error)
	cards    func() ([]*card, error) // or why there are none
	cpuSpeed func() (float64, error)

	mu sync.Mutex // for one choice at a time; guards the cards
}

var system = newMachine(installed, askChild)

// Every later caller shares what a machine learns, so no caller's context ends its probes.
func newMachine(d driver, probe func(context.Context, question) (answer, error)) *machine {
	m := &machine{driver: d, probe: probe}
	m.cards = sync.OnceValues(func() (cards []*card, err error) {
		a, err := m.ask(context.Background(), question{Job: listing})
		for _, info := range a.Devices {
			cards = append(cards, &card{Info: info})
		}
		return cards, err
	})
	// The CPU is timed on every core, so that the number of threads never changes the device.
	m.cpuSpeed = sync.OnceValues(func() (float64, error) {
		return remembered(CPU(), func() (float64, error) { return d.speed(cpu.New(0), func() {}) })
	})
	return m
}

func (m *machine) ask(ctx context.Context, q question) (answer, error) {
	a, err := m.probe(ctx, q)
	if err == nil && a.Failure != "" {
		err = errors.New(a.Failure)
	}
	return a, err
}

// card is an OpenCL device, which this process may not have loaded.
type card struct {
	Info
	speed   float64     // boards a second, once it has been timed
	device  accelerator // once it has passed its self-check
	losses  int         // the device's, at that check
	refusal error       // why it is not tried again
}

// connect gives a card's device, if it has passed a self-check since it was last lost.
func (m *machine) connect(c *card) (accelerator, error) {
	trusted := c.device != nil && c.device.Losses() == c.losses
	if trusted || c.refusal != nil {
		return c.device, c.refusal
	}
	_, err := m.ask(context.Background(), question{selfCheck, c.Info})
	if err == nil && c.device == nil {
		c.device, err = m.load(c)
	}
	if err == nil {
		c.losses = c.device.Losses()
		return c.device, nil
	}
	// A GPU that has worked may still be resetting, and asking again costs little.
	if errors.As(err, new(probeFailure)) || c.device == nil {
		c.refusal = err
	}
	return nil, err
}

// load brings a driver into this process. One that hangs only now and then may
// have passed its probes, so this has a time limit too.
func (m *machine) load(c *card) (accelerator, error) {
	limit, err := probeLimit()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	device, err := await(ctx, func() (accelerator, error) { return m.driver.find(c.Info) })
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the OpenCL driver gave no answer in %g s", limit.Seconds())
	}
	return device, err
}

// time gives a card its speed, or returns why it is refused.
func (m *machine) time(c *card) error {
	if c.speed == 0 && c.refusal == nil {
		c.speed, c.refusal = remembered(c.Info, func() (float64, error) {
			a, err := m.ask(context.Background(), question{timing, c.Info})
			return a.BoardsPerS, err
		})
	}
	return c.refusal
}

// await is f's result, unless the context ends first. f then finishes unheeded.
func await[T any](ctx context.Context, f func() (T, error)) (none T, err error) {
	var value T
	done := make(chan struct{})
	var failure error
	go func() {
		defer close(done)
		value, failure = f()
	}()
	select {
	case <-done:
		return value, failure
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Info describes a device.
type Info struct {
	ID     string `json:"id"` // for Open
	Name   string `json:"name"`
	Detail string `json:"detail"`
	GPU    bool   `json:"gpu"`
}

// CPU describes the device that is always there.
func CPU() Info { return Info{ID: "cpu", Name: cpu.New(0).Name(), Detail: "built in"} }

// List describes the CPU and then each OpenCL device. If there is none of
// those, note says why. It stops waiting for the drivers when the context ends.
func List(ctx context.Context) (infos []Info, note string) {
	infos = []Info{CPU()}
	cards, err := await(ctx, system.cards)
	if err != nil {
		return infos, err.Error()
	}
	for _, c := range cards {
		infos = append(infos, c.Info)
	}
	return infos, ""
}
