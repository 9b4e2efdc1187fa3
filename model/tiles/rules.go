package tiles

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"unmask/model/diffusion"
)

// A set has a bit for each token.
type set uint64

func only(t Token) set { return 1 << t }

func (s set) has(t Token) bool { return s&only(t) != 0 }

func (s set) all(yield func(Token) bool) {
	for s != 0 && yield(Token(bits.TrailingZeros64(uint64(s)))) {
		s &= s - 1
	}
}

// used is the tokens of a finished grid.
func used(g Grid) (s set) {
	for _, t := range g.Cells {
		s |= only(t)
	}
	return s
}

// rules say what each masked cell of a grid may still become. They keep counts exactly. They also
// keep to the neighbours that the examples had, as Wave Function Collapse does: the left half of a
// pipe, once revealed, leaves only a right half for the cell beside it.
type rules struct {
	game    *Game
	grid    Grid
	options []set // by cell; nil where neighbours are free

	left         [MaxSymbols]int // how many more of each counted token are due
	counted      set
	spent        set // the counted tokens of which none are due
	due, unknown int // the sum of left, and the masked cells
}

func newRules(p *plan, g Grid) *rules {
	r := &rules{game: &p.net.Game, grid: g, unknown: g.Count(Mask)}
	for t, count := range p.counts {
		r.counted |= only(t)
		r.left[t] = count - g.Count(t)
		r.due += r.left[t]
		if r.left[t] == 0 {
			r.spent |= only(t)
		}
	}
	if p.Raw {
		return r
	}
	r.options = make([]set, len(g.Cells))
	changed := make([]int, len(g.Cells))
	for cell, t := range g.Cells {
		changed[cell] = cell
		r.options[cell] = only(t)
		if t != Mask {
			continue
		}
		r.options[cell] = r.game.everything() &^ r.spent
		for side := range sides {
			if g.beside(cell, side) < 0 {
				r.narrow(cell, r.game.Edge[side])
			}
		}
	}
	r.spread(changed)
	return r
}

func (g *Game) everything() set { return 1<<len(g.Symbols) - 1 }

// narrow keeps those of a cell's options that are in a set, and reports whether that changed them.
// It never takes the last: such a clash is found and mended once the grid is full.
func (r *rules) narrow(cell int, to set) bool {
	kept := r.options[cell] & to
	if kept == 0 || kept == r.options[cell] {
		return false
	}
	r.options[cell] = kept
	return true
}

// spread narrows the neighbours of cells that have changed, and then theirs.
func (r *rules) spread(changed []int) {
	for ; len(changed) > 0; changed = changed[1:] {
		cell := changed[0]
		for side := range sides {
			var fitting set
			for t := range r.options[cell].all {
				fitting |= r.game.Beside[t][side]
			}
			if other := r.grid.beside(cell, side); other >= 0 && r.narrow(other, fitting) {
				changed = append(changed, other)
			}
		}
	}
}

func (r *rules) revealed(cell int, t Token) {
	r.unknown--
	if r.counted.has(t) {
		r.left[t]--
		r.due--
	}
	usedUp := r.counted.has(t) && r.left[t] == 0
	if usedUp {
		r.spent |= only(t)
	}
	if r.options == nil {
		return
	}
	r.options[cell] = only(t)
	changed := []int{cell}
	for other := 0; usedUp && other < len(r.options); other++ {
		if r.narrow(other, ^only(t)) {
			changed = append(changed, other)
		}
	}
	r.spread(changed)
}

// allow puts counts before neighbours.
func (r *rules) allow(_ []Token, cell int, t Token) bool {
	allowed := r.game.everything() &^ r.spent
	if r.due == r.unknown {
		allowed &= r.counted
	}
	if r.options != nil && allowed&r.options[cell] != 0 {
		allowed &= r.options[cell]
	}
	return allowed.has(t)
}

// chances gives the probability of a token in each cell that may still take it, and 0 in the rest.
func (r *rules) chances(t Token, logits []float32) []float64 {
	symbols := len(r.game.Symbols)
	p := make([]float64, symbols)
	chances := make([]float64, len(r.grid.Cells))
	for cell, held := range r.grid.Cells {
		if held == Mask && r.allow(nil, cell, t) && diffusion.Softmax(p, logits[cell*symbols:][:symbols], 1) {
			chances[cell] = p[t]
		}
	}
	return chances
}

// rare is the counted tokens that are due in few of the masked cells.
func (r *rules) rare() (s set) {
	for t := range r.counted.all {
		if r.left[t] <= max(few, r.unknown/20) {
			s |= only(t)
		}
	}
	return s
}

// place reveals one more of a token: where its neighbours demand it, or else where the network draws it.
func (r *rules) place(t Token, logits []float32, rng *rand.Rand) {
	chances := r.chances(t, logits)
	total := floats.Sum(chances)
	if total == 0 {
		return // allow will force it into one of the last cells
	}
	floats.Scale(1/total, chances)
	chosen := diffusion.Draw(chances, rng)
	for cell, options := range r.options {
		if options == only(t) && r.grid.Cells[cell] == Mask {
			chosen = cell
		}
	}
	r.grid.Cells[chosen] = t
	r.revealed(chosen, t)
}

// steer shifts the logits of each counted token until the masked cells are expected to hold just as
// many as are due. They then go where the network wants them, and not into the last cells left.
func (r *rules) steer(logits []float32) {
	symbols := len(r.game.Symbols)
	for t := range (r.counted &^ r.spent).all {
		chances := r.chances(t, logits)
		shift := 0.0
		for step := 8.0; step > 0.01; step /= 2 {
			factor := math.Exp(shift)
			expected := 0.0
			for _, p := range chances {
				expected += p * factor / (1 - p + p*factor)
			}
			shift += math.Copysign(step, float64(r.left[t])-expected)
		}
		for cell := range r.grid.Cells {
			logits[cell*symbols+int(t)] += float32(shift)
		}
	}
}

// clashes lists the cells of a finished grid that have a neighbour, or lie on an edge, as in no example.
// What a sketch gave is no clash.
func (g *Game) clashes(level, sketch Grid) (cells []int) {
	for cell, t := range level.Cells {
		for side := 0; sketch.Cells[cell] == Mask && side < sides; side++ {
			fits := g.Edge[side].has(t)
			if other := level.beside(cell, side); other >= 0 {
				fits = g.Beside[t][side].has(level.Cells[other])
			}
			if !fits {
				cells = append(cells, cell)
				break
			}
		}
	}
	return cells
}
