// Package diffusion is masked diffusion on grids of tokens: hiding cells for
// training, and revealing them with a network. It knows no puzzle.
package diffusion

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"unmask/model/internal/valid"
)

// Order decides which masked cells are revealed first.
type Order string

// The orders.
const (
	Random     Order = "random"     // any masked cell
	Confidence Order = "confidence" // draw a token for every masked cell, and keep the most probable draw
	Raster     Order = "raster"     // as one reads
	Entropy    Order = "entropy"    // the cell whose distribution is sharpest
)

// Orders lists every order.
func Orders() []Order { return []Order{Random, Confidence, Raster, Entropy} }

// Check refuses what is not one of Orders.
func (o Order) Check() error { return valid.OneOf("order", o, Orders()...) }

// needsModel reports whether urgency reads a cell's distribution.
func (o Order) needsModel() bool { return o == Confidence || o == Entropy }

// urgency ranks a masked cell, given its distribution and the token drawn from it.
func (o Order) urgency(cell int, p []float64, drawn int, rng *rand.Rand) float64 {
	switch o {
	case Confidence:
		return p[drawn]
	case Entropy:
		return -stat.Entropy(p)
	case Raster:
		return -float64(cell)
	default:
		return rng.Float64()
	}
}
