package levelnet

import (
	"cmp"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
)

// The refined sampler's settings, chosen on samples from seeds that no reported
// figure uses. Temperatures are shares of the one asked for.
const (
	layoutTemperature = 0.96 // draws a few more walls, which makes up for the one opened
	pieceTemperature  = 0.7
	pieceGuidance     = 0.3
	doubtfulWall      = 0.45 // the probability below which a wall may be opened
)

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
	how := Placement{Temperature: pieceTemperature * s.Temperature, Guidance: pieceGuidance}
	s.Temperature *= layoutTemperature
	if err := a.Unmask(d, s); err != nil {
		return err
	}
	// Pieces drawn while the walls were unknown often sit badly among them.
	d.Lift(a.freeSpots(d)...)
	if err := a.Place(d, how); err != nil {
		return err
	}
	return a.openWall(d)
}

// openWall masks each wall beside the floor in turn, and opens the one that the
// network would least expect there, if it is doubtful.
func (a *Artist) openWall(d *Draft) error {
	open := make([]bool, len(d.Grid))
	for cell, t := range d.Grid {
		open[cell] = t != sokoban.Wall
	}
	grid := sokoban.Board{Width: a.Cols(), Height: a.Rows(), Tiles: slices.Clone(d.Grid)}
	worst, least, p := -1, doubtfulWall, make([]float64, 2)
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
		// The pieces are all placed, so the choice is between wall and floor.
		if diffusion.Softmax(p, q.Tiles[cell*NumTiles:][:2], 1) && p[sokoban.Wall] < least {
			worst, least = cell, p[sokoban.Wall]
		}
	}
	if worst >= 0 {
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
