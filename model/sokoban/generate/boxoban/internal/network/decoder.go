package network

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
)

// Draft is a grid and the changes that made it.
type Draft struct {
	Position
	Trace []diffusion.Reveal[sokoban.Tile]
}

// nextStep numbers a change that comes after all so far.
func (d *Draft) nextStep() int {
	if len(d.Trace) == 0 {
		return 0
	}
	return d.Trace[len(d.Trace)-1].Step + 1
}

func (d *Draft) set(step, cell int, t sokoban.Tile, probability float64) {
	d.Grid[cell] = t
	d.Trace = append(d.Trace, diffusion.Reveal[sokoban.Tile]{Step: step, Cell: cell, Token: t, Probability: float32(probability)})
}

// Lift takes pieces off the draft.
func (d *Draft) Lift(spots ...Spot) {
	step := d.nextStep()
	for _, s := range spots {
		d.set(step, s.Cell, s.Lift(d.Grid[s.Cell]), 1)
		d.Lifted[s.Piece]++
	}
}

// Without is a copy of a grid, with some pieces lifted.
func Without(grid []sokoban.Tile, spots []Spot) Position {
	d := Draft{Position: Position{Grid: slices.Clone(grid)}}
	d.Lift(spots...)
	return d.Position
}

// Decoder fills in a draft, by putting questions to a network.
type Decoder struct {
	*Net
	Draft
	Rand *rand.Rand
	// Sampler says how to unmask. It starts as the published protocol.
	Sampler diffusion.Sampler[sokoban.Tile]
	// Distributions, unless nil, receives that of each cell that is unmasked, by its place in the trace.
	Distributions map[int][]float32
	// Calls counts the questions.
	Calls int
	// Err is the first failure. After it no more is asked, and the draft means nothing.
	Err error

	given  []bool // the cells that must not change
	answer func(*Query) error
	query  Query
}

// NewDecoder begins with every cell masked.
func NewDecoder(n *Net, answer func(*Query) error, rng *rand.Rand) *Decoder {
	d := &Decoder{Net: n, Rand: rng, answer: answer}
	d.Sampler = diffusion.Sampler[sokoban.Tile]{Mask: sokoban.Masked, Ordering: diffusion.Random, Temperature: 1}
	d.query = Query{Tiles: make([]float32, n.Cells()*NumTiles), Pieces: make([]float32, n.Cells()*int(NumPieces))}
	d.Begin(slices.Repeat([]sokoban.Tile{sokoban.Masked}, n.Cells()))
	return d
}

// Begin starts a new draft, in which only the cells that are masked now will ever change.
func (d *Decoder) Begin(grid []sokoban.Tile) {
	d.Draft = Draft{Position: Position{Grid: grid}}
	d.given = make([]bool, len(grid))
	for cell, t := range grid {
		d.given[cell] = t != sokoban.Masked
	}
}

// ask returns an answer that lasts until the next.
func (d *Decoder) ask(p Position) *Query {
	d.query.Position = p
	if d.Err == nil {
		d.Calls++
		d.Err = d.answer(&d.query)
	}
	d.query.focused = false
	return &d.query
}

// Predict gives the logits of a partly masked grid's tiles, which last until the next question.
func (d *Decoder) Predict(grid []sokoban.Tile) ([]float32, error) {
	if first := slices.Index(grid, sokoban.Masked); d.FixedOrder() && first >= 0 {
		// Such a network has never seen a given cell after a masked one.
		grid = slices.Concat(grid[:first], slices.Repeat([]sokoban.Tile{sokoban.Masked}, len(grid)-first))
	}
	_, masked := countPieces(grid)
	q := d.ask(Position{Grid: grid, Time: float64(masked) / float64(len(grid))})
	return q.Tiles, d.Err
}

// Plain fills the masked cells in one pass.
func (d *Decoder) Plain() { d.unmask(d.Sampler) }

func (d *Decoder) unmask(s diffusion.Sampler[sokoban.Tile]) {
	if d.FixedOrder() {
		s.Ordering = diffusion.Raster
	}
	s.Focus = func(cell int) {
		d.query.focus = cell
		d.query.focused = d.Paper != nil
	}
	if d.Distributions != nil {
		next := len(d.Trace)
		s.Revealed = func(cell int, _ sokoban.Tile) {
			p := make([]float64, NumTiles)
			diffusion.Softmax(p, d.query.Tiles[cell*NumTiles:][:NumTiles], 1)
			for _, x := range p {
				d.Distributions[next] = append(d.Distributions[next], float32(x))
			}
			next++
		}
	}
	trace, err := s.Unmask(d.Grid, d.Rand, d.Predict)
	d.Err = cmp.Or(d.Err, err)
	first := d.nextStep()
	for _, r := range trace {
		r.Step += first
		d.Trace = append(d.Trace, r)
	}
}
