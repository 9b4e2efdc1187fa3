package training

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

// gatedOptions are the network, and how a batch is shared among three lessons.
// What Pieces and Light leave has any number of cells masked.
type gatedOptions struct {
	nets.Gated
	masking
	Pieces float64 `json:"pieces" help:"The share of each batch that teaches putting lifted pieces back."`
	// Light teaches what the refined sampler asks: whether a wall belongs, given all the rest.
	Light float64 `json:"light" help:"The share of each batch with only a few cells masked."`
	// Symmetries keeps a large network from learning the corpus by heart. A preset that leaves it nil has no such option.
	Symmetries *float64 `json:"symmetries,omitempty" help:"The share of the run in which boards are turned and mirrored."`
}

// Small is the recipe of the default model.
func Small() train.Preset {
	return train.Preset{
		Name: "sokoban-small", Puzzle: modelfile.Sokoban, Data: dataHelp,
		Summary: "A gated convolutional generator that learns in minutes on a CPU",
		Options: gatedOptions{Gated: nets.Gated{Channels: 48, Blocks: 12, Early: 2}, masking: usualMasking, Pieces: 0.45, Light: 0.22},
		Tune:    func(s *train.Settings) { s.Batch = 96 },
		New:     train.WithOptions(newGatedTask),
	}
}

func newGatedTask(ctx context.Context, setup train.Setup, o gatedOptions) (train.Task, error) {
	if o.Pieces < 0 || o.Light < 0 || o.Pieces+o.Light > 1 {
		return nil, errors.New("pieces and light are shares of the batch: neither below 0, and together at most 1")
	}
	if o.fixedOrder() && o.Pieces+o.Light > 0 {
		return nil, fmt.Errorf("pieces and light teach filling cells in any order: for the %s objective, set pieces=0 and light=0", o.Objective)
	}
	t := &task{net: &network.Net{Layout: network.Layout{Border: 1}, Gated: &o.Gated}, examples: o.examples}
	if o.Symmetries != nil {
		if err := valid.Within("symmetries", *o.Symmetries, 0, 1); err != nil {
			return nil, err
		}
		t.net.Oriented = true
		t.examples = func(grids [][]sokoban.Tile, step train.Step) []example {
			return o.turnedExamples(t.net.Layout, grids, step)
		}
	}
	return t, t.load(ctx, setup, o.masking)
}

func (o gatedOptions) examples(grids [][]sokoban.Tile, step train.Step) []example {
	n := len(grids)
	lifted, light := int(o.Pieces*float64(n)), int(o.Light*float64(n))
	masked := n - lifted - light
	examples := make([]example, n)
	runner.EachBoard(n, func(i int) {
		switch grid, rng := grids[i], step.Rand(i); {
		case i < masked:
			examples[i] = o.maskedExample(grid, diffusion.Stratified(i, masked, rng), rng)
		case i < masked+light:
			examples[i] = usualMasking.maskedExample(grid, 0.04+0.16*rng.Float64(), rng)
		default:
			examples[i] = liftedExample(grid, rng)
		}
		examples[i].weight /= float32(n)
	})
	return examples
}

// maskedExample hides the schedule's share of the cells. Its usual loss is their mean,
// scaled to be heard beside the other lessons, and damped where very few make it noisy.
func (m masking) maskedExample(grid []sokoban.Tile, time float64, rng *rand.Rand) example {
	const scale = 4
	share, slope := m.share(time)
	e, hidden := m.hide(grid, share, rng)
	e.weight = float32(m.weigh(float64(hidden)/scale, float64(len(grid))/scale, slope, 1))
	if m.Objective == network.Autoregressive {
		e.weight = scale
	}
	return e
}

// liftedExample lifts some pieces: half the time the last few in the order of placing, otherwise any few.
func liftedExample(grid []sokoban.Tile, rng *rand.Rand) example {
	spots := network.Spots(grid)
	rng.Shuffle(len(spots), func(i, j int) { spots[i], spots[j] = spots[j], spots[i] })
	share := rng.Float64()
	if rng.IntN(2) == 0 {
		slices.SortStableFunc(spots, func(a, b network.Spot) int { return int(b.Piece - a.Piece) })
	} else {
		share *= share
	}
	spots = spots[:1+int(share*float64(len(spots)))]
	return example{Position: network.Without(grid, spots), spots: spots, weight: float32(1 / math.Sqrt(float64(len(spots))))}
}
