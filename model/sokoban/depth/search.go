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

// anyLayers is layers of some width. Positions are numbered in the order found, so a layer is a range of numbers.
type anyLayers interface {
	// begin lays a room, and makes layer 0.
	begin(b sokoban.Board, cells []int, width int, toStart bool)
	expand(position int)
	size() int
	// start finds the board's own position among those from a number on, or returns -1.
	start(from int) int
	offGoals(position int) int
	count(Reach)
	// best finds the best start. Layers up to exact hold true depths.
	best(w *Want, exact int) Start
	turns(position int) []turn
}

// Search is memory that one goroutine uses for search after search.
type Search struct {
	narrow layers[[1]uint64]
	middle layers[[2]uint64]
	wide   layers[[4]uint64]
	anyLayers
	layer, next int // the first numbers of the last whole layer and of the one after
	exact       int // the last layer of Explore that holds true depths
}

func (s *Search) load(b sokoban.Board, toStart bool) bool {
	cells, width := frame(b)
	switch n := len(cells); {
	case n == 0 || n > maxCells:
		return false
	case n <= 64:
		s.anyLayers = &s.narrow
	case n <= 128:
		s.anyLayers = &s.middle
	default:
		s.anyLayers = &s.wide
	}
	s.begin(b, cells, width, toStart)
	s.layer, s.next = 0, s.size()
	return true
}

// advance adds a layer, and reports whether it is whole and within limit
// positions in all. That does not depend on how the board is turned.
func (s *Search) advance(ctx context.Context, limit int) bool {
	limit = min(limit, maxPositions/2)
	for i := s.layer; i < s.next; i++ {
		s.expand(i)
		if s.size() > limit || i&0xfff == 0xfff && ctx.Err() != nil {
			return false
		}
	}
	s.layer, s.next = s.next, s.size()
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
	if b.Validate() != nil {
		return Result{Status: solver.Invalid}
	}
	// Compact moves no cell relative to another, so the solution holds for b.
	b = b.Compact()
	if b.Solved() {
		return Result{Status: solver.Solved, Exact: true}
	}
	var s Search
	r := s.Measure(ctx, b, positions)
	if r.Status == solver.Solved {
		r.Solution = s.Solution(b, Start{position: s.start(s.layer)})
	}
	return r
}

// Measure is the function of that name for a well-formed board, without the solution.
func (s *Search) Measure(ctx context.Context, b sokoban.Board, positions int) Result {
	loose := len(b.Where(func(t sokoban.Tile) bool { return t == sokoban.Box }))
	if !s.load(b, true) {
		return Result{Status: solver.Unknown, Turns: loose, Positions: positions}
	}
	for turns := 0; s.layer < s.next; turns++ {
		if turns >= loose && s.start(s.layer) >= 0 {
			return Result{Status: solver.Solved, Turns: turns, Exact: true, Positions: s.size()}
		}
		if !s.advance(ctx, positions) {
			return Result{Status: solver.Unknown, Turns: max(turns+1, loose), Positions: positions}
		}
	}
	return Result{Status: solver.Unsolvable, Positions: s.size()}
}
