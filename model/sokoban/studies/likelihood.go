package studies

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

const natsMeasure = "nats"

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
	study.Trial
	of      study.Study
	scorers []*scorer // one for each of the row's models
}

func (b *boardStudy) withLikelihood(ctx context.Context, row *study.Row, inner study.Trial) (study.Trial, error) {
	t := &likelihoodTrial{Trial: inner, of: b.Study}
	models, err := b.Study.ModelsOf(*row)
	for _, name := range models {
		key := [2]string{name, row.Choices[study.FileAxis]}
		if b.scorers[key] == nil {
			if b.scorers[key], err = b.newScorer(ctx, name); err != nil {
				return nil, err
			}
		}
		t.scorers = append(t.scorers, b.scorers[key])
	}
	return t, err
}

func (b *boardStudy) newScorer(ctx context.Context, name string) (*scorer, error) {
	dev, err := b.Study.Device()
	if err != nil {
		return nil, err
	}
	g, err := boxoban.Load(name, dev)
	if err != nil {
		return nil, err
	}
	b.Defer(g.Close)
	s := &scorer{model: g}
	if b.Study.OfFiles() {
		return s, nil
	}
	// Which levels are held out depends on which fit the model.
	width, height := g.Size()
	hash := g.Model().Training.DataHash
	switch data := b.Study.Options[study.DataOption]; {
	case data != "" && (b.reference.Width != width || b.reference.Height != height):
		s.heldOut, err = corpus.LoadSized(ctx, data, width, height)
	case data != "" || hash == "" || hash == b.reference.Hash:
		s.heldOut = b.reference.Levels()
	default:
		s.heldOut = trainingCorpus(ctx, g.Model())
	}
	if err == nil && s.heldOut == nil {
		err = fmt.Errorf("the likelihood needs held-out levels, and those of %s are not at hand: fetch Boxoban, or name a corpus or a level file", name)
	}
	return s, err
}

func (t *likelihoodTrial) Extend(ctx context.Context, from, end int) ([]train.Sample, error) {
	samples, err := t.Trial.Extend(ctx, from, end)
	if err != nil {
		return nil, err
	}
	for _, s := range t.scorers {
		var boards []sokoban.Board
		for i := s.seen; i < end; i++ {
			if s.heldOut == nil {
				b, _ := sokoban.FromRows(samples[i-from].Rows) // an empty board has no likelihood
				boards = append(boards, b)
			} else if t.of.Start+i < len(s.heldOut.Valid) {
				boards = append(boards, s.heldOut.Valid[t.of.Start+i])
			}
		}
		if err := s.add(ctx, boards, t.of); err != nil {
			return nil, err
		}
	}
	return samples, nil
}

func (s *scorer) add(ctx context.Context, boards []sokoban.Board, of study.Study) error {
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
	nats, err := s.model.Nats(ctx, boards, of.Seed, of.Start+s.seen)
	s.nats = append(s.nats, slices.DeleteFunc(nats, math.IsNaN)...)
	s.seen += len(boards)
	return err
}

func (t *likelihoodTrial) Summarise(row *study.Row) {
	t.Trial.Summarise(row)
	first := t.scorers[0]
	m := stats.Measure{Key: natsMeasure, Label: "Nats a board", Estimate: stats.Mean(first.nats), Decimals: 1}
	if len(t.scorers) > 1 {
		var means []float64
		for _, s := range t.scorers {
			means = append(means, stat.Mean(s.nats, nil))
		}
		m = across(m, means)
	}
	row.Measures = append(row.Measures, m, stats.Measure{Key: "nats_n", Label: "Boards behind the nats", Estimate: stats.Exactly(float64(len(first.nats)))})
	row.Notes = append(slices.Clip(row.Notes), first.notes()...)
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
