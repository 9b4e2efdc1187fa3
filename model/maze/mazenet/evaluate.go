package mazenet

import (
	"context"
	"time"

	"unmask/model/maze"
	"unmask/model/train"
)

// Report is a model's score, with what solving a maze took on average.
type Report struct {
	maze.Summary
	Model    string  `json:"model,omitempty"`
	Options  Options `json:"options,omitzero"`
	Steps    float64 `json:"steps_mean,omitempty"`
	Rounds   float64 `json:"rounds_mean,omitempty"`
	Attempts float64 `json:"attempts_mean,omitempty"`
	// Seconds is by the clock, with as many mazes under way as the device has threads.
	Seconds float64 `json:"seconds_per_maze,omitempty"`
}

// Evaluate solves entries and scores the answers. An entry's own answer, if it
// has one, is the reference for an exact match.
func (s *Solver) Evaluate(ctx context.Context, entries []maze.Entry, o Options) (Report, error) {
	report := Report{Options: o}
	var score maze.Score
	began := time.Now()
	err := s.SolveAll(ctx, entries, o, func(r Result) error {
		if e := entries[r.Index]; e.Err == nil {
			score.Add(e.Maze, r.Answer, e.Answer)
		}
		report.Steps += float64(r.Steps)
		report.Rounds += float64(r.Rounds)
		report.Attempts += float64(r.Attempts)
		return nil
	})
	if err != nil {
		return report, err
	}
	report.Seconds = time.Since(began).Seconds()
	for _, sum := range []*float64{&report.Steps, &report.Rounds, &report.Attempts, &report.Seconds} {
		*sum /= float64(max(1, score.Valid.Of))
	}
	report.Summary = score.Summary(entries)
	return report, nil
}

// accuracyName is the figure that training steps report beside their loss.
const accuracyName = "accuracy"

// Sample is the answer to m as a board to show.
func (r Result) Sample(m maze.Maze) train.Sample {
	return train.Sample{Rows: m.Rows(r.Answer), Good: r.Verdict.Status == maze.Shortest, Caption: string(r.Verdict.Status)}
}

// validate scores a run's present weights.
func (d *decoder) validate(ctx context.Context, entries []maze.Entry, o Options) (result train.Evaluation, err error) {
	var score maze.Score
	err = d.solve(ctx, entries, 0, o, func(r Result) error {
		entry := entries[r.Index]
		score.Add(entry.Maze, r.Answer, entry.Answer)
		result.Show(r.Sample(entry.Maze))
		return nil
	})
	result.Score = train.NewScore("valid_shortest", score.ValidShortest)
	result.Metrics = train.Metrics{"valid": score.Valid.Value(), "exact": score.Exact.Value()}
	return result, err
}
