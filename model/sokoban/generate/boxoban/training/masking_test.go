package training

import (
	"math"
	"slices"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

func asked(e example) (cells []int) {
	for cell := range e.tiles {
		if e.Grid[cell] == sokoban.Masked {
			cells = append(cells, cell)
		}
	}
	return cells
}

func TestFixedOrdersHideTheEndOfABoard(t *testing.T) {
	const cells, each = 12, 50
	grids := slices.Repeat([][]sokoban.Tile{someGrid(cells)}, cells*each)
	for _, kind := range []string{network.Autoregressive, network.RasterMasks} {
		m := masking{kind, linear, capped}
		for name, examples := range map[string]func([][]sokoban.Tile, train.Step) []example{"small": gatedOptions{masking: m}.examples, "paper": m.paperExamples} {
			var next [cells]int
			for _, e := range examples(grids, train.Step{Number: 1}) {
				first := slices.Index(e.Grid, sokoban.Masked)
				want := cells - first
				if kind == network.Autoregressive {
					want = 1
				}
				masked := sokoban.Board{Tiles: e.Grid}.Count().Masked
				if got := asked(e); masked != cells-first || !slices.Equal(e.Grid[:first], grids[0][:first]) || len(got) != want || got[0] != first {
					t.Fatalf("%s, %s: cells %v of %v are asked for", name, kind, got, e.Grid)
				}
				next[first]++
			}
			if slices.Min(next[:]) < each/2 || slices.Max(next[:]) > 3*each/2 {
				t.Errorf("%s, %s: the cells came next %v times", name, kind, next)
			}
		}
	}
}

// The bound gives every number of masked cells the same weight in all, whatever the schedule.
func TestTheBoundDoesNotDependOnTheSchedule(t *testing.T) {
	const cells, boards = 8, 8000
	grids := slices.Repeat([][]sokoban.Tile{someGrid(cells)}, boards)
	for schedule, overHalf := range map[string]float64{linear: 0.5, cosine: 2. / 3, square: 1 - math.Sqrt(0.5)} {
		var weights [cells]float64
		heavy := 0.0
		for _, e := range (gatedOptions{masking: masking{anyOrder, schedule, elbo}}).examples(grids, train.Step{}) {
			hidden := len(asked(e))
			if weights[hidden-1] += float64(e.weight) * float64(hidden); hidden > cells/2 {
				heavy += 1. / boards
			}
		}
		if math.Abs(heavy-overHalf) > 0.001 || slices.Min(weights[:]) < 0.495 || slices.Max(weights[:]) > 0.505 {
			t.Errorf("%s: %.3f of the boards are over half masked, and the weights are %.3f", schedule, heavy, weights)
		}
	}
}

func TestWeights(t *testing.T) {
	for weight, want := range map[string]float64{capped: 10, elbo: 40, mean: 20, uniform: 1} {
		if got := (masking{Weight: weight}).weigh(0.05, 1, 2, 10); got != want {
			t.Errorf("%s gives %g", weight, got)
		}
	}
}
