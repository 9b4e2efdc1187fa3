package maze

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
)

// drawing is a maze as it was typed or painted, in the benchmark's symbols. It may
// have a margin, and need not have its ends.
type drawing struct {
	width int
	cells []byte
}

func (d drawing) height() int { return len(d.cells) / d.width }

func (d drawing) row(y int) []byte { return d.cells[y*d.width:][:d.width] }

func (d drawing) count(symbol byte) int { return bytes.Count(d.cells, []byte{symbol}) }

// maze has −1 for an end that is not drawn. The answer is nil if no cell is marked.
func (d drawing) maze() (Maze, Answer) {
	m := Maze{Width: d.width, Height: d.height(), Walls: make([]bool, len(d.cells))}
	m.Start = bytes.IndexByte(d.cells, startSymbol)
	m.Goal = bytes.IndexByte(d.cells, goalSymbol)
	marks := make(Answer, len(d.cells))
	for cell, symbol := range d.cells {
		m.Walls[cell] = symbol == wallSymbol
		marks[cell] = symbol == pathSymbol
	}
	if d.count(pathSymbol) == 0 {
		return m, nil
	}
	return m, marks
}

// with replaces one symbol by another.
func (d drawing) with(old, symbol byte) drawing {
	return drawing{d.width, bytes.ReplaceAll(d.cells, []byte{old}, []byte{symbol})}
}

// rim lists the outermost cells, in reading order.
func (d drawing) rim() (cells []int) {
	for cell := range d.cells {
		col := cell % d.width
		if cell < d.width || cell >= len(d.cells)-d.width || col == 0 || col == d.width-1 {
			cells = append(cells, cell)
		}
	}
	return cells
}

// walled reports whether there is an outer wall, with at most a few gaps.
func (d drawing) walled() bool {
	rim := d.rim()
	gaps := slices.DeleteFunc(slices.Clone(rim), func(cell int) bool { return d.cells[cell] == wallSymbol })
	return min(d.width, d.height()) >= 3 && len(gaps) <= max(2, len(rim)/5)
}

// frame is the place of the outer wall, or else the whole drawing.
func (d drawing) frame() image.Rectangle {
	var drawn image.Rectangle
	for y := range d.height() {
		row := d.row(y)
		if end := len(bytes.TrimRight(row, " ")); end > 0 {
			drawn = drawn.Union(image.Rect(len(row)-len(bytes.TrimLeft(row, " ")), y, end, y+1))
		}
	}
	if drawn.Empty() || !d.crop(drawn).walled() {
		return image.Rect(0, 0, d.width, d.height())
	}
	return drawn
}

func (d drawing) crop(to image.Rectangle) drawing {
	inner := drawing{width: to.Dx()}
	for y := to.Min.Y; y < to.Max.Y; y++ {
		inner.cells = append(inner.cells, d.row(y)[to.Min.X:to.Max.X]...)
	}
	return inner
}

// inverted exchanges walls and open cells, and reports whether that is evidently what
// was meant: it gives an outer wall, around passages that are all joined.
func (d drawing) inverted() (drawing, bool) {
	const spare = 0
	other := d.with(wallSymbol, spare).with(openSymbol, wallSymbol).with(spare, openSymbol)
	m, _ := other.maze()
	if !other.walled() || len(m.regions()) != 1 {
		return d, false
	}
	return other, true
}

// gaps lists the first cell of each opening in the rim that holds no end.
func (d drawing) gaps() (gaps []int) {
	m, _ := d.maze()
	m.Walls = slices.Repeat([]bool{true}, len(d.cells))
	for _, cell := range d.rim() {
		m.Walls[cell] = d.cells[cell] == wallSymbol
	}
	for _, opening := range m.regions() {
		if !slices.ContainsFunc(opening, m.IsEnd) {
			gaps = append(gaps, opening[0])
		}
	}
	return gaps
}

// placeEnds puts ends that are not drawn in the gaps of the outer wall, if there are just
// enough. With no end drawn and anywhere set, it otherwise puts both far apart.
func (d drawing) placeEnds(anywhere bool) (e Entry, err error) {
	e.Maze, e.Answer = d.maze()
	starts := d.count(startSymbol)
	goals := d.count(goalSymbol)
	missing := 2 - starts - goals
	switch gaps := d.gaps(); {
	case starts > 1 || goals > 1:
	case missing == 0:
		return e, nil
	case len(gaps) == missing && d.walled():
		if starts == 0 {
			e.Start = gaps[0]
		}
		if goals == 0 {
			e.Goal = gaps[missing-1]
		}
		e.note("the gaps in the outer wall stand for the ends that are not marked: " + e.ends())
		return e, nil
	case missing == 2 && anywhere:
		return e, e.chooseEnds()
	}
	return e, endsError(starts, goals)
}

func endsError(starts, goals int) error {
	return fmt.Errorf("a maze needs one start S and one goal G, and this has %d and %d", starts, goals)
}

// chooseEnds puts the ends far apart in the largest open region, and says where.
func (e *Entry) chooseEnds() error {
	var largest []int
	for _, region := range e.regions() {
		if len(region) > len(largest) {
			largest = region
		}
	}
	if len(largest) < 2 {
		return errors.New("the maze has no two open cells side by side")
	}
	one := largest[len(largest)-1]
	var s search
	s.run(e.Maze, one)
	other := s.order[len(s.order)-1]
	e.Start = min(one, other)
	e.Goal = max(one, other)
	e.note("no start or goal is marked, so they were put far apart: " + e.ends())
	return nil
}

func (m Maze) ends() string {
	return fmt.Sprintf("the start is at row %d, column %d and the goal at row %d, column %d",
		m.Start/m.Width+1, m.Start%m.Width+1, m.Goal/m.Width+1, m.Goal%m.Width+1)
}

// keepInside walls up the blank around a maze whose outline is no rectangle, where
// that would be a short cut between two ends that are also joined inside.
func (e *Entry) keepInside(rim []int) {
	outside := e.Maze
	outside.Walls = slices.Clone(e.Walls)
	outside.Walls[e.Start] = true
	outside.Walls[e.Goal] = true
	var s search
	s.run(outside, slices.DeleteFunc(rim, func(cell int) bool { return outside.Walls[cell] })...)
	inside := e.Maze
	inside.Walls = slices.Clone(e.Walls)
	for _, cell := range s.order {
		inside.Walls[cell] = true
	}
	if inside.Length() > e.Length() {
		e.Maze = inside
		e.note("the blank around the outer wall is outside the maze, and was filled with wall")
	}
}
