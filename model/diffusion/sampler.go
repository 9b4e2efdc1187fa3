package diffusion

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Sampler fills the masked cells of a grid, and changes no other.
type Sampler[T ~uint8] struct {
	Mask        T // the token of a hidden cell
	Ordering    Ordering
	Temperature float64 // 0 always takes the likeliest token
	// Steps is the most calls of the network, with cells shared evenly among
	// them. With 0, each call reveals one cell.
	Steps int
	// Threshold, if above 0, has each step also reveal every cell whose drawn
	// token is at least that probable.
	Threshold float64
	// EntropyBound, if above 0, has each step go on down the order while the entropies of
	// its cells, less the greatest, add up to no more nats than this. That sum bounds the
	// error of drawing them independently (Ben-Hamu et al., 2025).
	EntropyBound float64
	// Coupled, if set, names pairs of cells that EntropyBound keeps for different steps.
	Coupled func(cell, other int) bool
	// Allow, if set, says whether a token may go in a cell of the grid as it
	// stands. Where it allows none, it is ignored.
	Allow func(grid []T, cell int, token T) bool
	// Revealed, if set, is told of each reveal before Allow is asked again.
	Revealed func(cell int, token T)
	// Focus, if set, is called before a prediction of which only one cell's
	// logits will be read. The network may then leave the others out.
	Focus func(cell int)
}

// Predict returns a row of logits, one for each token, for each cell of a grid.
// The sampler reads them only until its next call.
type Predict[T ~uint8] func(grid []T) (logits []float32, err error)

// Reveal is one change to a grid.
type Reveal[T ~uint8] struct {
	Step, Cell  int
	Token       T
	Probability float32 // the network's own, at temperature 1
}

// errNotANumber means that a network gave no usable logit for a cell.
var errNotANumber = errors.New("the model's output is not a number")

// proposal is a masked cell, and the token drawn for it if that has happened.
type proposal struct {
	cell, token int
	urgency     float64
	probability float64
}

const undrawn = -1

// Unmask fills grid in place, and returns what it revealed, in order.
func (s Sampler[T]) Unmask(grid []T, rng *rand.Rand, predict Predict[T]) ([]Reveal[T], error) {
	var masked []proposal
	for cell, token := range grid {
		if token == s.Mask {
			masked = append(masked, proposal{cell: cell})
		}
	}
	trace := make([]Reveal[T], 0, len(masked))
	c := chooser[T]{Sampler: s, grid: grid, rng: rng}
	for step := 0; len(masked) > 0; step++ {
		quota := 1
		if s.Steps > 0 {
			quota = (len(masked) + s.Steps - step - 1) / (s.Steps - step)
		}
		if err := c.predictAndRank(predict, masked, quota); err != nil {
			return nil, err
		}
		if s.EntropyBound > 0 {
			quota = c.bound(masked, quota)
		}
		waiting := masked[:0]
		for i, m := range masked {
			if i >= quota && (s.Threshold <= 0 || m.probability < s.Threshold) {
				waiting = append(waiting, m)
				continue
			}
			// An earlier reveal of this step may have used up what Allow permits.
			if m.token == undrawn || s.Allow != nil && !s.Allow(grid, m.cell, T(m.token)) {
				if err := c.draw(&m); err != nil {
					return nil, err
				}
			}
			grid[m.cell] = T(m.token)
			if s.Revealed != nil {
				s.Revealed(m.cell, T(m.token))
			}
			trace = append(trace, Reveal[T]{step, m.cell, T(m.token), float32(m.probability)})
		}
		masked = waiting
	}
	return trace, nil
}

// chooser draws tokens from one step's logits.
type chooser[T ~uint8] struct {
	Sampler[T]
	grid            []T
	rng             *rand.Rand
	logits, allowed []float32
	own, tempered   []float64
}

func (c *chooser[T]) logitsOf(cell int) []float32 { return c.logits[cell*len(c.own):][:len(c.own)] }

// predictAndRank calls the network, and sorts the masked cells, most urgent first.
func (c *chooser[T]) predictAndRank(predict Predict[T], masked []proposal, quota int) (err error) {
	blind := !c.Ordering.needsModel() && c.Threshold <= 0
	if blind {
		_ = c.rank(masked, false) // only drawing can fail
		if quota == 1 && c.EntropyBound <= 0 && c.Focus != nil {
			c.Focus(masked[0].cell)
		}
	}
	if c.logits, err = predict(c.grid); err != nil {
		return err
	}
	if vocabulary := len(c.logits) / len(c.grid); c.own == nil {
		c.allowed = make([]float32, vocabulary)
		c.own = make([]float64, vocabulary)
		c.tempered = make([]float64, vocabulary)
	}
	if blind {
		return nil
	}
	return c.rank(masked, true)
}

func (c *chooser[T]) rank(masked []proposal, draw bool) error {
	for i := range masked {
		m := &masked[i]
		m.token = undrawn
		if draw {
			if err := c.draw(m); err != nil {
				return err
			}
		}
		m.urgency = c.Ordering.urgency(m.cell, c.own, m.token, c.rng)
	}
	slices.SortFunc(masked, func(a, b proposal) int {
		return cmp.Or(cmp.Compare(b.urgency, a.urgency), cmp.Compare(a.cell, b.cell))
	})
	return nil
}

func (c *chooser[T]) draw(m *proposal) error {
	logits := c.logitsOf(m.cell)
	if !Softmax(c.own, logits, 1) {
		return errNotANumber
	}
	for token, z := range logits {
		if c.Allow != nil && !c.Allow(c.grid, m.cell, T(token)) {
			z = float32(math.Inf(-1))
		}
		c.allowed[token] = z
	}
	if !Softmax(c.tempered, c.allowed, c.Temperature) {
		Softmax(c.tempered, logits, c.Temperature)
	}
	m.token = Draw(c.tempered, c.rng)
	m.probability = c.own[m.token]
	return nil
}

// bound moves the cells that EntropyBound lets this step reveal to the front of the
// ranked ones, and counts them. The first so many are revealed in any case.
func (c *chooser[T]) bound(masked []proposal, least int) (n int) {
	var sum, greatest float64
	for i, m := range masked {
		coupled := func(chosen proposal) bool { return c.Coupled(m.cell, chosen.cell) }
		if i >= least && c.Coupled != nil && slices.ContainsFunc(masked[:n], coupled) {
			continue
		}
		Softmax(c.own, c.logitsOf(m.cell), 1)
		h := stat.Entropy(c.own)
		sum += h
		greatest = max(greatest, h)
		if i >= least && sum-greatest > c.EntropyBound {
			break
		}
		masked[n], masked[i] = m, masked[n]
		n++
	}
	return n
}
