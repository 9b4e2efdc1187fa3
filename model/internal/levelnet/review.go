package levelnet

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
	walls []wallReview
}

type wallReview struct {
	cell     int
	openOdds float64 // the log-odds that the cell is floor
}

// review asks about each free piece, and each free wall beside the floor.
func (a *Artist) review(grid []sokoban.Tile) (r review, err error) {
	b := sokoban.Board{Width: a.Cols(), Height: a.Rows(), Tiles: slices.Clone(grid)}
	open := make([]bool, len(grid))
	for cell, t := range grid {
		open[cell] = t != sokoban.Wall
	}
	for cell := range grid {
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
		w := wallReview{cell, float64(logits[sokoban.Floor] - logits[sokoban.Wall])}
		r.walls = append(r.walls, w)
		r.doubt += max(0, math.Log1p(math.Exp(w.openOdds))-usualWallSurprise)
	}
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
	}
	return r, nil
}
