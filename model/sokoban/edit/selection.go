package edit

import (
	"image"
	"strings"

	"unmask/model/sokoban"
)

// selection is a rectangle of cells. Once it has been moved, turned or pasted it
// floats: what it covers is remembered, and comes back if it moves on.
type selection struct {
	area        image.Rectangle
	part, under sokoban.Board // empty until it floats
}

// Selection is the selected cells, with x for the column. It may be empty.
func (e *Editor) Selection() image.Rectangle { return e.selection.area }

// Selected reports whether a cell is in the selection.
func (e *Editor) Selected(cell int) bool { return e.board.Point(cell).In(e.selection.area) }

// Select selects the rectangle that has two cells at its corners.
func (e *Editor) Select(from, to int) {
	e.selection = selection{area: e.board.Bounds(from, to)}
	e.adopted = false
}

// Corners gives the selection's corners that are farthest from a cell and nearest
// to it. With no selection, both are that cell.
func (e *Editor) Corners(cell int) (far, near int) {
	r := e.selection.area
	if r.Empty() {
		return cell, cell
	}
	p := e.board.Point(cell)
	from, to := r.Min, r.Max.Sub(image.Pt(1, 1))
	if 2*p.X < from.X+to.X {
		from.X, to.X = to.X, from.X
	}
	if 2*p.Y < from.Y+to.Y {
		from.Y, to.Y = to.Y, from.Y
	}
	return e.board.Cell(from), e.board.Cell(to)
}

// Deselect leaves what was selected where it is.
func (e *Editor) Deselect() { e.selection = selection{} }

// Copy is the selection as rows of text, with - for floor, which no program trims.
func (e *Editor) Copy() string { return strings.ReplaceAll(e.selected().String(), " ", "-") }

// Duplicate makes the next move of the selection leave a copy behind.
func (e *Editor) Duplicate() {
	e.selection.part = e.selected()
	e.selection.under = e.board
}

// Paste lays a part over the level with its top left corner at a cell, or as near as it fits, and selects it.
func (e *Editor) Paste(part sokoban.Board, cell int) {
	e.rearrange(e.placed(part, e.board, e.board.Point(cell)))
}

// Delete turns the selection into floor, or takes a floating one off what it covers.
func (e *Editor) Delete() {
	_, under := e.lifted()
	e.rearrange(e.placed(sokoban.Board{}, under, image.Point{}))
}

// rearrange goes to a state and keeps its selection. That is a step of undo only if a tile changes.
func (e *Editor) rearrange(next state) {
	if !next.board.Equal(e.board) {
		e.change(next)
	}
	e.selection = next.selection
}

// partSelected reports whether some of the board is selected, and not all.
func (s state) partSelected() bool {
	return !s.selection.area.Empty() && s.selection.area != s.board.Rect()
}

func (s state) selected() sokoban.Board { return s.board.Crop(s.selection.area, sokoban.Wall) }

// lifted parts the selection from the rest of the board. Locked tiles stay behind.
func (s state) lifted() (part, under sokoban.Board) {
	if s.selection.under.Tiles != nil {
		return s.selection.part, s.selection.under
	}
	area := s.selection.area
	part = s.selected().With(hole, s.locks.Crop(area, hole).Where(solid)...)
	under = overlay(s.board, filled(part, sokoban.Floor), area.Min)
	return part, under
}

func (s state) moved(by image.Point) state {
	part, under := s.lifted()
	return s.placed(part, under, s.selection.area.Min.Add(by))
}

func (s state) transformed(by sokoban.Symmetry) state {
	part, under := s.lifted()
	turned := part.Transform(by)
	return s.placed(turned, under, s.selection.area.Min.Add(part.Rect().Max.Sub(turned.Rect().Max).Div(2)))
}

// placed is the state in which part floats over under. The part slides to stay on
// the board, which grows only for a part that is larger. Locked cells show through.
func (s state) placed(part, under sokoban.Board, corner image.Point) state {
	frame := under.Rect().Union(part.Rect())
	corner.X = max(0, min(corner.X, frame.Dx()-part.Width))
	corner.Y = max(0, min(corner.Y, frame.Dy()-part.Height))
	s.selection = selection{part.Rect().Add(corner), part, under}
	s.locks = s.locks.Crop(frame, hole)
	layer := part.Crop(frame.Sub(corner), hole).With(hole, s.locks.Where(solid)...)
	s.board = overlay(overlay(under.Crop(frame, sokoban.Wall), s.locks, image.Point{}), layer, image.Point{})
	if brought := layer.Where(sokoban.Tile.HasPlayer); s.board.Count().Players > len(brought) { // the level has its own
		s.board.Lift(brought...)
	}
	return s
}
