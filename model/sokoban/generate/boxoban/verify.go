package boxoban

import (
	"context"
	"fmt"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/solver"
)

// verified draws until a board is solvable, if need be after repair, and in range.
func (j job) verified(ctx context.Context) sample.Sample {
	var unsolved, outOfRange int
	for range j.Attempts {
		s := j.draw()
		if j.decoder.Err != nil || ctx.Err() != nil {
			break
		}
		fix := solver.Repair(ctx, s.Board, solver.RepairOptions{Budget: budget, Certainty: s.Certainty(), Locked: j.frame.locked, Quick: true})
		switch r := fix.Result; {
		// A board that starts solved is no level, and the original is no variation.
		case r.Status != solver.Solved || r.Pushes == 0 || fix.Board.Equal(j.frame.board):
			unsolved++
		case !j.inRange(ctx, fix.Board, r):
			outOfRange++
		default:
			s.Board, s.Result, s.Removed = fix.Board, r, fix.Removed
			s.Unsolved, s.OutOfRange = unsolved, outOfRange
			return s
		}
	}
	return sample.Sample{Miss: j.advice(outOfRange), Unsolved: unsolved, OutOfRange: outOfRange}
}

func (j job) inRange(ctx context.Context, b sokoban.Board, r solver.Result) bool {
	if !within(r.Pushes, j.MinPushes, j.MaxPushes) || !within(r.Nodes, j.MinEffort, j.MaxEffort) || r.Moves < j.MinMoves {
		return false
	}
	if r.Pushes >= j.MinMoves {
		return true
	}
	fewest := solver.FewestMoves(ctx, b, budget, r.Solution)
	return fewest.Proved && fewest.Moves >= j.MinMoves
}

func within(x, low, high int) bool { return x >= low && (high == 0 || x <= high) }

// advice says why no attempt was good enough.
func (j job) advice(outOfRange int) error {
	attempts := fmt.Sprintf("none of %d attempts gave", j.Attempts)
	if j.Attempts == 1 {
		attempts = "the one attempt did not give"
	}
	switch {
	case outOfRange > 0:
		return fmt.Errorf("%s a level in the range asked for (%d solvable, but outside it): widen the range or allow more attempts", attempts, outOfRange)
	case j.From != nil:
		return fmt.Errorf("%s a new solvable level around the fixed cells: free some of them", attempts)
	default:
		return fmt.Errorf("%s a solvable level: the model may need more training, or a temperature nearer 1", attempts)
	}
}
