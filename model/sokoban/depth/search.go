// Package depth finds the fewest turns that solve a Sokoban level. A turn is any
// run of pushes of one box, with any walking between them.
//
// The search runs backward from the solved position. Layer n + 1 is all that
// pulling one box reaches from layer n, so one search gives the depth of every
// start in a room.
package depth

import (
	"context"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// Search is memory that one goroutine uses for search after search.
type Search struct {
	narrow layers[[1]uint64]
	middle layers[[2]uint64]
	wide   layers[[4]uint64]
	last   anyLayers // the one that has the last room
}

// anyLayers is layers of some width.
type anyLayers interface {
	begin(b sokoban.Board, cells []int, width int, toStart bool)
	measure(ctx context.Context, loose, limit int) Result
	explore(context.Context, Limits) (positions int)
	best(Criteria) Start
	solution(b sokoban.Board, position int) string
}

func (s *Search) load(b sokoban.Board, toStart bool) bool {
	cells, width := frame(b)
	switch n := len(cells); {
	case n == 0 || n > maxCells:
		return false
	case n <= 64:
		s.last = &s.narrow
	case n <= 128:
		s.last = &s.middle
	default:
		s.last = &s.wide
	}
	s.last.begin(b, cells, width, toStart)
	return true
}

// Result is a level's depth.
type Result struct {
	Status solver.Status
	// Turns is the depth if Exact, and otherwise a lower bound. It is 0 for a level with no solution.
	Turns int
	Exact bool
	// Solution takes Turns turns, and walks by shortest routes. Only a Solved level has one.
	Solution string
	// Positions counts those within Turns turns of the goal, or is the limit.
	Positions int
}

// Measure finds a level's depth within a limit of positions. But for the
// solution, the result is the same in all eight orientations. A level whose
// floor does not fit a rectangle of 256 cells gets only a lower bound.
func Measure(ctx context.Context, b sokoban.Board, positions int) Result {
	return new(Search).Measure(ctx, b, positions)
}

// Measure is the function of that name, in this memory.
func (s *Search) Measure(ctx context.Context, b sokoban.Board, positions int) Result {
	if b.Validate() != nil {
		return Result{Status: solver.Invalid}
	}
	// Compact moves no cell relative to another, so the solution holds for b.
	b = b.Compact()
	loose := b.Count().Boxes - b.Count().Placed
	switch {
	case loose == 0:
		return Result{Status: solver.Solved, Exact: true}
	case !s.load(b, true):
		return Result{Status: solver.Unknown, Turns: loose, Positions: positions}
	}
	return s.last.measure(ctx, loose, positions)
}

// measure adds layers until one has the board's own position. Each loose box takes a turn.
func (s *layers[W]) measure(ctx context.Context, loose, limit int) Result {
	for turns := 0; s.layer < s.next; turns++ {
		for i := s.layer; i < s.next && turns >= loose; i++ {
			if p := &s.positions[i]; p.boxes == s.boxes && p.area.Shared(&s.player) > 0 {
				return Result{Status: solver.Solved, Turns: turns, Exact: true, Solution: s.solution(s.board, i), Positions: s.next}
			}
		}
		if !s.advance(ctx, limit) {
			return Result{Status: solver.Unknown, Turns: max(turns+1, loose), Positions: limit}
		}
	}
	return Result{Status: solver.Unsolvable, Positions: s.next}
}
