package difficulty

import (
	"context"
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

const (
	trapNodes  = 300 // a push that takes longer to refute counts as safe
	trapPushes = 30
	// Each push counts this much of the one before: people give up at the start.
	trapFading = 0.9
)

// traps follows the opening of a solution. At each push, a player chooses at random among those that
// are not plainly fatal. The measure is minus the logarithm of the chance that none is fatal after all.
func traps(ctx context.Context, b sokoban.Board, solution string) (sum float64) {
	weight := 1.0
	for _, position := range b.BeforePushes(sokoban.UpToPush(solution, trapPushes)) {
		weight *= trapFading
		if safe, fatal := choices(ctx, position); safe > 0 {
			sum += weight * math.Log(float64(safe+fatal)/float64(safe))
		}
	}
	return sum
}

// choices counts the pushes in a position, leaving out those that the solver refutes without a search.
func choices(ctx context.Context, b sokoban.Board) (safe, fatal int) {
	reach := b.Reach()
	for _, box := range b.Where(sokoban.Tile.HasBox) {
		for d := range sokoban.Direction(4) {
			behind, to := b.Neighbour(box, d.Opposite()), b.Neighbour(box, d)
			if behind < 0 || !reach[behind] || !b.Free(to) {
				continue
			}
			after, _, _ := b.Replay(b.Spell([]sokoban.Push{{From: box, To: to}}))
			if r := solver.Solve(ctx, after, solver.Budget{Nodes: trapNodes}); r.Status != solver.Unsolvable {
				safe++
			} else if r.Nodes > 0 {
				fatal++
			}
		}
	}
	return safe, fatal
}
