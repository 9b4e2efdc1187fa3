package design

import (
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
)

// climb makes one small level by stochastic hill climbing. The model draws every room, and the search only judges:
//
//	draft a few rooms, and keep the best
//	until it is deep enough, or stalls:
//		mask a patch, and let the model draw it again
//		keep the result unless it is much shallower
//	for a little longer, polish:
//		redraw the cells that the model finds unlikely, and keep what is as deep and more plausible
type climb struct {
	*maker
	record merit // of the best level

	searched float64 // positions, weighed by the width of their bitboards
	gained   float64 // the work that had been done when the shortfall last fell
	nearest  float64 // the least shortfall of any start, even with violations
	repeats  int     // patches and drafts since one gave a new room
	refused  int     // levels that the run had already

	tried map[string]bool      // rooms, in any attempt
	seen  map[string]candidate // in this attempt; without its room if only its depth was judged
}

// run climbs until a level is as deep as the target, or the budget is spent.
func (c *climb) run() {
	c.record.shortfall = math.Inf(1)
	c.nearest = math.Inf(1)
	c.tried = map[string]bool{}
	for attempt := 0; !c.done(); attempt++ {
		c.plan = c.choosePlan(attempt)
		c.seen = map[string]candidate{}
		c.deepen(c.bestDraft())
	}
}

func (c *climb) bestDraft() candidate {
	at := nothing
	for i := 0; i < drafts && !c.done(); i++ {
		c.repeats++
		if next := c.nextDraft(c.score(at)); next.found() && c.score(next) > c.score(at) {
			at = next
		}
		// A room that is too large to search shows little depth, so the next is drawn smaller.
		shallow := 2*at.start.Depth < min(c.targetDepth, 3*c.Boxes)+c.Boxes/2
		if i > 0 && shallow && at.positions > roomPositions && c.canShrink(c.sketch.Width, c.sketch.Height) {
			c.shrunk += 2
			return nothing
		}
	}
	return at
}

// nextDraft has the model draw a whole room, or the cells that a variation masks. A level to deepen is its own draft.
func (c *climb) nextDraft(least float64) candidate {
	if c.Change == request.Deepen {
		return c.judge(c.source.room(), nothing, least)
	}
	room, film := c.draft(c.nextSketch(), c.temperature())
	if film == nil {
		return nothing
	}
	return c.judge(room, candidate{film: film}, least)
}

func (c *climb) deepen(at candidate) {
	lowest := at.penalty()
	since := c.evaluations
	for at.found() && c.evaluations-since < restartEvaluations && c.repeats < restartRepeats && !c.done() {
		// One call of the network serves several drawings of a patch, for as long as searching them costs less.
		masked := c.maskPatch(at)
		steps := 1 + int(patchCalls*(1-c.progress())*c.rand.Float64())
		before := c.work()
		c.repeats++
		for i := 0; i < patchDrawings && c.work()-before < patchCost*c.callWork() && !c.done(); i++ {
			room := masked.Clone()
			if !c.redraw(room, c.temperature(), steps) {
				continue
			}
			least := c.score(at) - tolerance*c.rand.ExpFloat64()
			next := c.judge(room, at, least)
			if !next.found() || c.score(next) < least {
				continue
			}
			at = next
			if at.penalty() < lowest {
				lowest = at.penalty()
				since = c.evaluations
				gain := sample.Frame{Board: at.level().Crop(c.bounds(), sokoban.Wall), Depth: at.start.Depth}
				at.film = append(slices.Clip(at.film), gain)
			}
		}
	}
}

// maskPatch hides a patch of a room.
func (c *climb) maskPatch(at candidate) sokoban.Board {
	room := at.room.Clone()
	floor := room.Cells(room.Open)
	if at.unlikely != nil && c.rand.Float64() < unlikelyShare {
		floor = at.unlikely
	}
	side := func() int { return 2 + c.rand.IntN(widestPatch-1) }
	c.mask(room, roomnet.Patch(room, c.pick(floor), side(), side(), c.rand)...)
	if goals := room.Where(sokoban.Tile.HasGoal); len(goals) > 0 && c.rand.Float64() < farGoalShare {
		c.mask(room, c.pick(goals))
	}
	if c.Change == request.Deepen {
		c.takeBack(room)
	}
	return room
}

// takeBack undoes a change to the level that is being deepened, the likelier the more there are, so that another can be afforded.
func (c *climb) takeBack(room sokoban.Board) {
	from := c.source.room()
	changed := room.Cells(func(cell int) bool { return room.Tiles[cell] != sokoban.Masked && room.Tiles[cell] != from.Tiles[cell] })
	if len(changed) > 0 && c.rand.IntN(c.Changes) < len(changed) {
		cell := c.pick(changed)
		room.Tiles[cell] = from.Tiles[cell]
	}
}

// work is what the climb has cost, in positions of the search.
func (c *climb) work() float64 { return c.searched + cellWork*float64(c.drafter.Cells) }

// callWork is about what a call of the network costs.
func (c *climb) callWork() float64 { return cellWork * float64(len(c.sketch.Tiles)) }

// temperature rises as a request proves hard, and while the model keeps drawing the same rooms.
func (c *climb) temperature() float64 {
	if c.record.shortfall == 0 && c.record.similarity == 0 {
		return polishTemperature
	}
	return baseTemperature + temperatureRise*c.progress() + temperaturePerRepeat*float64(c.repeats)
}

// progress rises from 0 towards 1 as the climb goes on.
func (c *climb) progress() float64 {
	return float64(c.evaluations) / (float64(c.evaluations) + halfwayEvaluations)
}

// done reports whether the climb has its level, or has used up its budget.
func (c *climb) done() bool {
	switch {
	case c.err() != nil, c.repeats >= mostRepeats, c.Budget > 0 && c.evaluations >= c.Budget:
		return true
	case c.record.similarity > 0:
		return c.evaluations >= 2*patience
	case c.record.shortfall == 0: // it goes on a little, to polish
		return c.work()-c.gained >= polishCalls*c.callWork()*math.Pow(1-c.progress(), 2)
	case c.met && !c.Depth.Deepest && (c.evaluations >= patience || c.work() >= fullWork/5):
		return true
	}
	return c.Budget == 0 && c.work() >= c.allowance()
}

// allowance is the work for a request that has no budget. It grows the
// nearer the climb has come, so one that is far out of reach ends in seconds.
func (c *climb) allowance() float64 {
	near := max(0, 1-c.nearest/float64(c.targetDepth+c.Boxes+c.MinPushes/3+c.MinMoves/6))
	share := max(0.1, float64(c.Boxes*c.Boxes)/200, 2*math.Pow(near, 4)) // many boxes make each search dear
	switch {
	case c.Depth.Deepest && c.source != nil:
		share = 0.07 // someone is waiting to see their level changed
	case c.Depth.Deepest:
		share = 1
	}
	// A small room has few drawings to try.
	cells := float64(c.inside())
	return share * fullWork * min(1, cells*cells/(64*64)+0.1)
}
