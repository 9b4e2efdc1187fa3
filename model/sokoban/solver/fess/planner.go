package fess

// planner turns a search into one for a plan. It plays the other way from the game that the
// plan is for, and a box vanishes when it gets to a target. So the search is short, and
// its line, read from the end, is an order in which the boxes can be brought in.
//
// A position's key is its boxes, and then the targets that still take a box.
// Those that are origins too take none: their boxes have to end where they began.
type planner struct {
	reuse bool // a target takes any number of boxes, not one

	best, bestScore int // the node that has got furthest
	choice          int // how many targets the box at hand can get to
}

func vacant(key bitboard) bitboard { return key[len(key)/2:] }

// absorb makes a box that has come to a cell vanish from a key, if the cell takes it.
func (p *planner) absorb(key bitboard, cell int) {
	if vacant(key).has(cell) {
		key.remove(cell)
		if !p.reuse {
			vacant(key).remove(cell)
		}
	}
}

// lag stands in for the feature stranded: it draws boxes off their origins, and back to those that are targets.
func lag(g *game, cell int) int {
	switch {
	case g.targets.has(cell):
		return -1
	case g.origins.has(cell):
		return 1
	}
	return 0
}

// enter fills in the features that would come from a plan, and reports whether the position ends the search.
func (p *planner) enter(s *search, id int) bool {
	here := &s.judge.here
	here.unpacked = s.here.boxes.count() - s.origins.shared(s.targets)
	for box := range s.here.boxes.all() {
		here.stranded += lag(s.game, box)
	}
	done := here.unpacked <= 0 && s.here.boxes.within(s.targets) && (s.way == push || s.here.reach.has(s.player))
	if score := here.unpacked<<20 + here.regions<<10 + here.stranded; id == 0 || score < p.bestScore || done {
		p.best = id
		p.bestScore = score
	}
	return done
}

// lift follows judge.lift, for the box that the mover has explored.
func (p *planner) lift(s *search, f *features) {
	f.stranded -= lag(s.game, s.mover.stops[0].cell)
	p.choice = 0
	for i := range s.mover.stops {
		if vacant(s.key).has(s.mover.stops[i].cell) {
			p.choice++
		}
	}
}

// drop reports whether the box vanishes at a stop. If so, it does the work of judge.drop.
func (p *planner) drop(s *search, f *features, to *stop) bool {
	if !vacant(s.key).has(to.cell) {
		f.stranded += lag(s.game, to.cell)
		return false
	}
	f.unpacked--
	f.regions++
	f.hidden += 1 - s.mover.area.count()
	// A box that could go to many targets leaves the real search a wide choice,
	// and it takes the farthest, which the boxes after it are least likely to manage.
	f.distance -= 100*p.choice + to.moves
	return true
}
