package tidy

import (
	"unmask/model/sokoban"
)

// Walls returns b without the outer walls that touch no floor, not even by a
// corner, and without an empty margin. Every move is as legal as it was.
func Walls(b sokoban.Board) sokoban.Board { return cropMargin(dropWalls(b)) }

// dropWalls turns needless outer walls into the floor around the level. Walls
// in the midst of the level stay, since a hole would look like floor.
func dropWalls(b sokoban.Board) sokoban.Board {
	if !b.Enclosed() {
		return b
	}
	needed := make([]bool, len(b.Tiles))
	for cell, outside := range b.Outside() {
		t := b.Tiles[cell]
		if outside && (t == sokoban.Box || t == sokoban.Goal) {
			return b // as text, a row could then start with one
		}
		if outside || t == sokoban.Wall {
			continue
		}
		for i := range 9 {
			needed[cell+(i/3-1)*b.Width+i%3-1] = true
		}
	}
	needless := func(cell int) bool { return !needed[cell] }
	edge := b.Cells(func(cell int) bool { return b.OnBorder(cell) && needless(cell) })
	outer := b.Flood(edge, needless)
	return b.With(sokoban.Floor, b.Cells(func(cell int) bool { return outer[cell] && b.Tiles[cell] == sokoban.Wall })...)
}

// cropMargin cuts off the rows and columns that hold only floor outside the level.
func cropMargin(b sokoban.Board) sokoban.Board {
	outside := b.Outside()
	r := b.Bounds(b.Cells(func(cell int) bool { return !outside[cell] || b.Tiles[cell] != sokoban.Floor })...)
	if r.Empty() {
		return b
	}
	return b.Crop(r.Min.Y, r.Min.X, r.Dx(), r.Dy(), sokoban.Floor)
}
