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

// review asks about each free piece, and each free wall beside the floor. It stops
// once the doubt has reached limit.
func (a *Decoder) review(grid []sokoban.Tile, limit float64) (review, error) {
	r := review{openOdds: math.Inf(-1)}
	b := sokoban.Board{Width: a.Cols(), Height: a.Rows(), Tiles: slices.Clone(grid)}
	for _, s := range a.freeSpots(grid) {
		lifted := Position{Grid: b.Tiles}
		b.Tiles[s.Cell], lifted.Lifted[s.Piece] = s.Lift(grid[s.Cell]), 1
		_, p, err := a.where(lifted, s.Piece)
		if err != nil {
			return r, err
		}
		b.Tiles[s.Cell] = grid[s.Cell]
		if p != nil {
			r.doubt += max(0, -math.Log(p[s.Cell])-usualPieceSurprise[s.Piece])
		}
		if r.doubt >= limit {
			return r, nil
		}
	}
	open := make([]bool, len(grid))
	for cell, t := range grid {
		open[cell] = t != sokoban.Wall
	}
	for cell := 0; cell < len(grid) && r.doubt < limit; cell++ {
		if open[cell] || !a.free(cell) || !b.Touches(cell, open) {
			continue
		}
		b.Tiles[cell] = sokoban.Masked
		q, err := a.ask(Position{Grid: b.Tiles})
		if err != nil {
			return r, err
		}
		b.Tiles[cell] = sokoban.Wall
		// The pieces are all placed, so the choice is between wall and floor.
		logits := q.Tiles[cell*NumTiles:]
		odds := float64(logits[sokoban.Floor] - logits[sokoban.Wall])
		if odds > r.openOdds {
			r.wall, r.openOdds = cell, odds
		}
		r.doubt += max(0, math.Log1p(math.Exp(odds))-usualWallSurprise)
	}
	return r, nil
}
