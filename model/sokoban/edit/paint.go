package edit

import "unmask/model/sokoban"

// Tool is what a stroke puts down.
type Tool int

// The tools. Erase leaves a cell for the model to fill.
const (
	Wall Tool = iota
	Floor
	Box
	Goal
	Player
	Erase
	Lock
	Select
)

// Mirrors are the ways to repeat each stroke about the middle of the board.
var Mirrors = []struct {
	Name   string
	Copies []sokoban.Symmetry
}{
	{"Off", nil},
	{"Left and right", []sokoban.Symmetry{sokoban.FlipHorizontal}},
	{"Top and bottom", []sokoban.Symmetry{sokoban.FlipVertical}},
	{"Four ways", []sokoban.Symmetry{sokoban.FlipHorizontal, sokoban.FlipVertical, sokoban.RotateHalf}},
	{"Half turn", []sokoban.Symmetry{sokoban.RotateHalf}},
}

// stroke is a drag in progress. It is one step of undo.
type stroke struct {
	tool      Tool
	lifting   bool // the stroke takes the tool's thing away
	moving    bool // the stroke drags the selection
	rectangle bool
	anchor    int
	before    state
	recorded  bool
}

// Begin starts a stroke. One that starts on what its tool puts down takes it away
// instead. A rectangle spans from this cell to the last that Extend was given.
// With Select, a stroke that starts in the selection moves it, and any other selects.
func (e *Editor) Begin(tool Tool, cell int, rectangle bool) {
	moving := tool == Select && e.Selected(cell)
	if !moving {
		e.Deselect()
	}
	t := e.board.Tiles[cell]
	has := map[Tool]bool{Wall: t == sokoban.Wall, Box: t.HasBox(), Goal: t.HasGoal(), Lock: solid(e.locks.Tiles[cell])}
	e.stroke = &stroke{
		tool: tool, moving: moving, anchor: cell, before: e.state,
		lifting:   has[tool] && (!rectangle || tool == Lock), // a rectangle of wall usually starts on a wall
		rectangle: rectangle && tool != Player,
	}
	e.Extend(cell)
}

// Extend continues the stroke to a cell. Locked cells stay as they are.
func (e *Editor) Extend(cell int) {
	s := e.stroke
	var next state
	switch {
	case s == nil || !e.Has(cell):
		return
	case s.moving:
		next = s.before.moved(e.board.Point(cell).Sub(e.board.Point(s.anchor)))
	case s.tool == Select:
		e.Select(s.anchor, cell)
		return
	default:
		next = e.painted(cell)
	}
	if !s.recorded && (!next.board.Equal(e.board) || !next.locks.Equal(e.locks)) {
		e.change(next)
		s.recorded = true
	}
	e.state = next
	e.stroke = s
}

// End ends the stroke.
func (e *Editor) End() { e.stroke = nil }

// Targets lists the cells that a tool paints when it is put on one.
func (e *Editor) Targets(tool Tool, cell int) []int {
	cells := []int{cell}
	for _, s := range e.Mirror {
		if tool != Player && tool != Select {
			cells = append(cells, s.Cell(e.board, cell))
		}
	}
	return cells
}

// painted is the state once the stroke has reached a cell.
func (e *Editor) painted(cell int) state {
	s := e.stroke
	next := e.state
	cells := []int{cell}
	if s.rectangle || s.tool == Player {
		next = s.before
	}
	if area := e.board.Bounds(s.anchor, cell); s.rectangle {
		cells = e.board.Cells(func(cell int) bool { return e.board.Point(cell).In(area) })
	}
	next.board = next.board.Clone()
	next.locks = next.locks.Clone()
	if count := s.before.board.Count(); s.tool == Erase && count.Masked == 0 {
		next.whole = count.Boxes
	}
	for _, cell := range cells {
		for _, target := range e.Targets(s.tool, cell) {
			next.paint(target, s.tool, s.lifting)
		}
	}
	return next
}

// paint changes one cell of a state that nothing else holds yet.
func (s *state) paint(cell int, tool Tool, lifting bool) {
	tiles, locks := s.board.Tiles, s.locks.Tiles
	switch t := tiles[cell]; {
	case tool == Lock && (lifting || t == sokoban.Masked):
		locks[cell] = hole
	case tool == Lock:
		locks[cell] = t
	case solid(locks[cell]):
	case tool == Erase:
		tiles[cell] = sokoban.Masked
	case tool == Floor, tool == Wall && lifting && t == sokoban.Wall:
		tiles[cell] = sokoban.Floor
	case tool == Box && lifting && t.HasBox():
		tiles[cell] = t.Ground()
	case tool == Goal && lifting && t.HasGoal():
		tiles[cell] = t.On(sokoban.Floor)
	case lifting:
	case tool == Wall:
		tiles[cell] = sokoban.Wall
	case tool == Box:
		tiles[cell] = t.With(sokoban.Box)
	case tool == Goal:
		tiles[cell] = t.On(sokoban.Goal)
	case tool == Player && s.locks.Player() < 0:
		s.board.Lift(s.board.Where(sokoban.Tile.HasPlayer)...)
		tiles[cell] = t.With(sokoban.Player)
	}
}
