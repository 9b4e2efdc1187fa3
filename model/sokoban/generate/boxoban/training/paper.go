package training

import (
	"context"
	"fmt"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

type paperOptions struct {
	nets.Paper
	masking
	Dropout float32 `json:"dropout" help:"The share of values that training zeroes at random."`
}

// Paper is the published network, objective and optimiser.
func Paper() train.Preset {
	return train.Preset{
		Name: "sokoban-paper", Puzzle: modelfile.Sokoban, Data: dataHelp,
		Summary: "The published transformer and its recipe, which needs a GPU",
		Options: paperOptions{Paper: nets.PublishedPaper, masking: usualMasking, Dropout: 0.1},
		Tune: func(s *train.Settings) {
			s.Steps = 292_000
			s.Batch = 32 // the published 1536 is a minute a step on a CPU
			s.EvalSamples = 8
			s.Method = train.AdamW
			s.Rate = 2.45e-4
			s.Beta2 = 0.999
			s.WeightDecay = 0.01
			s.Warmup = 125
			s.Decay = train.Cosine
			s.Floor = 1e-6 / 2.45e-4
		},
		New: train.WithOptions(func(ctx context.Context, setup train.Setup, o paperOptions) (train.Task, error) {
			if o.Dropout < 0 || o.Dropout >= 1 {
				return nil, fmt.Errorf("dropout must be at least 0 and below 1, not %g", o.Dropout)
			}
			t := &task{net: &network.Net{Paper: &o.Paper}, examples: o.paperExamples, dropout: o.Dropout}
			return t, t.load(ctx, setup, o.masking)
		}),
	}
}

func (m masking) paperExamples(grids [][]sokoban.Tile, step train.Step) []example {
	examples := make([]example, len(grids))
	slopes := make([]float64, len(grids))
	for i, grid := range grids {
		rng := step.Rand(i)
		if m.fixedOrder() {
			share, slope := m.share(rng.Float64())
			e, hidden := m.hide(grid, share, rng)
			e.Time = float64(hidden) / float64(len(grid))
			examples[i], slopes[i] = e, slope
			continue
		}
		share, slope := m.share(float64(1+rng.IntN(nets.PaperTimes)) / nets.PaperTimes)
		e := example{Position: network.Position{Grid: slices.Clone(grid), Time: share}, tiles: grid}
		diffusion.HideShare(e.Grid, sokoban.Masked, share, nil, rng)
		examples[i], slopes[i] = e, slope
	}
	m.weighBatch(examples, slopes)
	return examples
}

// weighBatch divides each weight by the batch's count of masked cells. As published, that
// weight is 1 ÷ time, at most 10. The autoregressive loss is the mean over the boards.
func (m masking) weighBatch(examples []example, slopes []float64) {
	masked := 0
	for _, e := range examples {
		masked += sokoban.Board{Tiles: e.Grid}.Count().Masked
	}
	for i, e := range examples {
		examples[i].weight = float32(m.weigh(e.Time, 1, slopes[i], 10) / float64(max(masked, 1)))
		if m.Objective == network.Autoregressive {
			examples[i].weight = 1 / float32(len(examples))
		}
	}
}
