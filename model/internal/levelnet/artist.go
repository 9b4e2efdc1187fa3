package levelnet

import (
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
)

// Reveal is one change to a grid.
type Reveal = diffusion.Reveal[sokoban.Tile]

// Sampler is how to unmask.
type Sampler = diffusion.Sampler[sokoban.Tile]

// Draft is a grid and the changes that made it.
type Draft struct {
	Position
	Trace []Reveal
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
	d.Trace = append(d.Trace, Reveal{Step: step, Cell: cell, Token: t, Probability: float32(probability)})
}

// Artist draws one board at a time.
type Artist struct {
	*Net
	Ask  Ask
	Rand *rand.Rand
	// Given marks the cells that must not change. It may be nil.
	Given []bool

	question Question
}

func (a *Artist) free(cell int) bool { return a.Given == nil || !a.Given[cell] }

// ask returns an answer that lasts until the next.
func (a *Artist) ask(p Position) (*Question, error) {
	a.question.Position = p
	err := a.Ask(&a.question)
	a.question.focused = false
	return &a.question, err
}

// Unmask fills the draft's masked cells in one pass.
func (a *Artist) Unmask(d *Draft, s Sampler) error {
	s.Mask = sokoban.Masked
	s.Foretell = func(cell int) { a.question.focus, a.question.focused = cell, true }
	trace, err := s.Unmask(d.Grid, a.Rand, func(grid []sokoban.Tile) ([]float32, error) {
		_, masked := countPieces(grid)
		q, err := a.ask(Position{Grid: grid, Time: float64(masked) / float64(len(grid))})
		return q.Tiles, err
	})
	first := d.nextStep()
	for _, r := range trace {
		r.Step += first
		d.Trace = append(d.Trace, r)
	}
	return err
}

// Plain draws a whole grid by the published protocol.
func (a *Artist) Plain() ([]sokoban.Tile, error) {
	d := Draft{Position: Position{Grid: slices.Repeat([]sokoban.Tile{sokoban.Masked}, a.Cells())}}
	err := a.Unmask(&d, Sampler{Order: diffusion.Random, Temperature: 1})
	return d.Grid, err
}

// Spot is a piece on a grid.
type Spot struct {
	Piece
	Cell int
}

// Spots lists a grid's pieces, kind by kind.
func Spots(grid []sokoban.Tile) (spots []Spot) {
	for p := range NumPieces {
		for cell, t := range grid {
			if p.In(t) {
				spots = append(spots, Spot{p, cell})
			}
		}
	}
	return spots
}

// Lift takes pieces off the draft.
func (d *Draft) Lift(spots ...Spot) {
	step := d.nextStep()
	for _, s := range spots {
		d.set(step, s.Cell, s.Lift(d.Grid[s.Cell]), 1)
		d.Lifted[s.Piece]++
	}
}

// Placement is how to put lifted pieces back.
type Placement struct {
	Temperature float64
	// Guidance moves the logits away from those of the early heads, by this
	// share of the difference.
	Guidance float32
}

// Place puts the lifted pieces back one at a time, each by a softmax over cells.
// A piece that has nowhere to go stays lifted.
func (a *Artist) Place(d *Draft, how Placement) error {
	logits, own, p := make([]float32, len(d.Grid)), make([]float64, len(d.Grid)), make([]float64, len(d.Grid))
	for piece := range NumPieces {
		for d.Lifted[piece] > 0 {
			q, err := a.ask(d.Position)
			if err != nil {
				return err
			}
			guide := func(by float32) []float32 {
				for cell, t := range d.Grid {
					i := cell*int(NumPieces) + int(piece)
					logits[cell] = q.Pieces[i] + by*(q.Pieces[i]-q.EarlyPieces[i])
					if _, fits := a.put(piece, t); !fits || !a.free(cell) {
						logits[cell] = float32(math.Inf(-1))
					}
				}
				return logits
			}
			if !diffusion.Softmax(own, guide(0), 1) {
				break
			}
			diffusion.Softmax(p, guide(how.Guidance), how.Temperature)
			cell := diffusion.Draw(p, a.Rand)
			t, _ := a.put(piece, d.Grid[cell])
			// Any of the lifted pieces of its kind may belong in the cell.
			d.set(d.nextStep(), cell, t, min(1, own[cell]*float64(d.Lifted[piece])))
			d.Lifted[piece]--
		}
	}
	return nil
}
