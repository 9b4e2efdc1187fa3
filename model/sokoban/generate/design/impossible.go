package design

import (
	"errors"
	"fmt"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
)

// check refuses a source that no drawing could make into a level. It supposes that
// each cell that may change is whatever helps most, so it never refuses one that could be.
func (s *source) check(r request.Request) error {
	switch {
	case r.Change != request.Deepen:
	case r.Boxes == 1:
		return errors.New("a level with one box has depth 1, however it is changed")
	case s.measured.Status == solver.Invalid:
		return fmt.Errorf("the level is malformed: %w", s.board.Validate())
	case s.measured.Status == solver.Unknown:
		return errors.New("the level is too large to measure, so none can be shown to be deeper")
	}
	b := s.sketch()
	count := b.Count()
	if count.Masked+count.Goals < r.Boxes || count.Masked+count.Boxes+count.Players < r.Boxes+1 {
		return fmt.Errorf("too few cells may change to hold the player and %d more boxes or goals", r.Boxes-min(count.Boxes, count.Goals))
	}
	if r.Symmetry != "" && r.Symmetry != style.NoSymmetry && len(transforms(r.Symmetry, b, r.Boxes)) == 0 {
		return fmt.Errorf("the cells to keep allow no %s symmetry with this number of boxes", r.Symmetry)
	}
	pieces := b.Where(func(t sokoban.Tile) bool { return t != sokoban.Wall && t != sokoban.Floor && t != sokoban.Masked })
	if len(pieces) > 0 {
		joined := b.Flood(pieces[:1], b.Open)
		if i := slices.IndexFunc(pieces, func(cell int) bool { return !joined[cell] }); i >= 0 {
			return fmt.Errorf("walls part the piece in %s from that in %s", where(b, pieces[0]), where(b, pieces[i]))
		}
	}
	anyPush := func(int, sokoban.Direction) bool { return true }
	b = b.With(sokoban.Wall, b.Frozen(b.Where(sokoban.Tile.HasBox), anyPush)...)
	goals := b.Where(func(t sokoban.Tile) bool { return t.HasGoal() || t == sokoban.Masked && count.Goals < r.Boxes })
	mayBeBox := func(cell int) bool {
		return b.Tiles[cell].HasBox() || b.Tiles[cell] == sokoban.Masked && count.Boxes < r.Boxes
	}
	live := b.Live(goals...)
	for _, cell := range pieces {
		switch t := s.frame.Tiles[cell]; {
		case t == sokoban.Box && !live[cell]:
			return fmt.Errorf("the box in %s can never reach a goal", where(b, cell))
		case t.HasGoal() && !t.HasBox() && !slices.ContainsFunc(b.Marked(b.Live(cell)), mayBeBox):
			return fmt.Errorf("no box can ever reach the goal in %s", where(b, cell))
		}
	}
	return nil
}
