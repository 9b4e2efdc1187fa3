package design

import (
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/design/pull"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
)

const (
	largeTemperature = 0.7
	largeDrafts      = 2
	// A room gets so many patches, and so do a level's wings.
	mendingPatches, wingPatches = 60, 20
	// Every tenth patch takes in all the cells to blame, if they are so few: a wing that is partly masked gets continued.
	fewFaults = 30

	// What is wrong with a room, in the units of stylePenalty.
	stuckCost  = 1.0  // a goal that can never be filled from outside
	idleCost   = 0.15 // a cell that no box can come near
	tipCost    = 0.5  // a cell of a dead end
	wingCost   = 0.25 // a cell that the solution does not come near
	openCost   = 0.2  // a cell with no wall or goal around it
	raggedCost = 0.5  // a goal that sticks out of its group
	// So much of the floor may be idle, and as much open.
	spareShare = 0.06
)

// draftRoom has the model draw a few rooms, and mend the best. There is no film if none came out whole.
func (l *large) draftRoom() (best sokoban.Board, bestFilm []sample.Frame) {
	least := math.Inf(1)
	for i := 0; i < largeDrafts && least > 0 && l.err() == nil; i++ {
		sketch := l.nextSketch()
		if l.mostlyGiven() { // a new wall may be in the way of the locked boxes, so fewer are drawn the more rooms have failed
			l.makeFloor(sketch, sketch.Cells(l.free), min(0.9, float64(l.evaluations)/largeBudget))
		}
		room, film := l.draft(sketch, largeTemperature+temperaturePerRepeat*float64(l.evaluations/3%8))
		if film == nil {
			continue
		}
		if cost, _ := l.roomFaults(room); cost < least {
			best, bestFilm, least = room, film, cost
		}
	}
	if bestFilm == nil || l.mostlyGiven() {
		return best, bestFilm
	}
	return l.mend(best, mendingPatches, l.free, l.roomFaults), bestFilm
}

// mend has the model redraw patches around the cells that faults blames, and keeps each that costs no more. Only cells that are loose change.
func (l *large) mend(b sokoban.Board, patches int, loose func(cell int) bool, faults func(sokoban.Board) (cost float64, blamed []int)) sokoban.Board {
	cost, blamed := faults(b)
	for ; patches > 0 && cost > 0 && len(blamed) > 0 && l.err() == nil; patches-- {
		side := func() int { return 3 + l.rand.IntN(3) }
		patch := roomnet.Patch(b, l.pick(blamed), side(), side(), l.rand)
		if patches%10 == 0 && len(blamed) <= fewFaults {
			patch = append(patch, blamed...)
		}
		patch = filter(patch, func(cell int) bool { return l.allImages(cell, loose) })
		next := b.Clone()
		l.mask(next, patch...)
		if len(patch) == 0 || !l.redraw(next, largeTemperature, 3) {
			continue
		}
		if nextCost, cells := faults(next); nextCost <= cost {
			b, cost, blamed = next, nextCost, cells
		}
	}
	return b
}

// allImages reports whether a test holds for a cell and its mirror images.
func (l *large) allImages(cell int, test func(cell int) bool) bool {
	return !slices.ContainsFunc(l.condition.Transform.Orbit(l.sketch, cell), func(image int) bool { return !test(image) })
}

// roomFaults are those that show before there are boxes.
func (l *large) roomFaults(room sokoban.Board) (cost float64, cells []int) {
	r := pull.NewRoom(room)
	floor := room.Cells(room.Open)
	blame := func(each float64, some []int, allowed int) {
		if some = filter(some, l.free); len(some) > allowed {
			cost += each * float64(len(some)-allowed)
			cells = append(cells, some...)
		}
	}
	blame(stuckCost, r.Stuck(), 0)
	blame(tipCost, deadEnds(room), 0)
	spare := int(spareShare * float64(len(floor)))
	blame(idleCost, farFrom(room, func(cell int) bool { return r.Distance[cell] >= 0 }), spare)
	blame(openCost, room.Cells(func(cell int) bool { return isOpen(room, cell) }), spare)
	if l.layout == style.Together {
		blame(raggedCost, room.Cells(func(cell int) bool { return sticksOut(room, cell) }), 0)
	}
	// The model would else shrink a room to be rid of its faults.
	if l.source == nil && l.Room == "" {
		_, least := style.Tight.Floor(room.Width, room.Height, l.Boxes)
		cost += idleCost * float64(max(0, least-len(floor)))
	}
	if penalty := l.stylePenalty(room, l.layout); penalty > 0 {
		cost += penalty
		cells = append(cells, room.Where(sokoban.Tile.HasGoal)...)
	}
	if len(cells) == 0 || l.stylePenalty(room, "") > 0 {
		cells = append(cells, floor...)
	}
	return cost, cells
}

func isOpen(room sokoban.Board, cell int) bool {
	count := room.Around(cell).Count()
	return count.Walls+count.Goals == 0
}

// sticksOut reports whether a cell is a goal with more empty floor than goals at its sides.
func sticksOut(room sokoban.Board, cell int) bool {
	return room.Tiles[cell].HasGoal() && beside(room, cell, sokoban.Floor) > beside(room, cell, sokoban.Goal)
}

// beside counts a tile among the four neighbours of a cell inside the border.
func beside(b sokoban.Board, cell int, ground sokoban.Tile) (n int) {
	for way := range sokoban.Direction(4) {
		if b.Tiles[b.Neighbour(cell, way)].Ground() == ground {
			n++
		}
	}
	return n
}

// deadEnds lists the empty floor of passages that lead nowhere.
func deadEnds(room sokoban.Board) (cells []int) {
	isTip := func(cell int) bool { return room.Tiles[cell] == sokoban.Floor && beside(room, cell, sokoban.Wall) >= 3 }
	for tips := room.Cells(isTip); len(tips) > 0; tips = room.Cells(isTip) {
		room = room.With(sokoban.Wall, tips...)
		cells = append(cells, tips...)
	}
	return cells
}

// farFrom lists the floor that is more than two steps from any cell that passes a test.
func farFrom(b sokoban.Board, test func(cell int) bool) []int {
	near := make([]bool, len(b.Tiles))
	floor := b.Cells(b.Open)
	for range 3 {
		for _, cell := range filter(floor, func(cell int) bool { return test(cell) || b.Touches(cell, near) }) {
			near[cell] = true
		}
	}
	return filter(floor, func(cell int) bool { return !near[cell] })
}

// wings lists the floor that a solution does not come near, but for what symmetry or the user has put there.
func (l *large) wings(b sokoban.Board, solution string) []int {
	if l.condition.KeepWalls {
		return nil
	}
	touched := depth.Touched(b, solution)
	return farFrom(b, func(cell int) bool {
		return !l.allImages(cell, func(image int) bool { return !touched[image] && l.free(image) })
	})
}

// redrawWings changes only cells that the solution leaves alone, so it still solves the level.
func (l *large) redrawWings(b sokoban.Board, solution string) sokoban.Board {
	touched := depth.Touched(b, solution)
	loose := func(cell int) bool { return l.free(cell) && !touched[cell] }
	return l.mend(b, wingPatches, loose, func(b sokoban.Board) (float64, []int) {
		wings := l.wings(b, solution)
		tips := filter(deadEnds(b), loose)
		return wingCost*float64(len(wings)) + tipCost*float64(len(tips)) + l.stylePenalty(b, l.layout), append(wings, tips...)
	})
}
