package design

import (
	"context"
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/design/pull"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/style"
)

const (
	largeTemperature = 0.7
	largeDrafts      = 2
	// A room gets so many patches, and so do a level's wings.
	mendingPatches, wingPatches = 60, 20
	// Every tenth patch takes in all the cells to blame, if they are so few: a wing that is partly masked gets continued.
	fewFaults = 30

	// What is wrong with a room, in the units of flaws.
	stuckCost  = 1.0  // a goal that can never be filled from outside
	idleCost   = 0.15 // a cell that no box can come near
	tipCost    = 0.5  // a cell of a dead end
	wingCost   = 0.25 // a cell that the solution does not come near
	openCost   = 0.2  // a cell with no wall or goal around it
	raggedCost = 0.5  // a goal that sticks out of its group
	// So much of the floor may be idle, and as much open.
	spareShare = 0.06
)

// faults returns a cost of what is wrong with a board, and the cells to blame.
type faults func(sokoban.Board) (cost float64, cells []int)

// draftRoom has the model draw a few rooms, and mend the best. There is no story if none came out whole.
func (c *large) draftRoom(ctx context.Context) (best sokoban.Board, told *story, err error) {
	least := math.Inf(1)
	for i := 0; i < largeDrafts && least > 0 && ctx.Err() == nil; i++ {
		sketch := c.nextSketch()
		if c.mostlyGiven() {
			c.openUp(sketch)
		}
		steps := max(4, min(int(callsACell*float64(sketch.Count().Masked)), mostDraftCalls))
		how := roomnet.Sampling{Ordering: c.ordering(), Temperature: largeTemperature + staleTemperature*float64(c.evaluations/3%8), Steps: steps}
		room, reveals, whole, err := c.drafter.Draft(sketch, c.brief, how, c.rand)
		if err != nil {
			return room, nil, err
		}
		if !whole {
			continue
		}
		if cost, _ := c.roomFaults(room); cost < least {
			best, least = room, cost
			told = &story{sketch: sketch, reveals: reveals}
		}
	}
	if told == nil || c.mostlyGiven() {
		return best, told, nil
	}
	best, err = c.mend(ctx, best, mendingPatches, c.free, c.roomFaults)
	return best, told, err
}

// openUp makes floor of more masked cells the more rooms have failed, since a new wall may be in the way of the locked boxes.
func (c *large) openUp(sketch sokoban.Board) {
	share := min(0.9, float64(c.evaluations)/largeBudget)
	for _, cell := range sketch.Cells(c.free) {
		if c.rand.Float64() < share {
			for _, image := range roomnet.Orbit(sketch, c.brief.Turn, cell) {
				sketch.Tiles[image] = sokoban.Floor
			}
		}
	}
}

// mend has the model redraw patches around a board's faults, and keeps each that leaves it no worse. Only cells that are loose change.
func (c *large) mend(ctx context.Context, b sokoban.Board, patches int, loose func(cell int) bool, measure faults) (sokoban.Board, error) {
	cost, blamed := measure(b)
	for ; patches > 0 && cost > 0 && len(blamed) > 0 && ctx.Err() == nil; patches-- {
		side := func() int { return 3 + c.rand.IntN(3) }
		patch := roomnet.Patch(b, blamed[c.rand.IntN(len(blamed))], side(), side(), c.rand)
		if patches%10 == 0 && len(blamed) <= fewFaults {
			patch = append(patch, blamed...)
		}
		patch = slices.DeleteFunc(patch, func(cell int) bool { return !c.allImages(cell, loose) })
		if len(patch) == 0 {
			continue
		}
		next := b.Clone()
		c.mask(next, patch)
		if _, err := c.drafter.Draw(next, c.brief, roomnet.Sampling{Temperature: largeTemperature, Steps: 3}, c.rand); err != nil {
			return b, err
		}
		if !roomnet.Join(next, c.brief, c.free) {
			continue
		}
		if nextCost, cells := measure(next); nextCost <= cost {
			b, cost, blamed = next, nextCost, cells
		}
	}
	return b, nil
}

// allImages reports whether a test holds for a cell and its mirror images.
func (c *large) allImages(cell int, test func(cell int) bool) bool {
	return !slices.ContainsFunc(roomnet.Orbit(c.sketch, c.brief.Turn, cell), func(image int) bool { return !test(image) })
}

// roomFaults are those that show before there are boxes.
func (c *large) roomFaults(room sokoban.Board) (cost float64, cells []int) {
	r := pull.NewRoom(room)
	floor := room.Cells(func(cell int) bool { return room.Tiles[cell] != sokoban.Wall })
	blame := func(each float64, some []int, allowed int) {
		if some = slices.DeleteFunc(some, func(cell int) bool { return !c.free(cell) }); len(some) > allowed {
			cost += each * float64(len(some)-allowed)
			cells = append(cells, some...)
		}
	}
	blame(stuckCost, r.Stuck(), 0)
	blame(tipCost, deadEnds(room), 0)
	spare := int(spareShare * float64(len(floor)))
	blame(idleCost, farFrom(room, func(cell int) bool { return r.Distance[cell] >= 0 }), spare)
	blame(openCost, room.Cells(func(cell int) bool { return isOpen(room, cell) }), spare)
	if c.layout == style.Together {
		blame(raggedCost, room.Cells(func(cell int) bool { return sticksOut(room, cell) }), 0)
	}
	// The model would else shrink a room to be rid of its faults.
	if c.source == nil && c.Room == "" {
		_, least := style.Tight.Floor(room.Width, room.Height, c.Boxes)
		cost += idleCost * float64(max(0, least-len(floor)))
	}
	if flaws := c.flaws(room, c.layout); flaws > 0 {
		cost += flaws
		cells = append(cells, room.Cells(func(cell int) bool { return room.Tiles[cell].HasGoal() })...)
	}
	if len(cells) == 0 || c.flaws(room, "") > 0 {
		cells = append(cells, floor...)
	}
	return cost, cells
}

func isOpen(room sokoban.Board, cell int) bool {
	count := around(room, cell).Count()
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
	room = room.Clone()
	isTip := func(cell int) bool { return room.Tiles[cell] == sokoban.Floor && beside(room, cell, sokoban.Wall) >= 3 }
	for tips := room.Cells(isTip); len(tips) > 0; tips = room.Cells(isTip) {
		for _, cell := range tips {
			room.Tiles[cell] = sokoban.Wall
		}
		cells = append(cells, tips...)
	}
	return cells
}

// farFrom lists the floor that is more than two steps from any cell that passes a test.
func farFrom(b sokoban.Board, test func(cell int) bool) []int {
	near := make([]bool, len(b.Tiles))
	isFloor := func(cell int) bool { return b.Tiles[cell] != sokoban.Wall }
	for range 3 {
		for _, cell := range b.Cells(func(cell int) bool { return isFloor(cell) && (test(cell) || b.Touches(cell, near)) }) {
			near[cell] = true
		}
	}
	return b.Cells(func(cell int) bool { return isFloor(cell) && !near[cell] })
}

// wings lists the floor that a solution does not come near, but for what symmetry or the user has put there.
func (c *large) wings(b sokoban.Board, solution string) []int {
	if c.brief.KeepWalls {
		return nil
	}
	touched := depth.Touched(b, solution)
	return farFrom(b, func(cell int) bool {
		return !c.allImages(cell, func(image int) bool { return !touched[image] && c.free(image) })
	})
}

// redrawWings changes only cells that the solution leaves alone, so it still solves the level.
func (c *large) redrawWings(ctx context.Context, b sokoban.Board, solution string) (sokoban.Board, error) {
	touched := depth.Touched(b, solution)
	loose := func(cell int) bool { return c.free(cell) && !touched[cell] }
	return c.mend(ctx, b, wingPatches, loose, func(b sokoban.Board) (float64, []int) {
		wings := c.wings(b, solution)
		tips := slices.DeleteFunc(deadEnds(b), func(cell int) bool { return !loose(cell) })
		return wingCost*float64(len(wings)) + tipCost*float64(len(tips)) + c.flaws(b, c.layout), append(wings, tips...)
	})
}
