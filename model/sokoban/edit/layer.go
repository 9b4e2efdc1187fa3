package edit

import (
	"image"
	"slices"

	"unmask/model/sokoban"
)

// hole is a cell of a layer through which the board below shows. A layer is a
// board that is laid over another: the locked tiles, or a selection that floats.
const hole = sokoban.Masked + 1

func solid(t sokoban.Tile) bool { return t != hole }

// filled is a board of one tile, the size of b.
func filled(b sokoban.Board, t sokoban.Tile) sokoban.Board {
	b.Tiles = slices.Repeat([]sokoban.Tile{t}, len(b.Tiles))
	return b
}

// overlay is b under a layer whose top left corner is at a point.
func overlay(b, layer sokoban.Board, corner image.Point) sokoban.Board {
	out := layer.Crop(b.Rect().Sub(corner), hole)
	for cell, t := range out.Tiles {
		if t == hole {
			out.Tiles[cell] = b.Tiles[cell]
		}
	}
	return out
}

// contents is the rectangle, with a margin of one cell, of all but walls and the space around them.
func contents(b sokoban.Board) image.Rectangle {
	outside := b.Outside()
	cells := b.Cells(func(cell int) bool {
		return b.Tiles[cell] != sokoban.Wall && (b.Tiles[cell] != sokoban.Floor || !outside[cell])
	})
	if len(cells) == 0 {
		return b.Rect()
	}
	return b.Bounds(cells...).Inset(-1)
}
