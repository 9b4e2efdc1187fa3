package solver

import (
	"context"
	"sync"

	"unmask/model/sokoban"
)

// Status is the solver's verdict on a board.
type Status string

// The verdicts. Unsolvable is proved; Unknown means that the search was cut short.
const (
	Solved     Status = "solved"
	Unsolvable Status = "unsolvable"
	Unknown    Status = "unknown"
	Invalid    Status = "invalid" // Board.Validate says why
)

// Word is what people are told of a board with this status.
func (s Status) Word() string {
	switch s {
	case Solved:
		return "solvable"
	case Invalid:
		return "malformed"
	}
	return string(s)
}

// Result is what the solver found.
type Result struct {
	Status   Status
	Solution string // in LURD notation
	Pushes   int
	Moves    int  // walks and pushes; not always the fewest
	Nodes    int  // positions expanded: the search effort
	Proved   bool // no solution has fewer pushes or, from FewestMoves, fewer moves
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

// keptMemory is the most that an idle solver holds on to.
const keptMemory = 16 << 20

// Solve searches, by A* alone, for a solution with the fewest pushes. It answers Unknown when
// the budget runs out or ctx ends. It is safe to call from many goroutines.
func Solve(ctx context.Context, b sokoban.Board, budget Budget) Result {
	return solve(b, newLimits(ctx, budget), aim{})
}

func solve(b sokoban.Board, lim limits, want aim) Result {
	if b.Validate() != nil {
		return Result{Status: Invalid}
	}
	if b.Solved() {
		return Result{Status: Solved, Proved: true}
	}
	s := solvers.Get().(*solver)
	s.limits = lim
	s.aim = want
	result := s.solve(b)
	s.limits, s.aim = limits{}, aim{} // for the collector
	if s.used() <= keptMemory {
		solvers.Put(s)
	}
	return result
}
