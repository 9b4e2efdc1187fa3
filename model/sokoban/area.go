package sokoban

import (
	"image"
	"slices"
)

// Flood marks the cells in from, and the open cells that connect to them.
func (b Board) Flood(from []int, open func(cell int) bool) []bool {
	marked := make([]bool, len(b.Tiles))
	for _, cell := range from {
		marked[cell] = true
	}
	queue := append(make([]int, 0, 128), from...)
	for i := 0; i < len(queue); i++ {
		for d := range Direction(4) {
			if next := b.Neighbour(queue[i], d); next >= 0 && !marked[next] && open(next) {
				marked[next] = true
				queue = append(queue, next)
			}
		}
	}
	return marked
}

// Groups lists the cells that pass a test, in groups that touch side to side.
func (b Board) Groups(test func(cell int) bool) (groups [][]int) {
	for rest := b.Cells(test); len(rest) > 0; {
		joined := b.Flood(rest[:1], test)
		groups = append(groups, b.Marked(joined))
		rest = slices.DeleteFunc(rest, func(cell int) bool { return joined[cell] })
	}
	return groups
}

// Cells lists the cells that pass the test.
func (b Board) Cells(test func(cell int) bool) (cells []int) {
	for cell := range b.Tiles {
		if test(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Where lists the cells whose tiles pass a test, such as Tile.HasBox.
func (b Board) Where(test func(Tile) bool) []int {
	return b.Cells(func(cell int) bool { return test(b.Tiles[cell]) })
}

// Marked lists the cells that are marked.
func (b Board) Marked(marked []bool) []int {
	return b.Cells(func(cell int) bool { return marked[cell] })
}

// Point is a cell's place, with x for the column.
func (b Board) Point(cell int) image.Point { return image.Pt(cell%b.Width, cell/b.Width) }

// Cell is the cell at a point of the board.
func (b Board) Cell(p image.Point) int { return p.Y*b.Width + p.X }

// Rect is the rectangle of all cells.
func (b Board) Rect() image.Rectangle { return image.Rect(0, 0, b.Width, b.Height) }

// Bounds is the smallest rectangle that holds some cells.
func (b Board) Bounds(cells ...int) (r image.Rectangle) {
	for _, cell := range cells {
		p := b.Point(cell)
		r = r.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return r
}

// Inside marks the cells that the player could reach if there were no boxes.
func (b Board) Inside() []bool { return b.Flood(b.Where(Tile.HasPlayer), b.notWall) }

// Outside marks the cells around a level: those that connect to the edge of the
// board and not to the player.
func (b Board) Outside() []bool {
	inside := b.Inside()
	edge := b.Cells(func(cell int) bool { return b.notWall(cell) && !inside[cell] && b.OnBorder(cell) })
	return b.Flood(edge, b.notWall)
}

// Enclosed reports whether walls keep the player from the edge of the board.
func (b Board) Enclosed() bool {
	for cell, inside := range b.Inside() {
		if inside && b.OnBorder(cell) {
			return false
		}
	}
	return true
}

func (b Board) notWall(cell int) bool { return b.Tiles[cell] != Wall }

// Crop returns a copy of a part of the board. The part may reach beyond the
// board, where it holds fill.
func (b Board) Crop(top, left, width, height int, fill Tile) Board {
	out := Board{width, height, make([]Tile, width*height)}
	for cell := range out.Tiles {
		row, col := top+cell/width, left+cell%width
		out.Tiles[cell] = fill
		if 0 <= row && row < b.Height && 0 <= col && col < b.Width {
			out.Tiles[cell] = b.Tiles[row*b.Width+col]
		}
	}
	return out
}

// Compact returns the same puzzle on the smallest board that has a border of
// wall. Empty floor and boxes on goals that the player can never reach become wall.
func (b Board) Compact() Board {
	b = b.Clone()
	var r image.Rectangle
	for cell, inside := range b.Inside() {
		if t := b.Tiles[cell]; !inside && (t == Wall || t == Floor || t == BoxOnGoal) {
			b.Tiles[cell] = Wall
		} else {
			r = r.Union(b.Bounds(cell))
		}
	}
	return b.Crop(r.Min.Y-1, r.Min.X-1, r.Dx()+2, r.Dy()+2, Wall)
}

// Touches reports whether a neighbour of cell is marked.
func (b Board) Touches(cell int, marked []bool) bool {
	for d := range Direction(4) {
		if next := b.Neighbour(cell, d); next >= 0 && marked[next] {
			return true
		}
	}
	return false
}
