package fess

import "slices"

// hotspots knows which boxes are in the way of which: one blocks another if,
// as a wall, it would keep the other from some target.
type hotspots struct {
	blocks, blockedBy []bitboard // by cell
}

// mostHotFloor is the largest room in which the table is worth its time.
const mostHotFloor = 500

func newHotspots(g *game, stop func() bool) *hotspots {
	h := &hotspots{make([]bitboard, g.cells()), make([]bitboard, g.cells())}
	for cell := range g.floor.all() {
		g.allocate(&h.blocks[cell], &h.blockedBy[cell])
	}
	if g.floor.count() > mostHotFloor {
		return h
	}
	open := slices.Clone(g.routes(g.floor))
	free := slices.Clone(g.floor)
	for wall := range g.floor.all() {
		if g.live[wall] == 0 || g.targets.has(wall) || stop() {
			continue
		}
		free.remove(wall)
		routes := g.routes(free)
		for cell := range free.all() {
			if !g.targets.has(cell) && routes[cell].anySide() != open[cell].anySide() {
				h.blocks[wall].add(cell)
				h.blockedBy[cell].add(wall)
			}
		}
		free.add(wall)
	}
	return h
}

// with counts the blocks between a box on a cell and the others, either way round.
func (h *hotspots) with(cell int, others bitboard) int {
	return h.blocks[cell].shared(others) + h.blockedBy[cell].shared(others)
}
