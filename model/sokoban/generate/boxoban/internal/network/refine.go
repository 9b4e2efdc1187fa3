package network

import (
	"cmp"
	"math"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
)

// These and the usual surprises were chosen on other samples than those that the manual reports.
const (
	tries        = 6
	goodEnough   = 0.75 // the doubt at which no more are tried
	doubtfulWall = 1.2  // the log-odds of floor above which a wall is opened
)

// pieceTemperatures are shares of the temperature asked for.
var pieceTemperatures = [NumPieces]float64{Goal: 1, Box: 0.9, Player: 0.7}

// Refine draws the walls, tries several arrangements of the pieces among them, keeps
// the one that the network doubts least, and opens a wall if one seems in the way.
func (d *Decoder) Refine() {
	if d.Gated == nil || d.FixedOrder() {
		d.redraw(d.Sampler)
		return
	}
	d.drawLayout(d.Sampler)
	d.arrange(tries, goodEnough, doubtfulWall, func(best Draft, limit float64) review {
		if slices.Equal(d.Grid, best.Grid) {
			return review{doubt: limit} // a repeat is no better
		}
		return d.review(d.freeSpots(), slices.Collect(slices.Chunk(d.exposedWalls(), 1)), limit)
	})
}

// drawLayout fills the masked cells, then lifts the pieces: drawn while the walls
// were unknown, they often sit badly among them. Pieces that are missing can wait
// for any free floor; forcing them into the last cells would leave holes in the walls.
func (d *Decoder) drawLayout(s diffusion.Sampler[sokoban.Tile]) {
	s.Allow = func(grid []sokoban.Tile, _ int, t sokoban.Tile) bool {
		spare := 0
		if t == sokoban.Floor {
			spare++
		}
		for cell, there := range grid {
			if there == sokoban.Floor && !d.given[cell] {
				spare++
			}
		}
		return d.allows(grid, t, spare)
	}
	d.unmask(s)
	drawn, _ := countPieces(d.Grid)
	d.Lifted = d.lacking(drawn)
	d.Lift(d.freeSpots()...)
}

func (d *Decoder) freeSpots() []Spot {
	return slices.DeleteFunc(Spots(d.Grid), func(s Spot) bool { return d.given[s.Cell] })
}

// arrange places the lifted pieces anew until judge's doubt is small enough, and keeps the least doubtful
// draft. Its least expected wall then becomes floor, if the log-odds of that exceed openAbove.
// Judge may stop once its doubt reaches limit, which is that of the best so far.
func (d *Decoder) arrange(most int, enough, openAbove float64, judge func(best Draft, limit float64) review) {
	layout := d.Draft
	var best Draft
	least := review{doubt: math.Inf(1)}
	for i := 0; i < most && least.doubt > enough; i++ {
		d.Draft = Draft{Position{Grid: slices.Clone(layout.Grid), Lifted: layout.Lifted}, slices.Clip(layout.Trace)}
		d.place(d.Sampler.Temperature)
		if r := judge(best, least.doubt); i == 0 || r.doubt < least.doubt {
			best, least = d.Draft, r
		}
	}
	d.Draft = best
	if least.openOdds > openAbove {
		d.set(d.nextStep(), least.wall, sokoban.Floor, 1/(1+math.Exp(-least.openOdds)))
	}
}

// place puts the lifted pieces back one at a time, each by a softmax over cells.
// A piece that has nowhere to go stays lifted.
func (d *Decoder) place(temperature float64) {
	for piece := range NumPieces {
		for ; d.Lifted[piece] > 0; d.Lifted[piece]-- {
			q := d.ask(d.Position)
			p := d.where(q, piece, pieceTemperatures[piece]*temperature)
			if p == nil {
				break
			}
			cell := diffusion.Draw(p, d.Rand)
			t, _ := d.put(piece, d.Grid[cell])
			// Any of the lifted pieces of its kind may belong in the cell.
			d.set(d.nextStep(), cell, t, min(1, d.where(q, piece, 1)[cell]*float64(d.Lifted[piece])))
		}
	}
}

// where is the probability that a lifted piece belongs in each cell, or nil if it fits in no free one.
func (d *Decoder) where(q *Query, piece Piece, temperature float64) []float64 {
	logits := make([]float32, len(q.Grid))
	for cell, t := range q.Grid {
		logits[cell] = q.Pieces[cell*int(NumPieces)+int(piece)]
		if _, fits := d.put(piece, t); !fits || d.given[cell] {
			logits[cell] = float32(math.Inf(-1))
		}
	}
	p := make([]float64, len(logits))
	if !diffusion.Softmax(p, logits, temperature) {
		return nil
	}
	return p
}

// redraw stands in for Refine with a network that has no piece heads: a pass with the
// counts enforced, after which the least likely cells are masked and drawn again.
// A network of fixed order cannot go back, and stops after the pass.
func (d *Decoder) redraw(s diffusion.Sampler[sokoban.Tile]) {
	const rounds, cellsPerRound = 2, 4
	s.Allow = func(grid []sokoban.Tile, _ int, t sokoban.Tile) bool { return d.allows(grid, t, 0) }
	d.unmask(s)
	for round := 0; round < rounds && !d.FixedOrder(); round++ {
		certainty := make([]float32, len(d.Grid))
		for _, r := range d.Trace {
			certainty[r.Cell] = r.Probability
		}
		cells := sokoban.Board{Tiles: d.Grid}.Cells(func(cell int) bool { return !d.given[cell] })
		slices.SortStableFunc(cells, func(x, y int) int { return cmp.Compare(certainty[x], certainty[y]) })
		step := d.nextStep()
		for _, cell := range cells[:min(len(cells), cellsPerRound)] {
			d.set(step, cell, sokoban.Masked, 1)
		}
		d.unmask(s)
	}
}
