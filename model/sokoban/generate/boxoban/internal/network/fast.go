package network

// Chosen, like the refined sampler's, on other samples than those that the manual reports.
const (
	entropyBound = 2 // nats
	// Cells that are drawn together agree less than they should. A little cooling makes up for it.
	cooling      = 0.93
	coupledReach = 2 // cells

	fastTries        = 2
	fastGoodEnough   = 0.3
	fastDoubtfulWall = 0.6
	// groups is the number of calls among which the walls are shared, and the pieces likewise.
	groups = 3
	// mendCooling is the share of the temperature at which a piece in doubt is placed anew.
	mendCooling = 0.7
)

// Fast is Refine in far fewer calls: each reveals several cells, or reviews several
// walls or pieces, and a piece in doubt is moved where Refine would start again.
func (d *Decoder) Fast() {
	s := d.Sampler
	if !d.FixedOrder() {
		s.EntropyBound = entropyBound
		s.Coupled = d.coupled
		s.Temperature *= cooling
	}
	if d.Gated == nil || d.FixedOrder() {
		d.redraw(s)
		return
	}
	d.drawLayout(s)
	d.arrange(fastTries, fastGoodEnough, fastDoubtfulWall, func(_ Draft, limit float64) review {
		d.mend()
		walls := make([][]int, groups)
		for _, cell := range d.exposedWalls() {
			group := (2*(cell/d.Cols()) + cell%d.Cols()) % groups // no two of a group are side by side
			walls[group] = append(walls[group], cell)
		}
		return d.review(nil, walls, limit)
	})
}

func (d *Decoder) coupled(x, y int) bool {
	down, across := x/d.Cols()-y/d.Cols(), x%d.Cols()-y%d.Cols()
	return down*down+across*across <= coupledReach*coupledReach
}

// mend places anew the piece of each group that is most out of place.
func (d *Decoder) mend() {
	var spots [groups][]Spot
	for i, s := range d.freeSpots() {
		spots[i%groups] = append(spots[i%groups], s)
	}
	for _, group := range spots {
		if worst, doubt := d.mostDoubted(group...); doubt > 0 {
			d.Lift(worst)
			d.place(mendCooling * d.Sampler.Temperature)
		}
	}
}
