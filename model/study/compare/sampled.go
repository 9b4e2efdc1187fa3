package compare

import (
	"context"

	"unmask/model/diffusion"
	"unmask/model/nn/device"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/metrics"
)

// sampling opens each of a study's Sokoban models once.
type sampling struct {
	result    *Result
	generator func(request.Request) (generate.Generator, error)
}

func newSampling(ctx context.Context, r *Result, dev device.Device) sampling {
	machine := request.Machine{Threads: r.Study.Threads, Device: func() (device.Device, error) { return dev, nil }}
	opened := map[string]generate.Generator{}
	return sampling{r, func(req request.Request) (generate.Generator, error) {
		g := opened[req.Model]
		if g == nil {
			var err error
			if g, err = generate.Open(ctx, req, machine); err != nil {
				return nil, err
			}
			opened[req.Model] = g
			r.closers = append(r.closers, g.Close)
			r.describeModel(g.Model())
		}
		// A run of no levels checks the request against the model.
		return g, g.Run(ctx, req, 0, 0, nil)
	}}
}

// open has the trial measure the boards that generate makes from the row's choices.
func (m sampling) open(t *levelTrial, row *Row, seed uint64) error {
	study := m.result.Study
	c := row.Choices
	r := request.Request{
		Model: c[ModelAxis], Seed: seed, Ordering: diffusion.Ordering(c[OrderAxis]),
		Temperature: new(c.number(TemperatureAxis)), Steps: c.whole(StepsAxis),
	}
	if c[SamplerAxis] == Verified {
		t.notes = append(t.notes, "Verified levels have passed the solver, so their solvable share says nothing about the model.")
	} else {
		r.Sampler = request.Sampler(c[SamplerAxis])
		r.Raw = true
	}
	g, err := m.generator(r)
	if err != nil {
		return err
	}
	if fixed, ok := g.(interface{ FixedOrder() bool }); ok && fixed.FixedOrder() {
		c[OrderAxis] = string(diffusion.Raster)
		t.notes = append(t.notes, "The model was trained in raster order, and is sampled in that order.")
	}
	row.Total = study.size()
	row.Training = g.Model().Training
	row.Cost = Spent(g.Model())
	if trained := row.Training; trained.DataHash != m.result.Reference.Hash {
		t.notes = append(t.notes, "The model was trained on other levels than it is measured against: "+trained.Data+".")
	}
	t.source = func(ctx context.Context, from, end int) ([]metrics.Subject, error) {
		subjects := make([]metrics.Subject, 0, end-from)
		err := g.Run(ctx, r, study.Start+from, end-from, func(s sample.Sample) error {
			subjects = append(subjects, metrics.Subject{Board: s.Board, Certainty: s.Certainty(), Calls: s.Calls})
			if len(t.drawn) < Shown {
				t.drawn = append(t.drawn, s)
			}
			return s.Miss
		})
		return subjects, err
	}
	return nil
}
