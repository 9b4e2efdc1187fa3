package sokoban

import (
	"image"
	"math"
)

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

// Mark has a mark for each cell of the board, which is set for some.
func (b Board) Mark(cells []int) []bool {
	marked := make([]bool, len(b.Tiles))
	for _, cell := range cells {
		marked[cell] = true
	}
	return marked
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

// Nearest is the distance in rows and columns, through any walls, from a cell to the nearest of some others.
func (b Board) Nearest(cell int, others []int) int {
	least := math.MaxInt
	from := b.Point(cell)
	for _, other := range others {
		d := b.Point(other).Sub(from)
		least = min(least, max(d.X, -d.X)+max(d.Y, -d.Y))
	}
	return least
}

// Crop returns a copy of a part of the board. The part may reach beyond the
// board, where it holds fill.
func (b Board) Crop(part image.Rectangle, fill Tile) Board {
	out := Board{part.Dx(), part.Dy(), make([]Tile, part.Dx()*part.Dy())}
	for cell := range out.Tiles {
		out.Tiles[cell] = fill
		if p := out.Point(cell).Add(part.Min); p.In(b.Rect()) {
			out.Tiles[cell] = b.Tiles[b.Cell(p)]
		}
	}
	return out
}

// Centred is the middle of the board at another size, with wall in any cells that it gains.
func (b Board) Centred(width, height int) Board {
	return b.Crop(image.Rect(0, 0, width, height).Add(image.Pt(b.Width-width, b.Height-height).Div(2)), Wall)
}

// Around is a cell and its eight neighbours.
func (b Board) Around(cell int) Board { return b.Crop(b.Bounds(cell).Inset(-1), Wall) }

// Buried reports whether a cell is a wall that touches only walls, even at its corners.
func (b Board) Buried(cell int) bool { return b.Around(cell).Count().Open == 0 }

// Touches reports whether a neighbour of cell is marked.
func (b Board) Touches(cell int, marked []bool) bool {
	for d := range Direction(4) {
		if next := b.Neighbour(cell, d); next >= 0 && marked[next] {
			return true
		}
	}
	return false
}
