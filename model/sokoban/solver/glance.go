package solver

import (
	"context"
	"image"
	"slices"

	"unmask/model/sokoban"
)

// glanceAt has a board's start at hand, for questions that need no search.
// It returns nil for a board that is malformed, plainly unsolvable or too large.
func glanceAt(ctx context.Context, b sokoban.Board) *solver {
	s := &solver{limits: newLimits(ctx, Budget{})}
	if b.Validate() != nil || !s.survey(b) || !s.prepare(b) {
		return nil
	}
	return s
}

// Least gives numbers of pushes and of moves that no solution goes below.
func Least(b sokoban.Board) (pushes, moves int) {
	s := glanceAt(context.Background(), b)
	if s == nil {
		return 0, 0
	}
	pushes = int(s.pushesLeft())

	// Pushes carry the player as far as they carry the boxes. Whatever of that the board has no room for is walked back.
	var carried image.Point
	goals := b.Where(sokoban.Tile.HasGoal)
	for i, box := range b.Where(sokoban.Tile.HasBox) {
		carried = carried.Add(b.Point(goals[i]).Sub(b.Point(box)))
	}
	back := func(carried, side int) int { return max(0, max(carried, -carried)-(side-3)) }
	return pushes, pushes + back(carried.X, b.Width) + back(carried.Y, b.Height)
}

// Stuck lists the boxes that are plainly to blame for a deadlock: off a goal,
// and frozen or unable to reach any goal. It may miss some.
func Stuck(b sokoban.Board) (cells []int) {
	s := glanceAt(context.Background(), b)
	if s == nil {
		return nil
	}
	s.lift()
	for _, spot := range s.boxes {
		if q := s.spots[spot]; !s.squares[q].goal && (s.boxAt[q] != 0 || slices.Min(s.toGoals(spot)) == never) {
			cells = append(cells, int(s.squares[q].cell))
		}
	}
	return cells
}

// LivePushes marks, by cell and direction, the pushes that could be part of a solution: those
// that some box could come to, and after which it could reach a goal, were it alone. It may return nil.
func LivePushes(ctx context.Context, b sokoban.Board) [][4]bool {
	s := glanceAt(ctx, b)
	if s == nil {
		return nil
	}
	live := make([][4]bool, len(b.Tiles))
	for i, queue := 0, s.boxes; i < len(queue); i++ {
		sq := &s.squares[s.spots[queue[i]]]
		for d, after := range sq.after {
			if after >= 0 && sq.spot[d^2] == queue[i] && !live[sq.cell][d] {
				live[sq.cell][d] = true
				queue = append(queue, after)
			}
		}
	}
	return live
}
