package training

import (
	"context"
	"fmt"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/generate/internal/network"
	"unmask/model/modelfile"
	"unmask/model/nets"
	"unmask/model/sokoban"
	"unmask/model/train"
)

type paperOptions struct {
	nets.Paper
	Dropout float32 `json:"dropout"`
}

// Paper is the published network, objective and optimiser.
func Paper() train.Preset {
	return train.Preset{
		Name: "sokoban-paper", Puzzle: modelfile.Sokoban, Data: dataHelp,
		Summary: "The published transformer and its recipe, which needs a GPU",
		Options: paperOptions{Paper: nets.PublishedPaper, Dropout: 0.1},
		Tune: func(s *train.Settings) {
			s.Steps, s.Batch, s.EvalSamples = 292_000, 32, 8 // the published batch, 1536, is a minute a step on a CPU
			s.Method, s.Rate, s.Beta2, s.WeightDecay = train.AdamW, 2.45e-4, 0.999, 0.01
			s.Warmup, s.Decay, s.Floor = 125, train.Cosine, 1e-6/2.45e-4
		},
		New: func(ctx context.Context, setup train.Setup) (train.Task, error) {
			var o paperOptions
			if err := setup.Options.Decode(&o); err != nil {
				return nil, err
			}
			if o.Dropout < 0 || o.Dropout >= 1 {
				return nil, fmt.Errorf("dropout must be at least 0 and below 1, not %g", o.Dropout)
			}
			t := &task{net: &network.Net{Family: &network.Paper{Paper: o.Paper}}, objective: paperExamples, dropout: o.Dropout}
			return t, t.load(ctx, setup)
		},
	}
}

func paperExamples(grids [][]sokoban.Tile, step train.Step) []example {
	examples := make([]example, len(grids))
	for i, grid := range grids {
		rng, e := step.Rand(i), &examples[i]
		e.tiles, e.Grid, e.Time = grid, slices.Clone(grid), float64(1+rng.IntN(nets.PaperTimes))/nets.PaperTimes
		diffusion.HideShare(e.Grid, sokoban.Masked, e.Time, nil, rng)
	}
	weighAsPublished(examples)
	return examples
}

// weighAsPublished gives a masked cell the weight 1 ÷ time, at most 10, over the
// batch's count of masked cells.
func weighAsPublished(examples []example) {
	masked := 0
	for _, e := range examples {
		masked += sokoban.Board{Tiles: e.Grid}.Count().Masked
	}
	for i, e := range examples {
		examples[i].weight = float32(min(1/e.Time, 10) / float64(max(masked, 1)))
	}
}
