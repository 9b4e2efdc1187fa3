// Package studies says how Sokoban is measured and compared: Boards from the
// paper's kind of model or from a file, and the Depth of levels to order.
package studies

import (
	"context"

	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
	"unmask/model/study"
)

// Inputs may be the Detail of a study of Sokoban.
type Inputs struct {
	// ReadLevels opens the level files that the study names. By default it is level.ReadFile.
	ReadLevels func(path string) (*level.Pack, error)
	// OwnCorpus puts the levels that the models learned from in Boxoban's place,
	// if they are the same for all, and at hand.
	OwnCorpus bool
}

func inputsOf(s study.Study) Inputs {
	in, _ := s.Detail.(Inputs)
	if in.ReadLevels == nil {
		in.ReadLevels = level.ReadFile
	}
	return in
}

// generators holds a study's models, by name, so that each is opened once.
type generators map[string]generate.Generator

// open gives the generator for a row's request.
func (opened generators) open(ctx context.Context, r *study.Result, row *study.Row, req request.Request) (g generate.Generator, err error) {
	if g = opened[req.Model]; g == nil {
		if g, err = generate.Open(ctx, req, request.Machine{Threads: r.Study.Threads, Device: r.Study.Device}); err != nil {
			return nil, err
		}
		opened[req.Model] = g
		r.Defer(g.Close)
	}
	r.Use(row, g.Model())
	// A run of no levels checks the request against the model.
	return g, g.Run(ctx, req, 0, 0, nil)
}
