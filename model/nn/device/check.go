package device

import (
	"context"
	"errors"

	"unmask/model/nn/conform"
	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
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
// Nothing falls back to the CPU here. Starting sees each report before its first check.
func Check(ctx context.Context, name string, threads int, starting func(Report)) ([]Report, error) {
	return system.check(ctx, name, threads, starting)
}

func (m *machine) check(ctx context.Context, name string, threads int, starting func(Report)) (reports []Report, err error) {
	choice, err := parseChoice(name)
	if err != nil {
		return nil, err
	}
	var cards []*card
	if choice.kind != "cpu" {
		cards, err = await(ctx, m.cards)
	}
	if err == nil && choice.index >= 0 {
		cards, err = choice.among(cards)
	}
	if err != nil && choice.kind == "opencl" {
		return nil, err
	}
	trials := m.driver.full()
	begin := func(id, name string) Report {
		r := Report{ID: id, Name: name, Checks: len(trials), Failures: []string{}}
		starting(r)
		return r
	}
	if choice.kind != "opencl" {
		processor := cpu.New(threads)
		r := begin("cpu", processor.Name())
		r.run(ctx, processor, trials, func() {})
		reports = append(reports, r)
	}
	if errors.As(err, new(probeFailure)) {
		reports = append(reports, Report{ID: "opencl", Name: "the driver", Checks: 1, Failures: []string{err.Error()}})
	}
	for _, c := range cards {
		if ctx.Err() != nil {
			break
		}
		r := begin(c.ID, c.Name)
		a, err := m.ask(ctx, question{fullCheck, c.Info})
		r.Passed = a.Report.Passed
		r.Failures = append(r.Failures, a.Report.Failures...)
		r.BuildLog = a.Report.BuildLog
		if err != nil { // a crash or a hang is the failure of the trial that was running
			r.Failures = append(r.Failures, err.Error())
		}
		reports = append(reports, r)
	}
	return reports, ctx.Err()
}

// run records trials for as long as the device is fit for another.
func (r *Report) run(ctx context.Context, device graph.Device, trials []conform.Trial, progress func()) {
	for _, trial := range trials {
		err := trial.Run(device)
		if err == nil {
			r.Passed++
		} else {
			r.Failures = append(r.Failures, err.Error())
		}
		if fault, broken := errors.AsType[*graph.Fault](err); broken {
			r.BuildLog = fault.Log
			return
		}
		if ctx.Err() != nil {
			return
		}
		progress()
	}
}
