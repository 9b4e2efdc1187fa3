package design

import (
	"cmp"
	"math"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
)

// candidate is a room that has been judged, with its best start.
type candidate struct {
	room  sokoban.Board
	start depth.Start
	// stylePenalty is by how many turns the room misses its style.
	stylePenalty float64
	// plausibility is the log of how much likelier the start is than a typical one, less prices for unused floor and unlikely cells.
	plausibility float64
	// unlikely lists the cells that the model would hardly have drawn, in a room that meets the target.
	unlikely []int
	// similarity is by how much its solution is too like the earlier ones of the run.
	similarity float64
	positions  int
	film       []sample.Frame // of how the room came about
}

var nothing = candidate{stylePenalty: math.Inf(1)}

func (at candidate) found() bool { return at.room.Tiles != nil }

func (at candidate) level() sokoban.Board { return at.start.On(at.room, at.start.Area[0]) }

// penalty is all that it lacks but plausibility, in turns.
func (at candidate) penalty() float64 {
	return at.start.Shortfall + at.stylePenalty + similarityCost*at.similarity
}

// merit ranks levels: by depth, then by a solution unlike earlier ones, and then by plausibility.
type merit struct{ shortfall, similarity, plausibility float64 }

func (m merit) beats(other merit) bool {
	return cmp.Or(
		cmp.Compare(other.shortfall, m.shortfall),
		cmp.Compare(other.similarity, m.similarity),
		cmp.Compare(m.plausibility, other.plausibility),
	) > 0
}

// plausibilityWeight is in turns for each nat. It gives way as a request proves hard.
func (c *climb) plausibilityWeight() float64 { return turnsPerNat * (1 - c.progress()) }

// score is what the climb maximises.
func (c *climb) score(at candidate) float64 {
	if c.record.shortfall == 0 && at.start.Shortfall > 0 { // with the target met, only plausibility is left to gain
		return math.Inf(-1)
	}
	return c.plausibilityWeight()*at.plausibility - at.penalty()
}

// judge searches a room that was drawn from another, and keeps its level if that is the best yet.
// It may leave out the room of one that would score below least.
func (c *climb) judge(room sokoban.Board, from candidate, least float64) (at candidate) {
	key := room.String()
	at, seen := c.seen[key]
	at.film = from.film
	if seen && (at.found() || c.score(at) < least) {
		return at
	}
	defer func() { c.seen[key] = at }()
	criteria, limits := c.criteria(room, from)
	if criteria.Changed != nil && len(room.Marked(criteria.Changed)) > c.Changes {
		return nothing
	}
	if !c.tried[key] {
		c.tried[key] = true
		c.repeats = 0
	}
	c.evaluations++
	positions := c.search.Explore(c.ctx, room, limits)
	if positions == 0 {
		return nothing
	}
	c.searched += float64(positions+200) * (1 + float64(len(room.Tiles))/200)

	// Most rooms fail on depth alone, and the network need not be asked about their starts.
	at = candidate{start: c.search.Best(criteria), stylePenalty: c.stylePenalty(room, c.layout), positions: positions, film: from.film}
	shortfall := at.start.Shortfall
	c.nearest = min(c.nearest, shortfall)
	gains := at.start.Violations == 0 && shortfall < c.record.shortfall
	if !gains && (c.score(at) < least || math.IsInf(c.score(at), -1)) {
		return at
	}
	at.room = room
	if !gains && c.source == nil && shortfall > nearTarget { // its starts will change before they matter
		at.plausibility = from.plausibility
		return at
	}
	odds := c.drafter.Start(room, c.condition)
	at = c.place(at, criteria, odds, c.plausibilityWeight())
	offered := at
	if (gains || shortfall == 0) && at.start.Shortfall > shortfall { // a less plausible start has to do, if nothing better comes
		offered = c.place(at, criteria, odds, 0.01)
	}
	if shortfall == 0 {
		offered = c.inspect(offered)
		at = offered
	}
	if !c.offer(offered, odds.Player) {
		return nothing
	}
	return at
}

// offer makes a level of a start from the last search, if that beats the climb's best. It reports false if the level is turned down.
func (c *climb) offer(at candidate, odds []float32) bool {
	own := merit{at.start.Shortfall, at.similarity, at.plausibility - at.stylePenalty/turnsPerNat}
	if !own.beats(c.record) || at.start.Violations > 0 || c.stylePenalty(at.room, c.Goals) > 0 {
		return true
	}
	player := c.drawCell(odds, filter(at.start.Area, func(cell int) bool {
		return at.room.Tiles[cell] != sokoban.Goal || *c.OnGoals > 0 || c.source != nil
	}))
	if player < 0 {
		return false
	}
	s := sample.Sample{Board: at.start.On(at.room, player), Depth: at.start.Depth, DepthExact: at.start.Exact, Film: at.film}
	met := s.Depth >= c.Depth.Min && at.start.LongEnough
	switch {
	case c.Change == request.Deepen:
		met = met && s.Depth > c.source.measured.Turns
	case c.copies(s.Board):
		return false
	}
	if c.met && !met {
		return true
	}
	s.Result.Solution = c.search.Solution(s.Board, at.start)
	if !c.keep(s, met) {
		c.refused++
		return false
	}
	if own.shortfall < c.record.shortfall {
		c.gained = c.work()
	}
	c.record = own
	return true
}

// place gives the room that was last searched the start that is best when plausibility has a weight.
func (c *climb) place(at candidate, criteria depth.Criteria, odds roomnet.Start, weight float64) candidate {
	typical := typicalOdds(at.room, odds.Box)
	criteria.Worth = make([]float32, len(at.room.Tiles))
	for cell, z := range odds.Box {
		if !at.room.Tiles[cell].HasBox() {
			// After refusals, chance helps to find a room's other starts.
			noise := min(2, float64(c.refused)/10) * c.rand.NormFloat64()
			criteria.Worth[cell] = float32(weight * (float64(z) - typical + noise))
		}
	}
	criteria.PlayerWeight = weight
	criteria.PlayerChances = make([]float64, len(odds.Player))
	diffusion.Softmax(criteria.PlayerChances, odds.Player, 1)
	criteria.Symmetry = c.condition.Transform
	criteria.AsymmetryCost = weight * asymmetryCost
	at.start = c.search.Best(criteria)
	b := at.level()
	unused := depth.UnusedFloor(b, c.search.Solution(b, at.start))
	at.plausibility = min(0, (at.start.Score+at.start.Shortfall)/weight) - unusedCost*max(0, unused-usualUnused)
	return at
}

// inspect has the model look over a room for cells that surprise it, unless its solution is too like earlier ones.
func (c *climb) inspect(at candidate) candidate {
	if c.earlier != nil && c.needsDiversity() {
		at.start.Area = []int{c.pick(at.start.Area)}
		at.similarity = c.earlier.similarity(shortest(c.ctx, at.level()))
	}
	if at.similarity > 0 { // that matters more, and counts in its penalty
		at.plausibility = 0
		return at
	}
	for cell, nats := range c.drafter.Surprisal(at.room, c.condition) {
		if nats > usualSurprisal && c.free(cell) {
			at.unlikely = append(at.unlikely, cell)
			at.plausibility -= surprisalCost * (nats - usualSurprisal)
		}
	}
	return at
}

// criteria says how far to search a room, and for what.
func (c *climb) criteria(room sokoban.Board, from candidate) (depth.Criteria, depth.Limits) {
	criteria := depth.Criteria{Depth: c.targetDepth, Pushes: c.MinPushes, Moves: c.MinMoves, OnGoals: *c.OnGoals}
	limits := depth.Limits{Turns: c.targetDepth, Positions: roomPositions, Pushes: c.MinPushes, Moves: c.MinMoves}
	if c.MinPushes > 0 || c.MinMoves > 0 || c.sketch.Count().Boxes > 0 {
		limits.Turns = cmp.Or(c.Depth.Max, request.MaxDepth) // the starts that will do may lie deeper than the target
	}
	if c.source != nil {
		criteria.Locked = c.source.locked
		limits.Positions = max(limits.Positions, 4*c.source.measured.Positions)
	}
	if (c.source != nil || c.Room == style.Roomy) && c.Change != request.Deepen && c.Depth.Max == 0 {
		limits.Beam = beam
	}
	if from.positions > 0 {
		// A change that opens the room much wider is seldom deeper, and would cost the most.
		limits.Positions = min(limits.Positions, 4000+mostGrowth*from.positions)
	}
	if c.Change == request.Deepen {
		criteria.From = c.source.board
		criteria.Changes = c.Changes
		criteria.Changed = make([]bool, len(room.Tiles))
		for cell, t := range c.source.lay(room).Tiles {
			criteria.Changed[cell] = t.Ground() != c.source.board.Tiles[cell].Ground()
		}
	}
	return criteria, limits
}

// typicalOdds is the mean of the log odds over the cells where the model would put the boxes that a room lacks.
func typicalOdds(room sokoban.Board, odds []float32) float64 {
	sum, weight := 0.0, 1e-9
	for cell, t := range room.Tiles {
		if t != sokoban.Wall && !t.HasBox() {
			p := 1 / (1 + math.Exp(-float64(odds[cell])))
			sum += p * float64(odds[cell])
			weight += p
		}
	}
	return sum / weight
}
