package network

import (
	"math"
	"slices"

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
func (a *Decoder) Refine(d *Draft, s Sampler) error {
	if !a.PlacesPieces() || a.FixedOrder() {
		return a.redraw(d, s)
	}
	if err := a.drawLayout(d, s); err != nil {
		return err
	}
	var best Draft
	least := review{doubt: math.Inf(1)}
	for try := 0; try < tries && least.doubt > goodEnough; try++ {
		placed := d.clone()
		if err := a.place(&placed, s.Temperature); err != nil {
			return err
		}
		if slices.Equal(placed.Grid, best.Grid) {
			continue
		}
		r, err := a.review(placed.Grid, least.doubt)
		if err != nil {
			return err
		}
		if try == 0 || r.doubt < least.doubt {
			best, least = placed, r
		}
	}
	*d = best
	d.open(least, doubtfulWall)
	return nil
}

// open turns a review's least expected wall into floor, if the log-odds of that exceed a threshold.
func (d *Draft) open(r review, threshold float64) {
	if r.openOdds > threshold {
		d.set(d.nextStep(), r.wall, sokoban.Floor, 1/(1+math.Exp(-r.openOdds)))
	}
}

// drawLayout fills the masked cells, then lifts the pieces: drawn while the walls
// were unknown, they often sit badly among them. Pieces that are missing can wait
// for any free floor; forcing them into the last cells would leave holes in the walls.
func (a *Decoder) drawLayout(d *Draft, s Sampler) error {
	s.Allow = func(grid []sokoban.Tile, _ int, t sokoban.Tile) bool {
		spare := 0
		if t == sokoban.Floor {
			spare++
		}
		for cell, there := range grid {
			if there == sokoban.Floor && a.free(cell) {
				spare++
			}
		}
		return a.allows(grid, t, spare)
	}
	if err := a.Unmask(d, s); err != nil {
		return err
	}
	drawn, _ := countPieces(d.Grid)
	d.Lifted = a.lacking(drawn)
	d.Lift(a.freeSpots(d.Grid)...)
	return nil
}

func (a *Decoder) freeSpots(grid []sokoban.Tile) []Spot {
	return slices.DeleteFunc(Spots(grid), func(s Spot) bool { return !a.free(s.Cell) })
}
