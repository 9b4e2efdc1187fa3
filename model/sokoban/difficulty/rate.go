// Package difficulty rates how hard people find a level, from 0 to 100. A rating depends
// on the board alone, where the searches can solve it, and is the same in all eight orientations and on every machine.
package difficulty

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// Rating is a level's difficulty, and what it rests on.
type Rating struct {
	// Status is the searches' verdict. A level that is Unsolvable or Invalid has no rating.
	Status     solver.Status
	Difficulty float64 // to one decimal
	// Estimate reports that the level was too large to search, and some Measures are guesses.
	Estimate bool
	Measures Measures
	// Depth is the fewest turns if DepthExact, and otherwise a lower bound.
	Depth      int
	DepthExact bool
	// UnusedFloor is the share that a solution leaves untouched. Only a Solved level has it.
	UnusedFloor float64
	Reasons     []string
}

// Rated reports whether there is a Difficulty.
func (r Rating) Rated() bool { return r.Status == solver.Solved || r.Status == solver.Unknown }

// The budgets count positions, not time.
const (
	mostPositions = 1_000_000 // for the depth
	mostNodes     = 100_000   // for the solver, on a small board
	mostBoxes     = 64        // beyond which the solver is not tried
)

// Rate rates a board. Its saved games are replayed, and matter only where the
// searches find no solution. If ctx ends, the rating means nothing.
func Rate(ctx context.Context, b sokoban.Board, saved ...string) Rating {
	if b.Validate() != nil {
		return Rating{Status: solver.Invalid}
	}
	// The solver's effort and its choice of solution change when a board is turned, so all eight are rated as one.
	b, turn := canonical(b)
	var known []string
	for _, moves := range saved {
		known = append(known, turn.Moves(moves))
	}
	solved := solve(ctx, b, known)
	if solved.Status == solver.Unsolvable {
		return Rating{Status: solver.Unsolvable}
	}
	deep := depth.Measure(ctx, b, mostPositions)
	if deep.Status == solver.Unsolvable {
		return Rating{Status: solver.Unsolvable}
	}
	r := Rating{Status: solved.Status, Depth: deep.Turns, DepthExact: deep.Exact}
	solution := cmp.Or(deep.Solution, solved.Solution)
	if deep.Exact || r.Status == solver.Solved {
		r.Status = solver.Solved
		r.UnusedFloor = depth.UnusedFloor(b, solution)
		r.DepthExact = depth.Turns(b, solution) == r.Depth
	}
	r.Estimate = !r.DepthExact || solved.Nodes == mostNodes || !trapsAreSought(b)
	r.Measures = r.measure(ctx, b, solution, solved.Nodes)
	r.Difficulty = scale(r.Measures.score())
	r.explain(b, solution)
	return r
}

// RateAll rates levels on several cores, and reports the ratings in order. With 0 threads it chooses how many.
func RateAll(ctx context.Context, levels []level.Level, threads int, report func(i int, r Rating) error) error {
	const mostThreads = 4 // each may take a few hundred megabytes
	threads = cmp.Or(threads, min(runtime.GOMAXPROCS(0), mostThreads))
	return parallel.Each(ctx, len(levels), threads, func(ctx context.Context, i int) (Rating, error) {
		return Rate(ctx, levels[i].Board, levels[i].Solutions()...), nil
	}, report)
}

// canonical is the same board for all orientations and margins of a level.
func canonical(b sokoban.Board) (least sokoban.Board, turn sokoban.Symmetry) {
	b = b.Compact()
	least = b
	for s := range sokoban.Symmetries {
		if turned := b.Transform(s); cmp.Or(turned.Height-least.Height, slices.Compare(turned.Tiles, least.Tiles)) < 0 {
			least = turned
			turn = s
		}
	}
	return least, turn
}

// solve looks for the fewest pushes, or else any solution. Where the first ran out of budget, Nodes is mostNodes.
func solve(ctx context.Context, b sokoban.Board, known []string) solver.Result {
	r := solver.Result{Status: solver.Unknown}
	if b.Count().Boxes <= mostBoxes {
		budget := solver.BudgetFor(b, mostNodes)
		r = solver.Solve(ctx, b, budget)
		if r.Status != solver.Unknown {
			return r
		}
		r = solver.SolveAny(ctx, b, budget)
	}
	if r.Status == solver.Unknown {
		r = solver.Replayed(b, known...)
	}
	r.Nodes = mostNodes
	return r
}

// scale is straight from a level of one push up to the knee, and then bends to stay under 100.
func scale(score float64) float64 {
	const knee, pointsPerScore = 80, 42
	points := max(0, pointsPerScore*(score-Measures{Depth: 1, Effort: 1}.score()))
	if points > knee {
		points = 100 - (100-knee)*math.Exp((knee-points)/(100-knee))
	}
	return math.Round(10*points) / 10
}
