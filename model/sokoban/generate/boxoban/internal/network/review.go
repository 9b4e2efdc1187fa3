package network

import (
	"math"
	"slices"

	"unmask/model/sokoban"
)

// So many nats of surprise at a wall or a piece go unremarked. Counting all of it
// would favour the commonest arrangements, and cost variety.
const usualWallSurprise = 0.5

var usualPieceSurprise = [NumPieces]float64{Goal: 3.8, Box: 2.6, Player: 3.8}

// review is what the network thinks of a finished grid, when it is shown all but
// one part at a time. That is an easier question than any it faced while drawing.
type review struct {
	doubt float64 // in nats

	wall     int     // the cell of the least expected wall
	openOdds float64 // the log-odds that it is floor
}

// review asks about some pieces one by one, and some groups of walls. It stops once the doubt has reached limit.
func (d *Decoder) review(pieces []Spot, walls [][]int, limit float64) review {
	r := review{openOdds: math.Inf(-1)}
	for _, s := range pieces {
		if r.doubt < limit {
			_, doubt := d.mostDoubted(s)
			r.doubt += doubt
		}
	}
	for _, group := range walls {
		if len(group) == 0 || r.doubt >= limit {
			continue
		}
		hidden := slices.Clone(d.Grid)
		for _, cell := range group {
			hidden[cell] = sokoban.Masked
		}
		q := d.ask(Position{Grid: hidden})
		for _, cell := range group {
			// The pieces are all placed, so the choice is between wall and floor.
			logits := q.Tiles[cell*NumTiles:]
			odds := float64(logits[sokoban.Floor] - logits[sokoban.Wall])
			if odds > r.openOdds {
				r.wall, r.openOdds = cell, odds
			}
			r.doubt += max(0, math.Log1p(math.Exp(odds))-usualWallSurprise)
		}
	}
	return r
}

// mostDoubted lifts some pieces in thought, and finds the one that is most out of place. The doubt is 0 if none is.
func (d *Decoder) mostDoubted(group ...Spot) (worst Spot, most float64) {
	if len(group) == 0 {
		return worst, 0
	}
	q := d.ask(Without(d.Grid, group))
	for _, s := range group {
		if p := d.where(q, s.Piece, 1); p != nil {
			// Any of the lifted pieces of its kind may belong in the cell.
			if doubt := -math.Log(p[s.Cell]*float64(q.Lifted[s.Piece])) - usualPieceSurprise[s.Piece]; doubt > most {
				worst, most = s, doubt
			}
		}
	}
	return worst, most
}

// exposedWalls lists the free walls beside the floor.
func (d *Decoder) exposedWalls() []int {
	b := sokoban.Board{Width: d.Cols(), Height: d.Rows(), Tiles: d.Grid}
	open := make([]bool, len(d.Grid))
	for cell, t := range d.Grid {
		open[cell] = t != sokoban.Wall
	}
	return b.Cells(func(cell int) bool { return !open[cell] && !d.given[cell] && b.Touches(cell, open) })
}
