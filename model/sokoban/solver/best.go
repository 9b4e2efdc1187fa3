package solver

import (
	"context"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver/fess"
)

// Search is a way to solve a board: SolveAny, SolveBest, FewestPushes or FewestMoves.
// The known games, such as those saved with a level, are replayed and used only if they solve it.
type Search func(ctx context.Context, b sokoban.Board, budget Budget, known ...string) Result

// FewestPushes is Solve as a Search. It accepts only a proof, so a known solution is no help.
func FewestPushes(ctx context.Context, b sokoban.Board, budget Budget, _ ...string) Result {
	return Solve(ctx, b, budget)
}

// SolveAny returns as soon as it has a solution: one with the fewest pushes if that
// proof comes quickly, and otherwise a known one, or the first that FESS finds.
func SolveAny(ctx context.Context, b sokoban.Board, budget Budget, known ...string) Result {
	return solveAny(b, newLimits(ctx, budget), known)
}

// SolveBest is SolveAny, and then spends the rest of the budget on a solution
// that is not proved: first on shortening it, and then on the proof.
func SolveBest(ctx context.Context, b sokoban.Board, budget Budget, known ...string) Result {
	lim := newLimits(ctx, budget)
	r := solveAny(b, lim, known)
	if r.Status == Solved && !r.Proved {
		r.shortenStretches(b, lim.part(1, 2))
		r.tryProof(b, lim)
	}
	return r
}

func solveAny(b sokoban.Board, lim limits, known []string) Result {
	const quickWork = 8_000_000
	quick := 1 + quickWork/(1+nodeCost(b))
	r := solve(b, lim.part(1, 4).upTo(quick), aim{})
	if r.Status == Unknown {
		r.adopt(b, sokoban.CountPushes, known...)
	}
	if r.Status == Unknown {
		r.find(b, lim.part(3, 4))
	}
	// A* is the quicker at trying everything, which settles some dense levels and shows that a level has no solution.
	if r.Status == Unknown && !lim.over() && (lim.Nodes == 0 || lim.Nodes > quick) {
		r.tryProof(b, lim)
	}
	return r
}

// tryProof runs A*, and takes its verdict if it reaches one. Nodes is then its effort alone.
func (r *Result) tryProof(b sokoban.Board, lim limits) {
	if proof := solve(b, lim, aim{}); proof.Status != Unknown {
		*r = proof
	} else {
		r.Nodes += proof.Nodes
	}
}

// find looks for any solution to a board that A* has left Unknown.
func (r *Result) find(b sokoban.Board, lim limits) {
	if !fess.Suits(b) {
		greedy := solve(b, lim, aim{greed: 4})
		greedy.Nodes += r.Nodes
		*r = greedy
		return
	}
	found := fess.Solve(b, fess.Limits{Positions: lim.Nodes, Bytes: lim.tableBytes(), Threads: lim.Threads, Stop: lim.over, Progress: lim.Progress})
	r.Nodes += found.Positions
	if found.Unsolvable {
		r.Status = Unsolvable
	} else if found.Solved {
		r.adopt(b, sokoban.CountPushes, found.Solution)
	}
}

// Replayed is the game with the fewest pushes among those that solve b, or else Unknown.
func Replayed(b sokoban.Board, games ...string) Result {
	r := Result{Status: Unknown}
	r.adopt(b, sokoban.CountPushes, games...)
	return r
}

// adopt replays games, and keeps the one that solves b at the least cost, unless r has a better.
func (r *Result) adopt(b sokoban.Board, cost func(moves string) int, games ...string) {
	for _, moves := range games {
		end, played, err := b.Replay(moves)
		if err == nil && end.Solved() && (r.Status != Solved || cost(played) < cost(r.Solution)) {
			r.solveBy(played)
		}
	}
}

func (r *Result) solveBy(moves string) {
	r.Status = Solved
	r.Solution = moves
	r.Moves = len(moves)
	r.Pushes = sokoban.CountPushes(moves)
}
