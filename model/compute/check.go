package compute

import (
	"context"
	"errors"

	"unmask/model/internal/conform"
	"unmask/model/internal/cpu"
	"unmask/model/internal/graph"
	"unmask/model/internal/opencl"
)

// Report is how one device did in Check.
type Report struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Checks   int      `json:"checks"`
	Passed   int      `json:"passed"`
	Failures []string `json:"failures"`
	BuildLog string   `json:"build_log,omitempty"`
}

// Check compares devices with the reference: every op forward and backward at
// several sizes, both optimisers and a short training run. The name is as for
// Open, except that auto means every device and opencl every OpenCL device.
// Nothing falls back to the CPU here. Progress sees a report after each check.
func Check(ctx context.Context, name string, threads int, progress func(Report)) ([]Report, error) {
	return system.check(ctx, name, threads, conform.Full(), progress)
}

func (m machine) check(ctx context.Context, name string, threads int, trials []conform.Trial, progress func(Report)) ([]Report, error) {
	subjects, err := m.subjects(name, threads)
	if err != nil {
		return nil, err
	}
	var reports []Report
	for _, d := range subjects {
		report := Report{ID: d.id, Name: d.Name(), Checks: len(trials), Failures: []string{}}
		for _, trial := range trials {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			goOn := report.try(trial, d.Device)
			progress(report)
			if !goOn {
				break
			}
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// try records a trial, and reports whether the device is fit for another.
func (r *Report) try(trial conform.Trial, device graph.Device) bool {
	err := trial.Run(device)
	if err == nil {
		r.Passed++
		return true
	}
	r.Failures = append(r.Failures, err.Error())
	fault, broken := errors.AsType[*opencl.Fault](err)
	if broken {
		r.BuildLog = fault.Log
	}
	return !broken
}

func (m machine) subjects(name string, threads int) ([]Device, error) {
	choice, err := parseChoice(name)
	if err != nil {
		return nil, err
	}
	var subjects []Device
	if choice.kind != "opencl" {
		subjects = append(subjects, Device{Device: cpu.New(threads), id: "cpu"})
	}
	if choice.kind == "cpu" {
		return subjects, nil
	}
	cards, err := m()
	if err == nil && choice.index >= 0 {
		cards, err = choice.among(cards)
	}
	if err != nil && choice.kind == "opencl" {
		return nil, err
	}
	for _, c := range cards {
		subjects = append(subjects, Device{Device: c.accelerator, id: c.id})
	}
	return subjects, nil
}
