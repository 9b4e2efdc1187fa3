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
	where := func(cell int) string { return fmt.Sprintf("row %d, column %d", cell/b.Width+1, cell%b.Width+1) }
	count := b.Count()
	if need := r.Boxes - min(count.Boxes, count.Goals); count.Masked+count.Goals < r.Boxes || count.Masked+count.Boxes+count.Players < r.Boxes+1 {
		return fmt.Errorf("too few cells may change to hold the player and %d more boxes or goals", need)
	}
	if r.Symmetry != "" && r.Symmetry != style.NoSymmetry && len(turns(r.Symmetry, b, r.Boxes)) == 0 {
		return fmt.Errorf("the cells to keep allow no %s symmetry with this number of boxes", r.Symmetry)
	}
	open := func(cell int) bool { return cell >= 0 && b.Tiles[cell] != sokoban.Wall }
	pieces := b.Where(func(t sokoban.Tile) bool { return t != sokoban.Wall && t != sokoban.Floor && t != sokoban.Masked })
	if len(pieces) > 0 {
		joined := b.Flood(pieces[:1], open)
		if i := slices.IndexFunc(pieces, func(cell int) bool { return !joined[cell] }); i >= 0 {
			return fmt.Errorf("walls part the piece in %s from that in %s", where(pieces[0]), where(pieces[i]))
		}
	}
	b = b.With(sokoban.Wall, frozenBoxes(b)...)
	for _, cell := range pieces {
		switch t := s.frame.Tiles[cell]; {
		case t == sokoban.Box && !canGo(b, cell, false, func(t sokoban.Tile) bool { return t.HasGoal() || t == sokoban.Masked && count.Goals < r.Boxes }):
			return fmt.Errorf("the box in %s can never reach a goal", where(cell))
		case t.HasGoal() && !t.HasBox() && !canGo(b, cell, true, func(t sokoban.Tile) bool { return t.HasBox() || t == sokoban.Masked && count.Boxes < r.Boxes }):
			return fmt.Errorf("no box can ever reach the goal in %s", where(cell))
		}
	}
	return nil
}

// frozenBoxes lists the boxes that walls and other such boxes keep from moving.
func frozenBoxes(b sokoban.Board) []int {
	frozen := b.Where(sokoban.Tile.HasBox)
	for before := -1; len(frozen) != before; {
		before = len(frozen)
		held := slices.Clone(frozen)
		vacant := func(cell int) bool { return b.Tiles[cell] != sokoban.Wall && !slices.Contains(held, cell) }
		frozen = slices.DeleteFunc(frozen, func(cell int) bool {
			return vacant(cell-1) && vacant(cell+1) || vacant(cell-b.Width) && vacant(cell+b.Width)
		})
	}
	return frozen
}

// canGo reports whether a box that was alone could be pushed, or pulled, from a cell to a tile that will do.
func canGo(b sokoban.Board, from int, pulled bool, willDo func(sokoban.Tile) bool) bool {
	open := func(cell int) bool { return cell >= 0 && b.Tiles[cell] != sokoban.Wall }
	reached := []int{from}
	for i := 0; i < len(reached) && open(from); i++ {
		for way := range sokoban.Direction(4) {
			to := b.Neighbour(reached[i], way)
			player := b.Neighbour(reached[i], way.Opposite())
			if pulled {
				player = b.Neighbour(to, way)
			}
			if open(to) && open(player) && !slices.Contains(reached, to) {
				reached = append(reached, to)
			}
		}
	}
	return slices.ContainsFunc(reached[1:], func(cell int) bool { return willDo(b.Tiles[cell]) })
}
