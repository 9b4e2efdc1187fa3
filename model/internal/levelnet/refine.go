package levelnet

import (
	"cmp"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
)

// recipe is the refined sampler's settings. Temperatures are shares of the one asked for.
type recipe struct {
	// layout is the first pass's temperature. Below 1 it draws a few more walls,
	// which makes up for those that are opened.
	layout float64
	pieces Placement
	// opened is the most walls to open, and doubt the probability below which one is.
	opened int
	doubt  float64
}

// tuned was chosen on samples from seeds that no reported figure uses.
var tuned = recipe{layout: 0.97, pieces: Placement{Temperature: 0.6, Guidance: 0.5}, opened: 1, doubt: 0.5}

// Refine fills the draft's masked cells with the corpus's piece counts enforced,
// then has the network go over its work.
func (a *Artist) Refine(d *Draft, s Sampler) error {
	s.Allow = a.allows
	if a.Gated == nil {
		if err := a.Unmask(d, s); err != nil {
			return err
		}
		return a.redrawDoubtful(d, s)
	}
	how := tuned.pieces
	how.Temperature *= s.Temperature
	s.Temperature *= tuned.layout
	if err := a.Unmask(d, s); err != nil {
		return err
	}
	// Pieces drawn while the walls were unknown often sit badly among them.
	d.Lift(a.freeSpots(d)...)
	if err := a.Place(d, how); err != nil {
		return err
	}
	return a.openWalls(d, tuned.opened, tuned.doubt)
}

// openWalls masks each wall beside the floor in turn, and opens the one that the
// network would least expect there.
func (a *Artist) openWalls(d *Draft, most int, doubt float64) error {
	p := make([]float64, NumTiles)
	for range most {
		open := make([]bool, len(d.Grid))
		for cell, t := range d.Grid {
			open[cell] = t != sokoban.Wall
		}
		grid := sokoban.Board{Width: a.Cols(), Height: a.Rows(), Tiles: slices.Clone(d.Grid)}
		worst, least := -1, doubt
		for cell := range open {
			if open[cell] || !a.free(cell) || !grid.Touches(cell, open) {
				continue
			}
			grid.Tiles[cell] = sokoban.Masked
			q, err := a.ask(Position{Grid: grid.Tiles})
			if err != nil {
				return err
			}
			grid.Tiles[cell] = sokoban.Wall
			if diffusion.Softmax(p, q.Tiles[cell*NumTiles:][:NumTiles], 1) && p[sokoban.Wall] < least {
				worst, least = cell, p[sokoban.Wall]
			}
		}
		if worst < 0 {
			break
		}
		d.set(d.nextStep(), worst, sokoban.Floor, 1-least)
	}
	return nil
}

func (a *Artist) freeSpots(d *Draft) []Spot {
	return slices.DeleteFunc(Spots(d.Grid), func(s Spot) bool { return !a.free(s.Cell) })
}

// Certainty is, for each cell, the probability at its last change; 1 if it had none.
func (d *Draft) Certainty() []float32 {
	certainty := slices.Repeat([]float32{1}, len(d.Grid))
	for _, r := range d.Trace {
		certainty[r.Cell] = r.Probability
	}
	return certainty
}

// redrawDoubtful masks the least likely cells and draws them again. It is all
// that a network without piece heads can do.
func (a *Artist) redrawDoubtful(d *Draft, s Sampler) error {
	const rounds, cellsPerRound = 2, 4
	for range rounds {
		var cells []int
		for cell := range d.Grid {
			if a.free(cell) {
				cells = append(cells, cell)
			}
		}
		certainty, step := d.Certainty(), d.nextStep()
		slices.SortStableFunc(cells, func(x, y int) int { return cmp.Compare(certainty[x], certainty[y]) })
		for _, cell := range cells[:min(len(cells), cellsPerRound)] {
			d.set(step, cell, sokoban.Masked, 1)
		}
		if err := a.Unmask(d, s); err != nil {
			return err
		}
	}
	return nil
}
