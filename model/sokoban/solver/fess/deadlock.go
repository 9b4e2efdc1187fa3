package fess

import (
	"math/bits"
	"slices"
)

// deadlocks proves that positions of a game are lost. It remembers what it has
// worked out, and so serves one search after another.
type deadlocks struct {
	*game
	cache   int       // the bytes that each store of answers may take before it starts again
	areas   positions // those left free by frozen boxes
	byArea  [][]route
	matcher matcher
	corrals *corrals
	subsets *subsets // nil until the searches have gone on long enough to repay one
	near    []int
	// frozen is what freezes leaves: the boxes that never move, and the floor on which the rest of the game takes place.
	frozen *position
}

func newDeadlocks(g *game, cache int) *deadlocks {
	d := &deadlocks{game: g, cache: cache, frozen: g.position()}
	d.areas.reset(len(g.floor))
	d.corrals = newCorrals(d)
	return d
}

// lost tries every rule, cheapest first, on a position in which the box on a cell has just moved.
func (d *deadlocks) lost(p *position, moved int) bool {
	return d.corrals.patterns.match(p.boxes, p.reach.first(), moved) || d.subsetLost(p, moved) ||
		d.freezes(p) || d.unmatched(p) || d.way == push && d.corrals.lost(p, moved)
}

// subsetLost looks up the box on a cell, which the player is next to, with each few of the boxes nearest to it.
func (d *deadlocks) subsetLost(p *position, moved int) bool {
	if d.subsets == nil {
		return false
	}
	most := [mostInSubset + 1]int{2: 32, 3: 20, 4: 13, 5: 11, 6: 10}[d.subsets.size]
	d.near = slices.AppendSeq(d.near[:0], p.boxes.all())
	if len(d.near) > most {
		row, column := moved/d.stride, moved%d.stride
		for i, box := range d.near {
			down, across := box/d.stride-row, box%d.stride-column
			d.near[i] |= (down*down + across*across) << 16
		}
		slices.Sort(d.near)
		d.near = d.near[:most]
		for i := range d.near {
			d.near[i] &= 1<<16 - 1
		}
		slices.Sort(d.near)
	}
	return d.subsets.lost(d.near, moved, bits.TrailingZeros8(d.sidesIn(p.reach, moved)))
}

// freezes reports whether a box that is not on a target can never move.
func (d *deadlocks) freezes(p *position) bool {
	d.frozen.boxes.set(p.boxes)
	d.frozen.free.set(p.free)
	d.frozen.reach.set(p.reach)
	d.liftAll(d.frozen, d.frozen.free)
	return !d.frozen.boxes.within(d.targets)
}

// unmatched reports, after freezes, whether the boxes that can move cannot each have a target of their own.
func (d *deadlocks) unmatched(p *position) bool {
	area := d.frozen.reach
	if d.targets.shared(area) != p.boxes.shared(area) {
		return true
	}
	routes := d.routesIn(area)
	wants := d.matcher.wants[:0]
	for box := range p.boxes.all() {
		targets := routes[box].anySide()
		if sides := d.sidesIn(p.reach, box); sides != 0 {
			targets = routes[box][bits.Len8(sides)-1]
		}
		if !d.frozen.boxes.has(box) {
			wants = append(wants, targets)
		}
	}
	// With more than 64 targets, several share a bit.
	return slices.Contains(wants, 0) || d.targets.count() <= 64 && d.matcher.leftOver(wants) > 0
}

const routeBytes = 32

func (d *deadlocks) bytes() int {
	n := len(d.byArea)*d.cells()*routeBytes + d.corrals.tried.bytes() + d.corrals.patterns.bytes
	if d.subsets != nil {
		n += 4 * len(d.subsets.solvable)
	}
	return n
}

func (d *deadlocks) routesIn(area bitboard) []route {
	if id := d.areas.find(area, 0); id >= 0 {
		return d.byArea[id]
	}
	if d.areas.len()*d.cells()*routeBytes > d.cache {
		d.areas.reset(len(area))
	}
	id := d.areas.add(area, 0)
	if id == len(d.byArea) {
		d.byArea = append(d.byArea, make([]route, d.cells()))
	}
	copy(d.byArea[id], d.routes(area))
	return d.byArea[id]
}
