package fess

import (
	"math/bits"
	"slices"
)

// The two ways to play. With the player on a side of a box, the box moves by this many
// steps toward that side, and the player ends on the same side of it.
const (
	push = -1
	pull = 1
)

// game is a room played one way: forward, pushing the boxes from their start to
// the goals, or backward, pulling them from the goals to their start.
type game struct {
	*room
	way              int
	origins, targets bitboard

	live     []uint8     // by cell: the sides from which a lone box there can get to a target
	leaves   [4]bitboard // by side: the cells that a lone box can be moved from, and not be lost
	distance []uint16    // by cell: the moves to the nearest target
	router   *router
}

func newGame(r *room, way int) *game {
	g := &game{room: r, way: way, origins: r.start, targets: r.goals, router: newRouter(r, way), live: make([]uint8, r.cells())}
	if way == pull {
		g.origins, g.targets = r.goals, r.start
	}
	for cell, route := range g.routes(r.floor) {
		for side, targets := range route {
			if targets != 0 {
				g.live[cell] |= 1 << side
			}
		}
	}
	g.distance = slices.Clone(g.router.distance)
	for side, step := range r.step {
		g.leaves[side] = r.board()
		for cell := range r.floor.all() {
			if r.floor.has(cell+step) && g.move(r.floor, cell, side) != 0 {
				g.leaves[side].add(cell)
			}
		}
	}
	return g
}

// routes says which targets a lone box can get to over the free cells.
func (g *game) routes(free bitboard) []route { return g.router.find(free, g.targets, free) }

// move returns where the box on a cell goes when the player moves it from a side, or 0
// if there is no space or the box would be lost. The box's own cell need not be free.
func (g *game) move(free bitboard, cell, side int) int {
	step := g.step[side]
	to := cell + g.way*step
	if g.live[to]>>side&1 == 0 || !free.has(to) || g.way == pull && !free.has(to+step) {
		return 0
	}
	return to
}

// movable sets out to the boxes that a player in reach can move, and reports whether there are any.
// A pushed box has to land in onto, which are free cells.
func (g *game) movable(out, boxes, reach, onto bitboard) bool {
	var found uint64
	for i, word := range boxes {
		switch {
		case word == 0:
		case g.way == pull:
			word = g.pullable(word, i, reach)
		default:
			left, up, right, down := g.around(reach, i)
			toLeft, toUp, toRight, toDown := g.around(onto, i)
			word &= left&toRight&g.leaves[0][i] | up&toDown&g.leaves[1][i] | right&toLeft&g.leaves[2][i] | down&toUp&g.leaves[3][i]
		}
		out[i] = word
		found |= word
	}
	return found != 0
}

// pullable picks from the ith word of some boxes those that have two cells of reach in a row beside them.
func (g *game) pullable(boxes uint64, i int, reach bitboard) (found uint64) {
	for side, step := range &g.step {
		for word := boxes & g.leaves[side][i]; word != 0; word &= word - 1 {
			if box := i<<6 + bits.TrailingZeros64(word); reach.has(box+step) && reach.has(box+2*step) {
				found |= word & -word
			}
		}
	}
	return found
}

// liftAll takes away each box that the player can move, until the rest hold each other for good.
// A pushed box has to land in onto, which may be the position's own free cells.
func (g *game) liftAll(p *position, onto bitboard) {
	lifted := g.part
	for g.movable(lifted, p.boxes, p.reach, onto) {
		p.boxes.setWithout(p.boxes, lifted)
		p.free.setEither(p.free, lifted)
		for i, word := range lifted {
			if word&^p.reach[i] != 0 {
				p.reach[i] |= word
				g.spread(p.reach, p.free, i)
			}
		}
	}
}
