// Package boxoban makes levels like Boxoban's by the paper's method: a network unmasks a whole board.
package boxoban

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"unmask/model/internal/valid"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// DefaultModel is the shipped model that is used unless another is named.
const DefaultModel = "sokoban-small"

// maxBoards is the most boards that one call makes.
const maxBoards = 100_000_000

// budget bounds each search. A count, unlike a time, gives the same levels on every machine.
var budget = solver.Budget{Nodes: 200_000}

// Generator is a model on a device.
type Generator struct {
	model   *modelfile.Model
	hash    string
	net     *network.Net
	session graph.Session
	// idle has a predictor for a Run, and one for a Run that its emit starts. Each compiles its programs when first used.
	idle chan *network.Predictor
}

// Open loads a request's model on a machine's device.
func Open(ctx context.Context, r request.Request, m request.Machine) (*Generator, error) {
	dev, err := m.Device()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	return Load(r.Model, dev)
}

// Load reads a model by its shipped name, its file or its run folder.
func Load(name string, dev device.Device) (*Generator, error) {
	m, err := modelfile.Open(name, modelfile.Sokoban)
	if err != nil {
		return nil, err
	}
	net, weights, err := modelfile.Build(m, network.Open)
	if err != nil {
		return nil, err
	}
	session, err := dev.Load(weights)
	if err != nil {
		return nil, err
	}
	g := &Generator{model: m, hash: m.Hash(), net: net, session: session, idle: make(chan *network.Predictor, 2)}
	for range cap(g.idle) {
		p := network.NewPredictor(net, session, dev.Capacity())
		p.Eager = true
		g.idle <- p
	}
	return g, nil
}

// Close frees the device's memory. No Run may be in progress.
func (g *Generator) Close() { g.session.Close() }

// Model is the model's file.
func (g *Generator) Model() *modelfile.Model { return g.model }

// Size is that of the boards that the model draws.
func (g *Generator) Size() (width, height int) { return g.net.Width, g.net.Height }

// Run makes the n boards from index start on, and passes them to emit in order,
// one at a time. A board depends only on the model, the request and its index.
func (g *Generator) Run(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error {
	if err := cmp.Or(Check(r), valid.Within("the number of boards", n, 0, maxBoards)); err != nil {
		return err
	}
	if start < 0 || start+n < 0 {
		return fmt.Errorf("%d cannot be the index of the first board: indexes count from 0", start)
	}
	r, err := g.suit(r)
	if err != nil {
		return err
	}
	f, err := newFrame(g.net.Layout, r)
	if err != nil {
		return err
	}
	settings, err := json.Marshal(r)
	if err != nil {
		return err
	}
	var predictor *network.Predictor
	select {
	case predictor = <-g.idle:
		defer func() { g.idle <- predictor }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return network.Each(ctx, predictor, r.Seed, start, n, func(index int, d *network.Decoder) (sample.Sample, error) {
		d.Sampler.Ordering = r.Ordering
		d.Sampler.Temperature = *r.Temperature
		d.Sampler.Steps = r.Steps
		j := job{r, f, d}
		var s sample.Sample
		if r.Raw {
			s = j.draw()
			s.Result = solver.Solve(ctx, s.Board, budget)
		} else {
			s = j.verified(ctx)
		}
		s.Index = index
		s.Origin = level.Origin{Model: g.model.Name, ModelHash: g.hash, Seed: r.Seed, Index: index, Settings: settings}
		return s, ctx.Err()
	}, emit)
}

// job is the making of one sample.
type job struct {
	request.Request
	frame   *frame
	decoder *network.Decoder
}

// draw is the model's own work. Its Calls include those of the job's earlier draws.
func (j job) draw() sample.Sample {
	d := j.decoder
	start, grid := j.frame.begin(d.Rand)
	d.Begin(grid)
	if j.Distributions {
		d.Distributions = map[int][]float32{}
	}
	switch j.Sampler {
	case request.Plain:
		d.Plain()
	case request.Refined:
		d.Refine()
	case request.Fast:
		d.Fast()
	}
	s := sample.Sample{Start: start, Trace: d.Trace, Calls: d.Calls, Distributions: d.Distributions}
	for i, r := range s.Trace {
		s.Trace[i].Cell = j.frame.cell(r.Cell)
	}
	s.Board, _ = s.Frame(s.Steps())
	return s
}
