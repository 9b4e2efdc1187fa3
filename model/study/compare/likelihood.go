package compare

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"unmask/model/nn/device"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/stats"
	"unmask/model/train"
)

// NatsMeasure is the key of the bound on a board's negative log-likelihood.
const NatsMeasure = "nats"

// scorer is one model's likelihood of a growing list of boards. Rows that differ
// only in how they sample share one.
type scorer struct {
	model   *boxoban.Generator
	heldOut *corpus.Corpus // nil if the boards are a file's
	nats    []float64      // of those that the model could draw
	seen    int
	padded  int
}

// likelihoodTrial adds the likelihood of real boards to a trial: a file's own, or else held-out levels.
type likelihoodTrial struct {
	trial
	study   Study
	scorers []*scorer // one for each of the row's models
}

func (r *Result) withLikelihood(open opener) (opener, error) {
	dev, err := r.Study.Device()
	shared := map[[2]string]*scorer{}
	return func(ctx context.Context, row *Row) (trial, error) {
		inner, err := open(ctx, row)
		if err != nil {
			return nil, err
		}
		t := &likelihoodTrial{trial: inner, study: r.Study}
		models, err := r.Study.modelsOf(*row)
		for _, name := range models {
			key := [2]string{name, row.Choices[FileAxis]}
			if shared[key] == nil {
				if shared[key], err = r.newScorer(ctx, name, dev); err != nil {
					return nil, err
				}
			}
			t.scorers = append(t.scorers, shared[key])
		}
		return t, err
	}, err
}

func (r *Result) newScorer(ctx context.Context, name string, dev device.Device) (*scorer, error) {
	g, err := boxoban.Load(name, dev)
	if err != nil {
		return nil, err
	}
	r.closers = append(r.closers, g.Close)
	s := &scorer{model: g}
	if r.Study.ofFiles() {
		return s, nil
	}
	// Which levels are held out depends on which fit the model.
	width, height := g.Size()
	hash := g.Model().Training.DataHash
	switch data := r.Study.Data; {
	case data != "" && (r.Reference.Width != width || r.Reference.Height != height):
		s.heldOut, err = corpus.LoadSized(ctx, data, width, height)
	case data != "" || hash == "" || hash == r.Reference.Hash:
		s.heldOut = r.Reference.Levels()
	default:
		s.heldOut = trainingCorpus(ctx, g.Model())
	}
	if err == nil && s.heldOut == nil {
		err = fmt.Errorf("the likelihood needs held-out levels, and those of %s are not at hand: fetch Boxoban, or name a corpus or a level file", name)
	}
	return s, err
}

func (t *likelihoodTrial) extend(ctx context.Context, from, end, shown int) ([]train.Sample, error) {
	samples, err := t.trial.extend(ctx, from, end, end-from)
	if err != nil {
		return nil, err
	}
	for _, s := range t.scorers {
		var boards []sokoban.Board
		for i := s.seen; i < end; i++ {
			if s.heldOut == nil {
				b, _ := sokoban.FromRows(samples[i-from].Rows) // an empty board has no likelihood
				boards = append(boards, b)
			} else if t.study.Start+i < s.heldOut.NumValid() {
				boards = append(boards, s.heldOut.ValidBoard(t.study.Start+i))
			}
		}
		if err := s.add(ctx, boards, t.study); err != nil {
			return nil, err
		}
	}
	return samples[:min(shown, len(samples))], nil
}

func (s *scorer) add(ctx context.Context, boards []sokoban.Board, study Study) error {
	width, height := s.model.Size()
	for i, b := range boards {
		if s.model.Draws(b) || b.Validate() != nil {
			continue
		}
		if fitted, fits := corpus.Fit(b, width, height); fits {
			boards[i] = fitted
			s.padded++
		}
	}
	nats, err := s.model.Nats(ctx, boards, study.Seed, study.Start+s.seen)
	s.nats = append(s.nats, slices.DeleteFunc(nats, math.IsNaN)...)
	s.seen += len(boards)
	return err
}

func (t *likelihoodTrial) summarise(row *Row) {
	t.trial.summarise(row)
	first := t.scorers[0]
	m := stats.Measure{Key: NatsMeasure, Label: "Nats a board", Estimate: stats.Mean(first.nats), Decimals: 1}
	if len(t.scorers) > 1 {
		var means []float64
		for _, s := range t.scorers {
			means = append(means, stat.Mean(s.nats, nil))
		}
		m = across(m, means)
	}
	row.Measures = append(row.Measures, m, stats.Measure{Key: "nats_n", Label: "Boards behind the nats", Estimate: stats.Exactly(float64(len(first.nats)))})
	row.notes = append(slices.Clip(row.notes), first.notes()...)
}

func (s *scorer) notes() (notes []string) {
	width, height := s.model.Size()
	if s.heldOut != nil {
		notes = append(notes, "Nats are of held-out levels ("+s.heldOut.Description+").")
	}
	if s.padded > 0 {
		notes = append(notes, fmt.Sprintf("For their nats, %d levels were padded with wall to %d×%d, as in training.", s.padded, width, height))
	}
	if left := s.seen - len(s.nats); left > 0 {
		notes = append(notes, fmt.Sprintf("The nats leave out %d boards that a model of %d×%d cannot draw.", left, width, height))
	}
	return notes
}
