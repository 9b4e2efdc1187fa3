package design

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
)

// climb is the making of one level. The model draws every room, and the search only judges:
//
//	draft a few rooms, and keep the best
//	until it is deep enough, or stalls:
//		mask a patch, and let the model draw it again
//		keep the result unless it is much shallower
//	for a little longer:
//		redraw the cells that the model finds odd, and keep what is as deep and looks better
type climb struct {
	job
	*worker
	learned roomnet.Learned
	refuse  func(Level) bool
	rand    *rand.Rand
	plan    // of the attempt

	best outcome
	// These are of the best, as a candidate has them.
	shortfall, echoes, looks float64

	evaluations int
	searched    float64 // positions, weighed by the width of their bitboards
	gained      float64 // the work that had been done when the shortfall last fell
	nearest     float64 // the least shortfall of any start, even with faults
	stale       int     // patches and drafts since one gave a new room
	refused     int     // levels that the run had already
	shrunk      int     // by how many rows and columns the sketch is smaller than the request allows

	tried map[string]bool      // rooms, in any attempt
	seen  map[string]candidate // in this attempt; without its room if only its depth was judged
}

func newClimb(j job, w *worker, learned roomnet.Learned, refuse func(Level) bool) *climb {
	c := &climb{job: j, worker: w, learned: learned, refuse: refuse, shortfall: math.Inf(1), nearest: math.Inf(1), tried: map[string]bool{}}
	c.rand = diffusion.Stream(j.Seed, uint64(j.index))
	if refuse != nil {
		c.rand = diffusion.Stream(^j.Seed, uint64(j.index))
	}
	if j.Draft == request.RandomDrafter {
		c.worker = &worker{search: w.search, drafter: new(roomnet.Drafter)}
	}
	c.drafter.Reset()
	c.aim = c.chooseAim()
	return c
}

// run climbs until a level is as deep as the aim, or the budget is spent. It returns the best that it reached.
func (c *climb) run(ctx context.Context) (outcome, error) {
	for attempt := 0; !c.done(); attempt++ {
		c.plan = c.choosePlan(attempt)
		c.seen = map[string]candidate{}
		if err := c.attempt(ctx); err != nil {
			return outcome{}, err
		}
	}
	c.best.level.Index = c.index
	c.best.level.Origin = c.origin
	c.best.level.Evaluations = c.evaluations
	return c.best, ctx.Err()
}

func (c *climb) attempt(ctx context.Context) error {
	at := nothing
	for i := 0; i < drafts && !c.done(); i++ {
		c.stale++
		next, err := c.draft(ctx, c.score(at))
		if err != nil {
			return err
		}
		if next.room.Tiles != nil && c.score(next) > c.score(at) {
			at = next
		}
		// A room that is too large to search shows little depth, so the next is drawn smaller.
		shallow := 2*at.start.Depth < min(c.aim, 3*c.Boxes)+c.Boxes/2
		if i > 0 && shallow && at.positions > roomPositions && c.canShrink(c.sketch.Width, c.sketch.Height) {
			c.shrunk += 2
			return nil
		}
	}
	nearest, since := at.shortfall(), c.evaluations
	for at.room.Tiles != nil && c.evaluations-since < stall && c.stale < restless && !c.done() {
		// One call of the network serves several drawings of a patch, for as long as searching them costs less.
		masked := c.maskPatch(at)
		steps := 1 + int(patchCalls*(1-c.strain())*c.rand.Float64())
		before := c.work()
		c.stale++
		for i := 0; i < patchDrawings && c.work()-before < patchCost*c.callWork() && !c.done(); i++ {
			room := masked.Clone()
			if _, err := c.drafter.Draw(room, c.brief, c.sampling(steps), c.rand); err != nil {
				return err
			}
			if !roomnet.Join(room, c.brief, c.free) {
				continue
			}
			least := c.score(at) - tolerance*c.rand.ExpFloat64()
			next, err := c.judge(ctx, room, at, least)
			if err != nil {
				return err
			}
			if next.room.Tiles == nil || c.score(next) < least {
				continue
			}
			at = next
			if at.shortfall() < nearest {
				nearest, since = at.shortfall(), c.evaluations
				at.story = at.told()
			}
		}
	}
	return nil
}

// draft has the model draw a whole room, or the cells that a variation masks. A level to deepen is its own draft.
func (c *climb) draft(ctx context.Context, least float64) (candidate, error) {
	if c.Change == request.Deepen {
		return c.judge(ctx, c.source.room(), nothing, least)
	}
	sketch := c.nextSketch()
	steps := max(4, min(int(callsACell*float64(sketch.Count().Masked)), mostDraftCalls))
	how := c.sampling(steps)
	how.Ordering = c.ordering()
	room, reveals, whole, err := c.drafter.Draft(sketch, c.brief, how, c.rand)
	if err != nil || !whole {
		return nothing, cmp.Or(err, ctx.Err())
	}
	from := nothing
	from.story = &story{sketch: sketch, reveals: reveals}
	return c.judge(ctx, room, from, least)
}

// nextSketch masks the cells that a draft is to draw.
func (c *climb) nextSketch() sokoban.Board {
	sketch := c.sketch.Clone()
	if c.Change == request.Vary {
		sketch = c.source.room()
		c.mask(sketch, sketch.Cells(func(cell int) bool { return c.rand.Float64() < c.Variation || sketch.Tiles[cell] == sokoban.Masked }))
	}
	for _, cell := range c.outline {
		if c.rand.Float64() < keptOutline {
			for _, other := range roomnet.Orbit(sketch, c.brief.Turn, cell) {
				sketch.Tiles[other] = sokoban.Floor
			}
		}
	}
	return sketch
}

// maskPatch hides a patch of a room.
func (c *climb) maskPatch(at candidate) sokoban.Board {
	room := at.room.Clone()
	floor := room.Cells(func(cell int) bool { return room.Tiles[cell] != sokoban.Wall })
	if at.odd != nil && c.rand.Float64() < oddShare {
		floor = at.odd
	}
	side := func() int { return 2 + c.rand.IntN(widestPatch-1) }
	c.mask(room, roomnet.Patch(room, floor[c.rand.IntN(len(floor))], side(), side(), c.rand))
	if goals := room.Cells(func(cell int) bool { return room.Tiles[cell].HasGoal() }); len(goals) > 0 && c.rand.Float64() < farGoalShare {
		c.mask(room, []int{goals[c.rand.IntN(len(goals))]})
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
		cell := changed[c.rand.IntN(len(changed))]
		room.Tiles[cell] = from.Tiles[cell]
	}
}

func (c *climb) free(cell int) bool { return c.sketch.Tiles[cell] == sokoban.Masked }

// mask hides those of the cells that are free, and their mirror images.
func (c *climb) mask(room sokoban.Board, cells []int) {
	for _, cell := range slices.DeleteFunc(cells, func(cell int) bool { return !c.free(cell) }) {
		for _, other := range roomnet.Orbit(room, c.brief.Turn, cell) {
			room.Tiles[other] = sokoban.Masked
		}
	}
}

// work is what the climb has cost, in positions of the search.
func (c *climb) work() float64 { return c.searched + cellWork*float64(c.drafter.Cells) }

// callWork is about what a call of the network costs.
func (c *climb) callWork() float64 { return cellWork * float64(len(c.sketch.Tiles)) }

// sampling grows bolder as a request proves hard, and while the model keeps drawing the same rooms.
func (c *climb) sampling(steps int) roomnet.Sampling {
	if c.shortfall == 0 && c.echoes == 0 {
		return roomnet.Sampling{Temperature: polishTemperature, Steps: steps}
	}
	temperature := calmTemperature + strainTemperature*c.strain() + staleTemperature*float64(c.stale)
	return roomnet.Sampling{Temperature: temperature, Steps: steps}
}

// strain rises from 0 towards 1 as the climb goes on. Looks give way with it.
func (c *climb) strain() float64 {
	return float64(c.evaluations) / (float64(c.evaluations) + halfStrain)
}

// done reports whether the climb has its level, or has used up its budget. Without one, a request
// gets more work the nearer the climb has come, so one that is far out of reach ends in seconds.
func (c *climb) done() bool {
	switch {
	case c.stale >= hopeless, c.Budget > 0 && c.evaluations >= c.Budget:
		return true
	case c.echoes > 0:
		return c.evaluations >= 2*patience
	case c.shortfall == 0: // it goes on a little, for a level that looks better
		return c.work()-c.gained >= polishCalls*c.callWork()*math.Pow(1-c.strain(), 2)
	case c.best.met && !c.Depth.Deepest && (c.evaluations >= patience || c.work() >= fullWork/5):
		return true
	case c.Budget > 0:
		return false
	}
	near := max(0, 1-c.nearest/float64(c.aim+c.Boxes+c.MinPushes/3+c.MinMoves/6))
	share := max(0.1, float64(c.Boxes*c.Boxes)/200, 2*math.Pow(near, 4)) // many boxes make each search dear
	switch {
	case c.Depth.Deepest && c.source != nil:
		share = 0.07 // someone is waiting to see their level changed
	case c.Depth.Deepest:
		share = 1
	}
	// A small room has few drawings to try.
	cells := float64((c.Width - 2) * (c.Height - 2))
	return c.work() >= share*fullWork*min(1, cells*cells/(64*64)+0.1)
}

// chooseAim is the depth at which the climb ends. Less will do in the end, if the request allows it.
func (c *climb) chooseAim() int {
	switch {
	case c.Boxes == 1:
		return 1
	case c.Depth.Deepest:
		return request.MaxDepth
	case c.Depth.Max > 0:
		return cmp.Or(c.aim, c.Depth.Min+c.rand.IntN(c.Depth.Max-c.Depth.Min+1))
	case c.Depth.Min == 1 && c.source != nil && c.Change != request.Vary:
		return DepthAt(c.Width, c.Height, c.Boxes, usualScale).Min
	}
	return max(c.Depth.Min, c.Boxes-*c.OnGoals)
}
