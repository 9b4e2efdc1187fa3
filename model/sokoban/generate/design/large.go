package design

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
	"unmask/model/sokoban/tidy"
)

// The size and the boxes of a typical level of the classic collections.
const (
	ClassicWidth  = 19
	ClassicHeight = 16
	ClassicBoxes  = 14
)

const (
	// goalRoomShare of large levels have their goals together, where the request leaves that open.
	goalRoomShare = 0.6
	// The solver gets so many positions to cut a level short.
	judgePositions = 3000
	// A level is good enough with so many turns and pushes for each box, and no flaw.
	turnsABox, pushesABox = 1.8, 10
	// After so many rooms the best level will do, and after so many with none the request is missed.
	largePatience, largeBudget = 4, 40
	// It is missed sooner if this share of the pushes or moves is still lacking.
	outOfReach = 0.4
)

// IsLarge reports whether levels are past the reach of the search that proves a depth.
func IsLarge(width, height, boxes int) bool {
	return max(width, height) > MaxSmallSide || boxes > MaxSmallBoxes
}

func (o Request) large() bool { return IsLarge(o.Width, o.Height, o.Boxes) }

// large is the making of one large level:
//
//	until a level is good enough:
//		draft a room, and have the model mend its flaws
//		pull the boxes off their goals
//		let the solver cut the solution short
//		have the model redraw the wings that the solution does not use
type large struct {
	*climb
	kept trial
}

// trial is a level that the solver has judged.
type trial struct {
	board  sokoban.Board
	result solver.Result
	// long reports that lower bounds prove the pushes and moves that were asked for.
	long bool
	// missing is the share of those that is not proved.
	missing float64
	// lack is how far it is from good enough.
	lack  float64
	story *story
}

func (c large) run(ctx context.Context) (outcome, error) {
	c.kept.lack = math.Inf(1)
	for ; !c.done(); c.evaluations++ {
		if c.evaluations%largePatience == 0 {
			c.choosePlan()
		}
		if err := cmp.Or(c.attempt(ctx), ctx.Err()); err != nil {
			return outcome{}, err
		}
	}
	if c.kept.story == nil {
		return outcome{}, nil
	}
	l := c.level(c.kept)
	if end, _, err := l.Board.Replay(l.Solution); err != nil || !end.Solved() {
		return outcome{}, cmp.Or(ctx.Err(), fmt.Errorf("level %d of seed %d does not replay, which is a fault in this program", c.index, c.Seed))
	}
	return outcome{l, c.kept.long}, ctx.Err()
}

func (c *large) done() bool {
	switch {
	case c.evaluations >= cmp.Or(c.Budget, largeBudget):
		return true
	case c.kept.long:
		return c.kept.lack == 0 || c.evaluations >= largePatience
	}
	return c.Budget == 0 && c.evaluations >= 2*largePatience && c.kept.missing > outOfReach
}

func (c *large) choosePlan() {
	c.plan = c.climb.choosePlan(0)
	c.brief.Depth = 0 // the model has seen no depth of a large level
	if c.source == nil && c.Goals == "" && c.look == (style.Style{}) && (c.rand.Float64() < goalRoomShare || c.evaluations > 0) {
		c.brief.Goals = style.Together
		c.layout = style.Together
	}
}

func (c *large) attempt(ctx context.Context) error {
	room, told, err := c.draftRoom(ctx)
	if err != nil || told == nil {
		return err
	}
	start := c.pullBoxes
	if c.mostlyGiven() && c.evaluations%3 != 1 {
		start = c.guessBoxes
	}
	b, solution, err := start(ctx, room)
	if err != nil || solution == "" {
		return err
	}
	t := c.judge(ctx, b, solution, told)
	c.offer(t)
	if b, err = c.redrawWings(ctx, b, t.result.Solution); err == nil && !b.Equal(t.board) {
		c.offer(c.judge(ctx, b, t.result.Solution, told))
	}
	return err
}

// mostlyGiven reports whether the user has locked so many boxes that a beam would seldom bring them all to their cells.
func (c *large) mostlyGiven() bool { return c.sketch.Count().Boxes > c.Boxes/4 }

// judge has the solver look for a better solution than the one that is known.
func (c *large) judge(ctx context.Context, b sokoban.Board, known string, told *story) trial {
	budget := solver.Budget{Nodes: judgePositions}
	t := trial{board: b, result: solver.SolveAny(ctx, b, budget), story: told}
	if !t.result.Proved {
		t.result = solver.SolveBest(ctx, b, budget, t.result.Solution, known)
	}
	pushes, moves := solver.Least(b)
	if t.result.Proved {
		moves += t.result.Pushes - pushes
		pushes = t.result.Pushes
	}
	t.long = pushes >= c.MinPushes && moves >= c.MinMoves
	short := func(has int, wanted float64) float64 { return max(0, 1-float64(has)/max(1, wanted)) }
	boxes := float64(c.Boxes)
	t.lack = 20*short(depth.Turns(b, t.result.Solution), turnsABox*(boxes-1)) + 10*short(pushes, pushesABox*boxes)
	t.missing = max(short(pushes, float64(c.MinPushes)), short(moves, float64(c.MinMoves)))
	t.lack += 100 * t.missing
	faults, _ := c.roomFaults(b)
	t.lack += faults/2 + wingCost*float64(len(c.wings(b, t.result.Solution)))
	if c.mostlyGiven() && t.long {
		t.lack = 0 // the rest is the user's taste
	}
	return t
}

// offer keeps a trial if it is the best yet, in the style that was asked for, and new.
func (c *large) offer(t trial) {
	better := t.long && !c.kept.long || t.long == c.kept.long && t.lack < c.kept.lack
	if t.result.Status != solver.Solved || !better || c.flaws(t.board, c.Goals) > 0 || c.copies(t.board) {
		return
	}
	if c.refuse == nil || !t.long || !c.refuse(c.level(t)) {
		c.kept = t
	}
}

func (c *large) level(t trial) Level {
	b := t.board
	l := Level{Index: c.index, Solution: t.result.Solution, Style: style.Of(b.Compact()), Origin: c.origin, Evaluations: c.evaluations}
	l.Turns = depth.Turns(b, l.Solution)
	var last sokoban.Board
	if c.source == nil {
		l.Board = tidy.Walls(b.Compact())
		last = (&source{board: b, frame: b, kept: make([]bool, len(b.Tiles))}).lay(b, request.Complete)
	} else {
		l.Board = c.source.lay(b, c.Change)
		l.Changed = b.Cells(func(cell int) bool { return l.Board.Tiles[cell] != c.source.board.Tiles[cell] })
		last = l.Board
	}
	l.Film = append(t.story.film(c.Width, c.Height), Frame{Board: last.Crop(0, 0, c.Width, c.Height, sokoban.Floor)})
	return l
}
