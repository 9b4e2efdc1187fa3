package design

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"unmask/model/internal/valid"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/request"
)

// source is the board that a request works from.
type source struct {
	board  sokoban.Board
	change request.Change
	// frame is the board with wall in place of the space around it.
	frame sokoban.Board
	// locked adds to userLocked the walls that keep the level closed.
	userLocked, locked []bool

	lockedBoxes int // the fewest that its locked cells allow
	onGoals     int // the boxes on goals that a level has to be allowed
	// measured is the depth of a level to deepen or vary.
	measured depth.Result
}

func newSource(r request.Request) (*source, error) {
	if err := valid.OneOf("change", cmp.Or(r.Change, request.Vary), request.Deepen, request.Furnish, request.Vary); err != nil {
		return nil, err
	}
	b, err := sokoban.FromRows(r.From)
	if err != nil {
		return nil, err
	}
	switch {
	case max(b.Width, b.Height) > MaxSide || min(b.Width, b.Height) < MinSide:
		return nil, fmt.Errorf("the board is %d×%d, and levels to order have sides of %d to %d", b.Width, b.Height, MinSide, MaxSide)
	case r.Width != 0 && (r.Width < b.Width || r.Height < b.Height):
		return nil, fmt.Errorf("the board is %d×%d, which is more than the size ordered, %d×%d", b.Width, b.Height, r.Width, r.Height)
	case r.Change == request.Complete && !slices.Contains(b.Tiles, sokoban.Masked):
		return nil, errors.New("the board has no cell to fill: mark some with ?, or ask for a variation")
	}
	s := &source{board: b, change: r.Change, frame: b.Clone(), userLocked: make([]bool, len(b.Tiles))}
	for _, cell := range r.Locked {
		if cell < 0 || cell >= len(b.Tiles) {
			return nil, fmt.Errorf("cell %d cannot be locked: the board has %d", cell, len(b.Tiles))
		}
		s.userLocked[cell] = true
	}
	for cell, t := range b.Tiles {
		s.userLocked[cell] = t != sokoban.Masked && (s.userLocked[cell] || r.Change == request.Complete)
	}
	if err := s.enclose(); err != nil {
		return nil, err
	}
	count := s.frame.With(sokoban.Wall, b.Cells(func(cell int) bool { return !s.userLocked[cell] })...).Count()
	s.lockedBoxes = max(count.Boxes, count.Goals)
	s.onGoals = count.Placed
	if s.isLevel() {
		s.onGoals = s.frame.Count().Placed
	}
	if count.Players > 1 {
		return nil, fmt.Errorf("the cells to keep have %d players", count.Players)
	}
	return s, nil
}

// isLevel reports whether the board is a level to begin with, and not a sketch or an outline.
func (s *source) isLevel() bool { return s.change == request.Deepen || s.change == request.Vary }

// enclose fills the frame's border, and the space around the level, with wall.
func (s *source) enclose() error {
	b := s.board
	outside := s.findOutside()
	lockedOutside := b.Mark(b.Cells(func(cell int) bool { return outside[cell] && s.userLocked[cell] }))
	s.locked = slices.Clone(s.userLocked)
	for cell, t := range b.Tiles {
		decoration := t == sokoban.BoxOnGoal && s.userLocked[cell] && s.change != request.Complete
		if outside[cell] && t != sokoban.Floor && !decoration {
			return fmt.Errorf("the piece in %s is not walled in", where(b, cell))
		}
		outerWall := b.OnBorder(cell) || b.Touches(cell, lockedOutside)
		if outerWall || outside[cell] {
			s.frame.Tiles[cell] = sokoban.Wall
		}
		if outerWall || s.change == request.Furnish && s.frame.Tiles[cell] == sokoban.Wall {
			s.locked[cell] = true
		}
	}
	return nil
}

// findOutside marks what reaches the border. In a level, what the player cannot reach counts too, and its boxes get locked.
func (s *source) findOutside() []bool {
	b := s.board
	outside := b.FloodFromEdge(func(cell int) bool { return b.Open(cell) && b.Tiles[cell] != sokoban.Masked })
	if s.change == request.Furnish && len(b.Marked(outside)) == b.Count().Open { // the outline has a gap
		for cell := range outside {
			outside[cell] = outside[cell] && (b.OnBorder(cell) || !sheltered(b, cell))
		}
	}
	if s.isLevel() && b.Validate() == nil {
		for cell, inside := range b.Inside() {
			if t := b.Tiles[cell]; !inside && (t == sokoban.Floor || t == sokoban.BoxOnGoal) {
				outside[cell] = true
				s.userLocked[cell] = s.userLocked[cell] || t == sokoban.BoxOnGoal
			}
		}
	}
	return outside
}

// where names a cell for a message.
func where(b sokoban.Board, cell int) string {
	return fmt.Sprintf("row %d, column %d", cell/b.Width+1, cell%b.Width+1)
}

// sheltered reports whether a cell has a wall somewhere on at least three of its sides.
func sheltered(b sokoban.Board, cell int) bool {
	sides := 0
	for way := range sokoban.Direction(4) {
		at := cell
		for b.Open(at) {
			at = b.Neighbour(at, way)
		}
		if at >= 0 {
			sides++
		}
	}
	return sides >= 3
}

// boxes is how many a level from this source has unless the request says; 0 leaves it to the size.
func (s *source) boxes() int {
	count := s.frame.Count()
	n := max(count.Boxes, count.Goals)
	if s.change == request.Complete {
		return max(n, min(usualBoxes(s.board.Width, s.board.Height), n+count.Masked/6))
	}
	if n == 0 {
		return min(usualBoxes(s.board.Width, s.board.Height), max(1, count.Open/6))
	}
	return n
}

// sketch is the frame with every cell masked that may change.
func (s *source) sketch() sokoban.Board {
	return s.frame.With(sokoban.Masked, s.frame.Cells(func(cell int) bool { return !s.locked[cell] })...)
}

// room is the frame without the boxes and the player that may move.
func (s *source) room() sokoban.Board {
	b := s.frame.Clone()
	b.Lift(b.Cells(func(cell int) bool { return !s.locked[cell] })...)
	return b
}

// lay puts a room or a level from the frame on the source's board. It keeps the cells that
// are locked and the walls that the change promises, and adds only the walls that are needed.
func (s *source) lay(made sokoban.Board) sokoban.Board {
	b := made.Clone()
	mayGo := func(cell int) bool {
		promised := s.board.Tiles[cell] == sokoban.Wall && (s.userLocked[cell] || s.change == request.Furnish || s.change == request.Deepen)
		return !promised && made.Buried(cell)
	}
	space := made.FloodFromEdge(mayGo)
	for cell, t := range s.board.Tiles {
		wasSpace := t == sokoban.Floor && s.frame.Tiles[cell] == sokoban.Wall && made.Tiles[cell] == sokoban.Wall
		switch {
		case s.userLocked[cell]:
			b.Tiles[cell] = t
		case space[cell], s.change == request.Deepen && wasSpace && made.Buried(cell):
			b.Tiles[cell] = sokoban.Floor
		}
	}
	return b
}
