// Package edit is a level being edited: by hand, and by a model around locked cells.
package edit

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/undo"
)

// MinSide is the least width or height that Resize gives a board.
const MinSide = 3

// state is what undo restores. Its slices never change.
type state struct {
	board  sokoban.Board
	locks  sokoban.Board // a layer of the tiles that are locked
	about  level.Level   // title, games and origin, for the board they came with
	kept   sokoban.Board // the board as it was loaded or last kept
	source int
	whole  int // the boxes that the level had before any cell was erased

	selection selection
}

// Editor holds a level and its history. As a zero value it has neither.
type Editor struct {
	Mirror []sokoban.Symmetry // the copies that the strokes to come add

	state
	history undo.History[state]
	stroke  *stroke // nil between strokes
	adopted bool    // the last change was Adopt
}

// Load changes to another level. source is the caller's note of where it came from.
func (e *Editor) Load(l level.Level, source int) {
	e.change(state{board: l.Board, locks: filled(l.Board, hole), about: l, kept: l.Board, source: source})
}

// Restore continues work that was never kept.
func (e *Editor) Restore(l level.Level, locked []int) {
	e.Load(l, 0)
	e.kept = sokoban.Board{}
	for _, cell := range locked {
		if e.Has(cell) {
			e.paint(cell, Lock, false)
		}
	}
}

// Board is the present board. The caller must not change it.
func (e *Editor) Board() sokoban.Board { return e.board }

// Loaded reports whether there is a level yet.
func (e *Editor) Loaded() bool { return e.board.Tiles != nil }

// Has reports whether a cell is on the board.
func (e *Editor) Has(cell int) bool { return 0 <= cell && cell < len(e.board.Tiles) }

// Level is the present board with what is still true of the level it came from.
func (e *Editor) Level() level.Level { return e.about.WithBoard(e.board) }

// Source is what Load or MarkKept was last given.
func (e *Editor) Source() int { return e.source }

// Changed reports whether the board differs from the one loaded or last kept.
func (e *Editor) Changed() bool { return !e.board.Equal(e.kept) }

// MarkKept notes that the level is safe elsewhere, as l.
func (e *Editor) MarkKept(l level.Level, source int) {
	e.about = l
	e.kept = l.Board
	e.source = source
}

// Locked lists the locked cells.
func (e *Editor) Locked() []int { return e.locks.Where(solid) }

// change makes a step of undo, and ends any stroke and selection.
func (e *Editor) change(next state) {
	if e.Loaded() {
		e.history.Record(e.state, math.MaxInt)
	}
	e.state = next
	e.Deselect()
	e.End()
	e.adopted = false
}

// Undo takes back the last change, and reports whether there was one.
func (e *Editor) Undo() bool { return e.travel(e.history.Undo) }

// Redo makes the last undone change again.
func (e *Editor) Redo() bool { return e.travel(e.history.Redo) }

func (e *Editor) travel(move func(*state) bool) bool {
	left := e.state
	if !move(&e.state) {
		return false
	}
	if left.source == e.source && e.source != 0 {
		e.kept = left.kept // keeping is not undone here
	}
	e.End()
	e.adopted = false
	return true
}

// LockOnly locks exactly the cells that hold one of some tiles, of which none is Masked.
func (e *Editor) LockOnly(tiles ...sokoban.Tile) {
	next := e.state
	next.locks = e.board.With(hole, e.board.Where(func(t sokoban.Tile) bool { return !slices.Contains(tiles, t) })...)
	if !next.locks.Equal(e.locks) {
		e.change(next)
	}
}

// Transform turns or flips the selection about its centre, or else the whole level, locks and all.
func (e *Editor) Transform(s sokoban.Symmetry) {
	if e.partSelected() {
		e.rearrange(e.transformed(s))
		return
	}
	next := e.state
	next.about = e.Level().Transform(s)
	next.board = next.about.Board
	next.locks = e.locks.Transform(s)
	e.change(next)
}

// reframe crops or widens the board. New cells are wall.
func (e *Editor) reframe(r image.Rectangle) error {
	next := e.state
	next.board = e.board.Crop(r, sokoban.Wall)
	next.locks = e.locks.Crop(r, hole)
	if !e.locks.Bounds(e.Locked()...).In(r) {
		return errors.New("that would cut off a locked cell")
	}
	if !next.board.Equal(e.board) {
		e.change(next)
	}
	return nil
}

// Resize adds or removes columns on the right and rows at the bottom.
func (e *Editor) Resize(width, height int) error {
	if min(width, height) < MinSide || max(width, height) > sokoban.MaxSide {
		return fmt.Errorf("each side of a board has to be %d to %d", MinSide, sokoban.MaxSide)
	}
	return e.reframe(image.Rect(0, 0, width, height))
}

// offsets is one step in each direction.
var offsets = [4]image.Point{sokoban.Left: {X: -1}, sokoban.Up: {Y: -1}, sokoban.Right: {X: 1}, sokoban.Down: {Y: 1}}

// Shift moves the selection by one cell, as far as the board's edge, and leaves floor behind.
// Without one it moves everything. Where that would lose more than wall, the board grows instead.
func (e *Editor) Shift(d sokoban.Direction) error {
	if e.partSelected() {
		e.rearrange(e.moved(offsets[d]))
		return nil
	}
	frame := e.board.Rect().Sub(offsets[d])
	if !contents(e.board).In(frame) {
		frame = frame.Union(e.board.Rect())
	}
	if max(frame.Dx(), frame.Dy()) > sokoban.MaxSide {
		return fmt.Errorf("a board is at most %d cells a side", sokoban.MaxSide)
	}
	return e.reframe(frame)
}

// Trim cuts the board down to one wall around what it holds.
func (e *Editor) Trim() error { return e.reframe(contents(e.board).Intersect(e.board.Rect())) }

// MakeFloor turns cells into floor, unless they are locked.
func (e *Editor) MakeFloor(cells ...int) {
	next := e.state
	next.board = overlay(e.board.With(sokoban.Floor, cells...), e.locks, image.Point{})
	e.change(next)
}

// Adopt takes a model's suggestion, and reports whether it agrees with the locks.
// Suggestions adopted one after another undo together.
func (e *Editor) Adopt(suggestion level.Level) bool {
	b := suggestion.Board
	if !e.locks.Bounds(e.Locked()...).In(b.Rect()) || !overlay(b, e.locks, image.Point{}).Equal(b) {
		return false
	}
	if !e.adopted {
		e.change(e.state)
	}
	e.adopted = true
	e.board = b
	e.locks = e.locks.Crop(b.Rect(), hole)
	e.about = e.about.WithBoard(b)
	e.about.Games = suggestion.Games
	e.about.Origin = suggestion.Origin
	return true
}
