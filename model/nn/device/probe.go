package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"unmask/model/nn/conform"
	"unmask/model/nn/device/internal/child"
	"unmask/model/nn/graph"
	"unmask/model/nn/opencl"
)

// A probe is a first use of a driver. It runs in a child process, so this one
// loads a driver only to use a device that has just passed its self-check.

func init() { child.Serve(installed.answer) }

// The jobs of a probe.
const (
	listing   = "list"
	timing    = "time"
	selfCheck = "self-check"
	fullCheck = "check"
)

type question struct {
	Job    string
	Device Info // unless listing
}

type answer struct {
	Devices    []Info
	BoardsPerS float64
	Report     Report
	Failure    string
}

// accelerator is an OpenCL device.
type accelerator interface {
	graph.Device
	Detail() string
	GPU() bool
	// Losses counts the contexts that have failed.
	Losses() int
}

// driver is OpenCL as this process sees it.
type driver struct {
	devices     func() ([]accelerator, error)
	quick, full func() []conform.Trial
	speed       func(d graph.Device, progress func()) (float64, error)
}

var installed = driver{openCLDevices, conform.Quick, conform.Full, boardsPerSecond}

func openCLDevices() (all []accelerator, err error) {
	devices, err := opencl.Devices()
	for _, d := range devices {
		all = append(all, d)
	}
	return all, err
}

func describe(index int, a accelerator) Info {
	return Info{fmt.Sprint("opencl:", index), a.Name(), a.Detail(), a.GPU()}
}

// find takes a device from another process's list.
func (d driver) find(info Info) (accelerator, error) {
	devices, err := d.devices()
	for i, a := range devices {
		if found := describe(i, a); found.ID == info.ID && found.Name == info.Name {
			return a, nil
		}
	}
	return nil, cmp.Or(err, errors.New("the driver no longer lists it"))
}

func (d driver) answer(q question, progress func(answer)) (a answer) {
	if err := d.do(q, &a, func() { progress(a) }); err != nil {
		a.Failure = err.Error()
	}
	return a
}

func (d driver) do(q question, a *answer, progress func()) error {
	if q.Job == listing {
		devices, err := d.devices()
		for i, device := range devices {
			a.Devices = append(a.Devices, describe(i, device))
		}
		return err
	}
	device, err := d.find(q.Device)
	if err != nil {
		return err
	}
	switch q.Job {
	case timing:
		a.BoardsPerS, err = d.speed(device, progress)
	case selfCheck:
		for _, trial := range d.quick() {
			if err := trial.Run(device); err != nil {
				return err
			}
			progress()
		}
	case fullCheck:
		a.Report.run(context.Background(), device, d.full(), progress)
	}
	return err
}

const (
	switchVariable = "UNMASK_OPENCL"
	limitVariable  = "UNMASK_OPENCL_TIMEOUT"

	listingLimit = 10 * time.Second
	// buildFactor lengthens the limit for steps that may have to build kernels.
	buildFactor = 6
)

// probeFailure is a probe that gave no answer. The user hears of one even under auto.
type probeFailure struct{ error }

// askChild puts a question to the installed drivers.
func askChild(ctx context.Context, q question) (answer, error) {
	limit, err := probeLimit()
	if err != nil {
		return answer{}, err
	}
	if q.Job != listing {
		limit *= buildFactor
	}
	a, err := child.Ask[question, answer](ctx, q, limit)
	switch {
	case err == nil || ctx.Err() != nil:
		return a, ctx.Err()
	case errors.Is(err, child.ErrCannotStart): // no reason to go without a GPU
		return installed.answer(q, func(answer) {}), nil
	case q.Job == listing:
		err = fmt.Errorf("%w while listing its devices", err)
	}
	return a, probeFailure{fmt.Errorf("the OpenCL driver %w (%s=off skips it)", err, switchVariable)}
}

// probeLimit reads the environment, and fails if that forbids probing.
func probeLimit() (time.Duration, error) {
	switch value := os.Getenv(switchVariable); strings.ToLower(strings.TrimSpace(value)) {
	case "", "on", "1", "true", "yes":
	case "off", "0", "false", "no":
		return 0, fmt.Errorf("%s=%s turns OpenCL off", switchVariable, value)
	default:
		return 0, probeFailure{fmt.Errorf("%s is %q, and should be on or off", switchVariable, value)}
	}
	value := strings.TrimSpace(os.Getenv(limitVariable))
	if value == "" {
		return listingLimit, nil
	}
	const longest = 3600
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 && seconds <= longest {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	return 0, probeFailure{fmt.Errorf("%s is %q, and should be a number of seconds, at most %d", limitVariable, value, longest)}
}
