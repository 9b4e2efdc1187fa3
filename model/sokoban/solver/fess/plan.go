package fess

// plan is an order in which to pack the targets, with any parking on the way. It is a list
// of stages, of which the last has a box on every target. From one to the next, a box
// is brought in from anywhere, or one that is in the plan already moves on.
type plan struct {
	stages []stage
	// feeds has, by cell, a bit for each box to be brought in that could come from there,
	// past the boxes that are packed by then. It is nil if there are over 64.
	feeds []uint64
}

type stage struct {
	boxes   bitboard
	region  bitboard // where the player is
	toBring uint64   // the bits of feeds that are still to come
}

// planFrom makes a plan for a game out of the best line of a search that played
// the other way, with boxes that vanish.
func planFrom(g *game, s *search) *plan {
	p := &plan{}
	for id := s.planner.best; id >= 0; id = int(s.nodes[id].parent) {
		at := g.position()
		key, player := s.seen.at(id)
		g.place(at, key, player)
		p.stages = append(p.stages, stage{boxes: at.boxes, region: at.reach})
	}
	p.stages[len(p.stages)-1].region = g.floor
	if g.targets.count()-p.stages[0].boxes.count() <= 64 {
		p.findFeeds(g)
	}
	return p
}

func (p *plan) findFeeds(g *game) {
	p.feeds = make([]uint64, g.cells())
	brought, region := g.board(), g.board()
	bit := uint64(1)
	for i := 1; i < len(p.stages); i++ {
		before, after := p.stages[i-1], p.stages[i]
		if after.boxes.count() == before.boxes.count() {
			continue
		}
		brought.setWithout(after.boxes, before.boxes)
		region.setBoth(before.region, after.region)
		for cell, route := range g.router.find(before.region, brought, region) {
			if route.anySide() != 0 {
				p.feeds[cell] |= bit
			}
		}
		for earlier := range i {
			p.stages[earlier].toBring |= bit
		}
		bit <<= 1
	}
}
