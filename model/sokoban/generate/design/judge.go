package design

import (
	"cmp"
	"context"
	"math"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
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
	// echoes is by how much its solution is too like the earlier ones of the run.
	echoes    float64
	positions int
	story     *story
}

var nothing = candidate{flaws: math.Inf(1)}

func (at candidate) shortfall() float64 { return at.start.Shortfall + at.flaws + echoCost*at.echoes }

// looksWorth is what looks count for beside depth. They give way as a request proves hard.
func (c *climb) looksWorth() float64 { return likelyWorth * (1 - c.strain()) }

func (c *climb) score(at candidate) float64 {
	if c.shortfall == 0 && at.start.Shortfall > 0 { // with the aim met, only looks are left to gain
		return math.Inf(-1)
	}
	return c.looksWorth()*at.looks - at.shortfall()
}

// judge searches a room that was drawn from another, and keeps its level if that is the best yet.
// It may give nothing for a room that would score below least.
func (c *climb) judge(ctx context.Context, room sokoban.Board, from candidate, least float64) (candidate, error) {
	key := room.String()
	at, seen := c.seen[key]
	at.story = from.story
	if seen && (at.room.Tiles != nil || c.score(at) < least) {
		return at, ctx.Err()
	}
	c.seen[key] = nothing
	want, reach := c.wishes(room, from)
	if want.Changed != nil && len(room.Cells(func(cell int) bool { return want.Changed[cell] })) > c.Changes {
		return nothing, ctx.Err()
	}
	if !c.tried[key] {
		c.tried[key] = true
		c.stale = 0
	}
	c.evaluations++
	if !c.search.Explore(ctx, room, reach) {
		return nothing, ctx.Err()
	}
	c.searched += float64(c.search.Positions()+200) * (1 + float64(len(room.Tiles))/200)

	// Most rooms fail on depth alone, and the network need not be asked about their starts.
	at = candidate{start: c.search.Best(want), flaws: c.flaws(room, c.layout), positions: c.search.Positions(), story: from.story}
	c.nearest = min(c.nearest, at.start.Shortfall)
	gains := at.start.Faults == 0 && at.start.Shortfall < c.shortfall
	c.seen[key] = at
	if !gains && (c.score(at) < least || math.IsInf(c.score(at), -1)) {
		return nothing, ctx.Err()
	}
	at.room = room
	if !gains && c.source == nil && at.start.Shortfall > nearAim { // its starts will change before they matter
		at.looks = from.looks
		c.seen[key] = at
		return at, ctx.Err()
	}
	odds, err := c.drafter.Start(room, c.brief)
	if err != nil {
		return nothing, err
	}
	deepest := at.start.Shortfall
	at = c.place(at, want, odds, c.looksWorth())
	record := at
	if (gains || deepest == 0) && at.start.Shortfall > deepest { // a start that looks worse has to do, if nothing better comes
		record = c.place(at, want, odds, 0.01)
	}
	if deepest == 0 {
		if record, err = c.inspect(record); err != nil {
			return nothing, err
		}
		at = record
	}
	kept, err := c.keep(record, odds.Player)
	if !kept {
		at = nothing
	}
	c.seen[key] = at
	return at, cmp.Or(err, ctx.Err())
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
	b := at.start.On(at.room, at.start.Area[0])
	unused := depth.UnusedFloor(b, c.search.Solution(b, at.start))
	at.looks = min(0, (at.start.Score+at.start.Shortfall)/worth) - unusedCost*max(0, unused-usualUnused)
	return at
}

// inspect has the model look over a room for cells that surprise it, unless its solution is too like earlier ones.
func (c *climb) inspect(at candidate) (candidate, error) {
	if c.echo != nil {
		at.start.Area = []int{at.start.Area[c.rand.IntN(len(at.start.Area))]}
		at.echoes = c.echo(at.start.On(at.room, at.start.Area[0]))
	}
	if at.echoes > 0 { // that matters more, and counts as a flaw
		at.looks = 0
		return at, nil
	}
	surprise, err := c.drafter.Surprise(at.room, c.brief)
	for cell, nats := range surprise {
		if nats > usualSurprise && c.free(cell) {
			at.odd = append(at.odd, cell)
			at.looks -= oddCost * (nats - usualSurprise)
		}
	}
	return at, err
}

// wishes says how far to search a room, and for what.
func (c *climb) wishes(room sokoban.Board, from candidate) (depth.Want, depth.Reach) {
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
		for cell, t := range c.source.lay(room, request.Deepen).Tiles {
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
