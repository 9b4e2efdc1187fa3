package mazenet

import (
	"context"
	"time"

	"unmask/model/maze"
	"unmask/model/train"
)

// Report is a model's score on a set of mazes.
type Report struct {
	maze.Score
	// Steps, Rounds, Attempts and Seconds are means for a maze. Seconds is by the
	// clock, with as many mazes under way as the device has threads.
	Steps, Rounds, Attempts, Seconds float64
}

// Evaluate solves entries and scores the answers. An entry's own answer, if it
// has one, is the reference for an exact match. progress may be nil.
func (s *Solver) Evaluate(ctx context.Context, entries []maze.Entry, o Options, progress func(done, total int)) (Report, error) {
	var report Report
	began := time.Now()
	err := s.SolveAll(ctx, entries, o, func(r Result) error {
		if e := entries[r.Index]; e.Err == nil {
			report.Add(e.Maze, r.Answer, e.Answer)
		}
		report.Steps += float64(r.Steps)
		report.Rounds += float64(r.Rounds)
		report.Attempts += float64(r.Attempts)
		if progress != nil {
			progress(r.Index+1, len(entries))
		}
		return nil
	})
	report.Seconds = time.Since(began).Seconds()
	for _, sum := range []*float64{&report.Steps, &report.Rounds, &report.Attempts, &report.Seconds} {
		*sum /= float64(max(1, report.Valid.Of))
	}
	return report, err
}

const (
	// accuracyName is the figure that training steps report beside their loss.
	accuracyName = "accuracy"
	shownSamples = 8
)

// validate scores a run's present weights.
func (e *engine) validate(ctx context.Context, entries []maze.Entry, o Options) (train.Evaluation, error) {
	var score maze.Score
	var samples []train.Sample
	err := e.solve(ctx, entries, 0, o, func(r Result) error {
		entry := entries[r.Index]
		v := score.Add(entry.Maze, r.Answer, entry.Answer)
		if len(samples) < shownSamples {
			samples = append(samples, train.Sample{Rows: entry.Rows(r.Answer), Good: v.Status == maze.Shortest, Caption: string(v.Status)})
		}
		return nil
	})
	s := score.ValidShortest.Estimate()
	return train.Evaluation{
		Score:   train.Score{Name: "valid_shortest", Value: s.Value, Low: s.Low, High: s.High, N: len(entries)},
		Metrics: train.Metrics{"valid": score.Valid.Value(), "exact": score.Exact.Value()},
		Samples: samples,
	}, err
}
