package train

import (
	"context"
	"fmt"
	"math"

	"unmask/model/stats"
)

const (
	// EvaluationSeed is that of held-out batches and of samples. It is far from the seeds that people type.
	EvaluationSeed = 1 << 63
	// ShownSamples is how many boards an evaluation keeps.
	ShownSamples = 8
)

// Metrics are figures by snake_case name.
type Metrics map[string]float64

// Add adds a share of each of some figures.
func (m Metrics) Add(more Metrics, share float64) {
	for name, x := range more {
		m[name] += share * x
	}
}

// Evaluation is one measurement of a run.
type Evaluation struct {
	Loss    float64  `json:"loss"` // on held-out data, on the scale of the training loss
	Score   Score    `json:"score,omitzero"`
	Metrics Metrics  `json:"metrics,omitempty"`
	Counts  *Counts  `json:"counts,omitempty"`  // of a task that has a Yardstick
	Samples []Sample `json:"samples,omitempty"` // from the same seeds each time
}

// HeldOut begins an evaluation with the mean loss and metrics of some batches, the same ones each time.
func HeldOut(ctx context.Context, batches int, loss func(Step) (float64, Metrics, error)) (Evaluation, error) {
	e := Evaluation{Metrics: Metrics{}}
	for i := range batches {
		if err := ctx.Err(); err != nil {
			return e, err
		}
		part, more, err := loss(Step{Number: i, Seed: EvaluationSeed, Done: 1})
		if err != nil {
			return e, err
		}
		e.Loss += part / float64(batches)
		e.Metrics.Add(more, 1/float64(batches))
	}
	return e, nil
}

// HeldOutBatches suits a task whose loss costs one call a board, where a sample costs many.
func (s Settings) HeldOutBatches() int {
	const boardsPerSample = 16
	return max(1, s.EvalSamples*boardsPerSample/s.Batch)
}

// Show keeps a sample, if it is among the first ShownSamples.
func (e *Evaluation) Show(s Sample) {
	if len(e.Samples) < ShownSamples {
		e.Samples = append(e.Samples, s)
	}
}

// Sample is a board that the model made or solved.
type Sample struct {
	Rows    []string `json:"rows"` // a maze's text for mazes, otherwise Sokoban's
	Good    bool     `json:"good"`
	Caption string   `json:"caption,omitempty"` // a word or two
	// Symbols is the alphabet of any other puzzle, by which its rows are drawn.
	Symbols []string `json:"symbols,omitempty"`
}

// Score is a share from 0 to 1, higher being better, with its 95% interval.
type Score struct {
	Name  string  `json:"name"` // such as "solvable"
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	N     int     `json:"n"`
}

// NewScore names a share.
func NewScore(name string, share stats.Share) Score {
	e := share.Estimate()
	return Score{name, e.Value, e.Low, e.High, share.Of}
}

// Estimate is the score and its interval. It is NaN for an evaluation that has none.
func (s Score) Estimate() stats.Estimate {
	if s.Name == "" {
		return stats.Exactly(math.NaN())
	}
	return stats.Estimate{Value: s.Value, Low: s.Low, High: s.High}
}

// String gives the score with its interval.
func (s Score) String() string {
	return fmt.Sprintf("%s %.1f%% (%.1f–%.1f, n = %d)", s.Name, 100*s.Value, 100*s.Low, 100*s.High, s.N)
}
