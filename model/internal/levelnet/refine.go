package levelnet

import (
	"math"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
)

// These and the usual surprises were chosen on other samples than those that the manual reports.
const (
	tries        = 6
	doubtfulWall = 1.4 // the suspicion above which a wall is opened
)

// pieceTemperatures are shares of the temperature asked for.
var pieceTemperatures = [NumPieces]float64{Goal: 1, Box: 0.9, Player: 0.7}

// Refine draws the walls, tries several arrangements of the pieces among them, keeps
// the one that the network doubts least, and opens a wall if one seems in the way.
func (a *Artist) Refine(d *Draft, s Sampler) error {
	if a.Gated == nil {
		return a.redraw(d, s)
	}
	if err := a.drawLayout(d, s); err != nil {
		return err
	}
	var best Draft
	var least review
	usual := make([]float64, len(d.Grid))
	for try := range tries {
		placed := d.clone()
		if err := a.place(&placed, s.Temperature); err != nil {
			return err
		}
		r, err := a.review(placed.Grid)
		if err != nil {
			return err
		}
		for _, w := range r.walls {
			usual[w.cell] += w.openOdds / tries
		}
		if try == 0 || r.doubt < least.doubt {
			best, least = placed, r
		}
	}
	*d = best
	a.openWall(d, least.walls, usual, s.Temperature)
	return nil
}

// drawLayout fills the masked cells, then lifts the pieces: drawn while the walls
// were unknown, they often sit badly among them. Pieces that are missing can wait
// for any free floor; forcing them into the last cells would leave holes in the walls.
func (a *Artist) drawLayout(d *Draft, s Sampler) error {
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

func (a *Artist) freeSpots(grid []sokoban.Tile) []Spot {
	return slices.DeleteFunc(Spots(grid), func(s Spot) bool { return !a.free(s.Cell) })
}

// openWall may turn one wall into floor. A wall is suspect if the network expects
// floor there, and more so if it does because of these pieces: usual is each cell's
// log-odds of floor over all the arrangements tried.
func (a *Artist) openWall(d *Draft, walls []wallReview, usual []float64, temperature float64) {
	suspicion, p := make([]float32, len(walls)), make([]float64, len(walls))
	for i, w := range walls {
		suspicion[i] = float32(2*w.openOdds - usual[w.cell])
	}
	if len(walls) > 0 && float64(slices.Max(suspicion)) > doubtfulWall && diffusion.Softmax(p, suspicion, temperature) {
		w := walls[diffusion.Draw(p, a.Rand)]
		d.set(d.nextStep(), w.cell, sokoban.Floor, 1/(1+math.Exp(-w.openOdds)))
	}
}
