package tidy

import (
	"slices"

	"unmask/model/sokoban"
)

// Walls returns b without the outer walls that touch no floor, not even by a
// corner, and without an empty margin. Every move is as legal as it was.
func Walls(b sokoban.Board) sokoban.Board { return cropMargin(dropWalls(b)) }

// dropWalls turns needless outer walls into the floor around the level. Walls
// in the midst of the level stay, since a hole would look like floor.
func dropWalls(b sokoban.Board) sokoban.Board {
	outside := b.Marked(b.Outside())
	isPiece := func(cell int) bool { return b.Tiles[cell] == sokoban.Box || b.Tiles[cell] == sokoban.Goal }
	if !b.Enclosed() || slices.ContainsFunc(outside, isPiece) { // as text, a row could start with that piece
		return b
	}
	outer := b.FloodFromEdge(b.With(sokoban.Wall, outside...).Buried)
	return b.With(sokoban.Floor, b.Cells(func(cell int) bool { return outer[cell] && b.Tiles[cell] == sokoban.Wall })...)
}

// cropMargin cuts off the rows and columns that hold only floor outside the level.
func cropMargin(b sokoban.Board) sokoban.Board {
	outside := b.Outside()
	r := b.Bounds(b.Cells(func(cell int) bool { return !outside[cell] || b.Tiles[cell] != sokoban.Floor })...)
	if r.Empty() {
		return b
	}
	return b.Crop(r, sokoban.Floor)
}
