package edit

import (
	"context"
	"time"

	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// Check looks for the fewest pushes for a moment. Then it has this much
// patience to find any solution, and again to find fixes.
const (
	moment   = time.Second
	patience = 10 * time.Second
)

// Finding is what is known of a board so far.
type Finding struct {
	solver.Repaired
	Stuck []int // the boxes to blame, where that is plain
	// Searching reports that the board is unsolvable, and fixes are still being looked for.
	Searching bool
	// Difficulty comes last, for a board that is not unsolvable.
	Difficulty difficulty.Rating
}

// Check solves a level and rates it or, if it is unsolvable, looks for walls to remove
// that are not locked. It reports each finding as it is made. Once ctx has ended they mean nothing.
func Check(ctx context.Context, l level.Level, locked []int, report func(Finding)) {
	b := l.Board
	var f Finding
	f.Before = solver.SolveBest(ctx, b, solver.Budget{Time: moment}, l.Solutions()...)
	if f.Before.Status == solver.Unknown {
		f.Before = solver.SolveAny(ctx, b, solver.Budget{Time: patience})
	}
	if f.Before.Status != solver.Unsolvable {
		report(f)
		f.Difficulty = difficulty.Rate(ctx, b, f.Before.Solution)
		report(f)
		return
	}
	f.Stuck = solver.Stuck(b)
	f.Searching = true
	report(f)
	// No one wall may use up the time, but the first search has to finish again.
	budget := solver.Budget{Nodes: max(100_000, 2*f.Before.Nodes), Time: patience}
	repaired := solver.Repair(ctx, b, solver.RepairOptions{Budget: budget, Locked: b.Mark(locked)})
	repaired.Before = f.Before
	report(Finding{Repaired: repaired, Stuck: f.Stuck})
}
