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
	// flaws is by how many turns the room misses its style.
	flaws float64
	// looks is the log of how much likelier the start is than a typical one, less prices for unused floor and odd cells.
	looks float64
	// odd lists the cells that the model would hardly have drawn, in a room that meets the aim.
	odd []int
	// resemblance is by how much its solution is too like the earlier ones of the run.
	resemblance float64
	positions   int
	film        []sample.Frame // of how the room came about
}

var nothing = candidate{flaws: math.Inf(1)}

func (at candidate) found() bool { return at.room.Tiles != nil }

func (at candidate) level() sokoban.Board { return at.start.On(at.room, at.start.Area[0]) }

func (at candidate) shortfall() float64 {
	return at.start.Shortfall + at.flaws + resemblanceCost*at.resemblance
}

// looksWorth is what looks count for beside depth. They give way as a request proves hard.
func (c *climb) looksWorth() float64 { return likelyWorth * (1 - c.strain()) }

func (c *climb) score(at candidate) float64 {
	if c.shortfall == 0 && at.start.Shortfall > 0 { // with the aim met, only looks are left to gain
		return math.Inf(-1)
	}
	return c.looksWorth()*at.looks - at.shortfall()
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
	want, reach := c.wanted(room, from)
	if want.Changed != nil && len(room.Marked(want.Changed)) > c.Changes {
		return nothing
	}
	if !c.tried[key] {
		c.tried[key] = true
		c.stale = 0
	}
	c.evaluations++
	positions := c.search.Explore(c.ctx, room, reach)
	if positions == 0 {
		return nothing
	}
	c.searched += float64(positions+200) * (1 + float64(len(room.Tiles))/200)

	// Most rooms fail on depth alone, and the network need not be asked about their starts.
	at = candidate{start: c.search.Best(want), flaws: c.flaws(room, c.layout), positions: positions, film: from.film}
	deepest := at.start.Shortfall
	c.nearest = min(c.nearest, deepest)
	gains := at.start.Faults == 0 && deepest < c.shortfall
	if !gains && (c.score(at) < least || math.IsInf(c.score(at), -1)) {
		return at
	}
	at.room = room
	if !gains && c.source == nil && deepest > nearAim { // its starts will change before they matter
		at.looks = from.looks
		return at
	}
	odds := c.drafter.Start(room, c.brief)
	at = c.place(at, want, odds, c.looksWorth())
	record := at
	if (gains || deepest == 0) && at.start.Shortfall > deepest { // a start that looks worse has to do, if nothing better comes
		record = c.place(at, want, odds, 0.01)
	}
	if deepest == 0 {
		record = c.inspect(record)
		at = record
	}
	if !c.offer(record, odds.Player) {
		return nothing
	}
	return at
}

// offer makes a level of a start from the last search, if that is deeper than the climb's best or
// as deep and better looking. It reports false if the level is turned down.
func (c *climb) offer(at candidate, odds []float32) bool {
	looks := at.looks - at.flaws/likelyWorth
	better := cmp.Or(cmp.Compare(c.shortfall, at.start.Shortfall), cmp.Compare(c.resemblance, at.resemblance), cmp.Compare(looks, c.looks)) > 0
	if !better || at.start.Faults > 0 || c.flaws(at.room, c.Goals) > 0 {
		return true
	}
	player := c.drawCell(odds, only(at.start.Area, func(cell int) bool {
		return at.room.Tiles[cell] != sokoban.Goal || *c.OnGoals > 0 || c.source != nil
	}))
	if player < 0 {
		return false
	}
	s := sample.Sample{Board: at.start.On(at.room, player), Depth: at.start.Depth, DepthExact: at.start.Exact, Film: at.film}
	met := s.Depth >= c.Depth.Min && at.start.Long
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
	if at.start.Shortfall < c.shortfall {
		c.gained = c.work()
	}
	c.shortfall = at.start.Shortfall
	c.resemblance = at.resemblance
	c.looks = looks
	return true
}

// place gives the room that was last searched the start that is best when looks are worth so much.
func (c *climb) place(at candidate, want depth.Want, odds roomnet.Start, worth float64) candidate {
	typical := typicalOdds(at.room, odds.Box)
	want.Worth = make([]float32, len(at.room.Tiles))
	for cell, z := range odds.Box {
		if !at.room.Tiles[cell].HasBox() {
			// After refusals, chance helps to find a room's other starts.
			noise := min(2, float64(c.refused)/10) * c.rand.NormFloat64()
			want.Worth[cell] = float32(worth * (float64(z) - typical + noise))
		}
	}
	want.Stand = worth
	want.Chances = make([]float64, len(odds.Player))
	diffusion.Softmax(want.Chances, odds.Player, 1)
	want.Turn = c.brief.Turn
	want.Lopsided = worth * lopsidedCost
	at.start = c.search.Best(want)
	b := at.level()
	unused := depth.UnusedFloor(b, c.search.Solution(b, at.start))
	at.looks = min(0, (at.start.Score+at.start.Shortfall)/worth) - unusedCost*max(0, unused-usualUnused)
	return at
}

// inspect has the model look over a room for cells that surprise it, unless its solution is too like earlier ones.
func (c *climb) inspect(at candidate) candidate {
	if c.earlier != nil && c.needsNewCourse() {
		at.start.Area = []int{c.pick(at.start.Area)}
		at.resemblance = c.earlier.resemblance(shortest(c.ctx, at.level()))
	}
	if at.resemblance > 0 { // that matters more, and counts as a flaw
		at.looks = 0
		return at
	}
	for cell, nats := range c.drafter.Surprise(at.room, c.brief) {
		if nats > usualSurprise && c.free(cell) {
			at.odd = append(at.odd, cell)
			at.looks -= oddCost * (nats - usualSurprise)
		}
	}
	return at
}

// wanted says how far to search a room, and for what.
func (c *climb) wanted(room sokoban.Board, from candidate) (depth.Want, depth.Reach) {
	want := depth.Want{Depth: c.aim, Pushes: c.MinPushes, Moves: c.MinMoves, OnGoals: *c.OnGoals}
	reach := depth.Reach{Turns: c.aim, Positions: roomPositions, Pushes: c.MinPushes, Moves: c.MinMoves}
	if c.MinPushes > 0 || c.MinMoves > 0 || c.sketch.Count().Boxes > 0 {
		reach.Turns = cmp.Or(c.Depth.Max, request.MaxDepth) // the starts that will do may lie deeper than the aim
	}
	if c.source != nil {
		want.Locked = c.source.locked
		reach.Positions = max(reach.Positions, 4*c.source.measured.Positions)
	}
	if (c.source != nil || c.Room == style.Roomy) && c.Change != request.Deepen && c.Depth.Max == 0 {
		reach.Beam = beam
	}
	if from.positions > 0 {
		// A change that opens the room much wider is seldom deeper, and would cost the most.
		reach.Positions = min(reach.Positions, 4000+mostGrowth*from.positions)
	}
	if c.Change == request.Deepen {
		want.From, want.Changes = c.source.board, c.Changes
		want.Changed = make([]bool, len(room.Tiles))
		for cell, t := range c.source.lay(room).Tiles {
			want.Changed[cell] = t.Ground() != c.source.board.Tiles[cell].Ground()
		}
	}
	return want, reach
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
