package training

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
)

// masking says which cells of a training board are hidden, and what each counts
// for. The zero value acts as usualMasking does.
type masking struct {
	Objective string `json:"objective" choices:"diffusion,autoregressive,raster" help:"Mask cells at random, or from some cell on: asking for that cell, or for all."`
	Schedule  string `json:"schedule" choices:"linear,cosine,square" help:"The share of a board that is masked at time t: t, sin(πt/2) or t²."`
	Weight    string `json:"weight" choices:"capped,elbo,mean,uniform" help:"What a masked cell counts for. elbo is as in the bound on the likelihood."`
}

// The values that are not network's.
const (
	anyOrder = "diffusion" // the objective whose masks are random

	linear = "linear"
	cosine = "cosine"
	square = "square"

	capped  = "capped"  // the bound's weight, up to a limit
	elbo    = "elbo"    // that of the bound on the likelihood
	mean    = "mean"    // every board counts alike
	uniform = "uniform" // every masked cell counts alike
)

var usualMasking = masking{anyOrder, linear, capped}

func (m masking) check() error {
	if m.Objective == network.Autoregressive && (m.Schedule != linear || m.Weight != capped) {
		return fmt.Errorf("the autoregressive objective counts every cell once, so it takes no schedule or weight: leave them %s and %s", linear, capped)
	}
	return cmp.Or(
		valid.OneOf("objective", m.Objective, anyOrder, network.Autoregressive, network.RasterMasks),
		valid.OneOf("schedule", m.Schedule, linear, cosine, square),
		valid.OneOf("weight", m.Weight, capped, elbo, mean, uniform),
	)
}

func (m masking) fixedOrder() bool {
	return m.Objective == network.Autoregressive || m.Objective == network.RasterMasks
}

// share is the part of a board that is masked at a time from 0 to 1, and its derivative.
func (m masking) share(t float64) (share, slope float64) {
	switch m.Schedule {
	case cosine:
		return math.Sin(math.Pi / 2 * t), math.Pi / 2 * math.Cos(math.Pi/2*t)
	case square:
		return t * t, 2 * t
	}
	return t, 1
}

// weigh gives a masked cell's weight. So much of the board is masked, of a whole in the same unit.
func (m masking) weigh(masked, whole, slope, limit float64) float64 {
	switch m.Weight {
	case elbo:
		return slope / masked
	case mean:
		return 1 / masked
	case uniform:
		return 1 / whole
	}
	return min(slope/masked, limit)
}

// hide masks a share of a grid's cells, and at least one: at random, or in a fixed order
// the last ones. The autoregressive objective asks only for the first of those.
func (m masking) hide(grid []sokoban.Tile, share float64, rng *rand.Rand) (e example, hidden int) {
	hidden = min(1+int(share*float64(len(grid))), len(grid))
	next := len(grid) - hidden
	e.tiles = grid
	if m.Objective == network.Autoregressive {
		e.tiles = grid[:next+1]
	}
	if m.fixedOrder() {
		e.Grid = slices.Concat(grid[:next], slices.Repeat([]sokoban.Tile{sokoban.Masked}, hidden))
	} else {
		e.Grid = slices.Clone(grid)
		diffusion.HideCount(e.Grid, sokoban.Masked, hidden, rng)
	}
	return e, hidden
}
