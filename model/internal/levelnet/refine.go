package levelnet

import (
	"cmp"
	"slices"

	"unmask/model/sokoban"
)

// Refine fills the draft's masked cells with the corpus's piece counts enforced,
// then has the network go over its work.
func (a *Artist) Refine(d *Draft, s Sampler) error {
	s.Allow = a.allows
	if err := a.Unmask(d, s); err != nil {
		return err
	}
	if a.Gated == nil {
		return a.redrawDoubtful(d, s)
	}
	d.Lift(a.freeSpots(d)...)
	return a.Place(d, Placement{Temperature: 0.5 * s.Temperature})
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
