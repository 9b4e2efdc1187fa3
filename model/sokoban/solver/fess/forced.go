package fess

import "slices"

// forcer looks for a corral that has to be opened sooner or later, and whose fence can
// only be pushed inward, from where the player can stand now. Pushing it first blocks
// nothing outside, so only the turns of its boxes need be tried.
type forcer struct {
	*game
	left, members, pushable bitboard
	queue                   []int
}

func newForcer(g *game) *forcer {
	return &forcer{game: g, left: g.board(), members: g.board(), pushable: g.board()}
}

// narrow cuts the chosen boxes down to those whose turns have to be tried.
func (f *forcer) narrow(chosen bitboard, p *position) {
	f.left.setWithout(p.free, p.reach)
	for seed := f.left.first(); seed != 0; seed = f.left.first() {
		if f.forces(seed, p.boxes, p.free, p.reach) && f.pushable.count() < chosen.count() {
			chosen.set(f.pushable)
		}
		f.left.setWithout(f.left, f.members)
	}
}

// forces grows a corral from a hidden cell, and leaves the boxes that can be pushed into it in pushable.
func (f *forcer) forces(seed int, boxes, free, reach bitboard) bool {
	clear(f.members)
	clear(f.pushable)
	f.queue = f.queue[:0]
	join := func(cell int) {
		if !f.floor.has(cell) || f.members.has(cell) {
			return
		}
		if boxes.has(cell) {
			f.members.add(cell)
			f.queue = append(f.queue, cell)
			return
		}
		f.flood(f.part, free, cell)
		f.members.setEither(f.members, f.part)
		f.widen(f.part)
		f.part.setBoth(f.part, boxes)
		f.part.setWithout(f.part, f.members)
		f.members.setEither(f.members, f.part)
		f.queue = slices.AppendSeq(f.queue, f.part.all())
	}
	join(seed)
	for i := 0; i < len(f.queue); i++ {
		box := f.queue[i]
		for side, step := range &f.step {
			behind, to := box+step, box-step
			switch {
			case !f.floor.has(behind), f.live[to]>>side&1 == 0, boxes.has(to) && f.members.has(to):
				// This push cannot be the first in the corral.
			case !reach.has(behind):
				join(behind)
			case reach.has(to):
				return false
			default:
				join(to)
				if free.has(to) {
					f.pushable.add(box)
				}
			}
		}
	}
	f.part.setBoth(f.members, boxes)
	f.rest.setBoth(f.members, f.targets)
	return !slices.Equal(f.part, f.rest)
}
