package boxoban

import (
	"context"
	"math"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
)

// Draws reports whether a board is one that the model could draw: of its size, and walled if all its boards are.
func (g *Generator) Draws(b sokoban.Board) bool {
	return b.Width == g.net.Width && b.Height == g.net.Height && b.Count().Masked == 0 && g.net.Board(g.net.GridOf(b)).Equal(b)
}

// Nats gives each board's negative log-likelihood: diffusion's bound on it, or for a model of fixed
// order the exact figure. It is NaN for a board that the model cannot draw. The masks of a board
// depend only on the seed and its number, counted from start.
func (g *Generator) Nats(ctx context.Context, boards []sokoban.Board, seed uint64, start int) (nats []float64, err error) {
	predictor := <-g.idle
	defer func() { g.idle <- predictor }()
	err = network.Each(ctx, predictor, seed, start, len(boards), func(index int, d *network.Decoder) (float64, error) {
		switch b := boards[index-start]; {
		case !g.Draws(b):
			return math.NaN(), nil
		case d.FixedOrder():
			return diffusion.RasterNats(d.GridOf(b), sokoban.Masked, d.Predict)
		default:
			return diffusion.Nats(d.GridOf(b), sokoban.Masked, d.Rand, d.Predict)
		}
	}, func(x float64) error {
		nats = append(nats, x)
		return nil
	})
	return nats, err
}
