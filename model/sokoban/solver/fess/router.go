package fess

import "slices"

// route is the set of aims that a lone box on a cell can get to, by the side that the player is on.
type route [4]uint64

func (r *route) anySide() uint64 { return r[0] | r[1] | r[2] | r[3] }

// router finds routes, by moving a lone box the other way from the aims.
type router struct {
	*room
	way      int
	routes   []route
	distance []uint16 // by cell: the moves to the nearest aim

	free, region bitboard
	linked       [][4]uint8 // by cell and side: the sides that the player can walk round to; 0 until needed
	queued       []bool
	queue        []int
}

func newRouter(r *room, way int) *router {
	return &router{
		room: r, way: way, free: r.board(), region: r.board(),
		routes: make([]route, r.cells()), distance: make([]uint16, r.cells()),
		linked: make([][4]uint8, r.cells()), queued: make([]bool, r.cells()),
	}
}

// find gives the routes over the free cells to some aims, with the player ending in a region.
// The aims take the 64 bits in turn. The result lasts until the next call.
func (r *router) find(free, aims, region bitboard) []route {
	r.free.set(free)
	r.queue = r.queue[:0]
	clear(r.routes)
	clear(r.distance)
	clear(r.linked)
	for n, aim := range slices.Collect(aims.all()) {
		for side, step := range &r.step {
			if free.has(aim) && region.has(aim+step) {
				r.reach(aim, side, 1<<(n%64), 0)
			}
		}
	}
	for i := 0; i < len(r.queue); i++ {
		cell := r.queue[i]
		r.queued[cell] = false
		for side, aims := range r.routes[cell] {
			from := cell - r.way*r.step[side]
			if aims != 0 && r.free.has(from) && r.free.has(from+r.step[side]) {
				r.reach(from, side, aims, r.distance[cell]+1)
			}
		}
	}
	return r.routes
}

func (r *router) reach(cell, side int, aims uint64, distance uint16) {
	route := &r.routes[cell]
	if aims&^route[side] == 0 {
		return
	}
	if route.anySide() == 0 {
		r.distance[cell] = distance
	}
	if r.linked[cell][side] == 0 {
		r.link(cell, side)
	}
	for other, sides := range r.linked[cell] {
		if sides>>side&1 != 0 {
			route[other] |= aims
		}
	}
	if !r.queued[cell] {
		r.queued[cell] = true
		r.queue = append(r.queue, cell)
	}
}

func (r *router) link(cell, side int) {
	region := r.free
	if r.gaps(r.free, cell) > 1 {
		region = r.region
		r.free.remove(cell)
		r.flood(region, r.free, cell+r.step[side])
		r.free.add(cell)
	}
	sides := r.sidesIn(region, cell)
	for other := range 4 {
		if sides>>other&1 != 0 {
			r.linked[cell][other] = sides
		}
	}
}
