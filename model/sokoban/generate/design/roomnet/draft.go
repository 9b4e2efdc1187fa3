package roomnet

import (
	"math/rand/v2"
	"slices"

	"unmask/model/sokoban"
)

// strayRedraws is how often a draft's stray floor is drawn again.
const strayRedraws = 3

// Draft is Draw for a whole sketch. Where the floor comes out in several pieces, it draws the
// smaller ones and their surroundings again. It reports whether the result passes Join.
func (d *Drafter) Draft(sketch sokoban.Board, condition Condition, how Sampling, rng *rand.Rand) (room sokoban.Board, reveals []Reveal, whole bool) {
	room = sketch.Clone()
	free := func(cell int) bool { return sketch.Tiles[cell] == sokoban.Masked }
	cells := sketch.Count().Masked
	for round := 0; ; round++ {
		hidden := room.Count().Masked
		part := how
		part.Steps = max(2, how.Steps*hidden/max(1, cells))
		more := d.Draw(room, condition, part, rng)
		if n := len(reveals); n > 0 {
			for i := range more {
				more[i].Step += reveals[n-1].Step + 1
			}
		}
		reveals = append(reveals, more...)
		strays := strays(room)
		if d.Err != nil || round == strayRedraws || condition.KeepWalls || !slices.Contains(strays, true) {
			return room, reveals, d.Err == nil && Join(room, condition, free)
		}
		again := room.Cells(func(cell int) bool { return free(cell) && (strays[cell] || room.Touches(cell, strays)) })
		condition.Paint(room, sokoban.Masked, again...)
	}
}

// strays marks the floor that is not in the room's main piece: the one with the most goals and pieces, or else the largest.
func strays(room sokoban.Board) []bool {
	worth := func(piece []int) int {
		furnished := slices.DeleteFunc(slices.Clone(piece), func(cell int) bool { return room.Tiles[cell] == sokoban.Floor })
		return len(furnished)*len(room.Tiles) + len(piece) - len(furnished)
	}
	pieces := room.Groups(room.Open)
	slices.SortStableFunc(pieces, func(a, b []int) int { return worth(b) - worth(a) })
	return room.Mark(slices.Concat(pieces[min(1, len(pieces)):]...))
}

// Join makes wall of empty floor that is cut off from the rest, where it is free to change.
// It reports whether the room then has all its goals and pieces in one piece of floor, and a goal for each box.
func Join(room sokoban.Board, condition Condition, free func(cell int) bool) bool {
	for cell, stray := range strays(room) {
		switch {
		case !stray:
		case room.Tiles[cell] != sokoban.Floor:
			return false
		case free(cell) && !condition.KeepWalls:
			room.Tiles[cell] = sokoban.Wall
		}
	}
	return room.Count().Goals == condition.Boxes
}

// Blank is a board whose border is wall, and whose other cells are masked.
func Blank(width, height int) sokoban.Board {
	b := sokoban.NewBoard(width, height)
	return b.With(sokoban.Masked, inner(b)...)
}

// Paint puts a tile on some cells of a room, and on their mirror images.
func (c Condition) Paint(room sokoban.Board, t sokoban.Tile, cells ...int) {
	for _, cell := range cells {
		for _, image := range c.Transform.Orbit(room, cell) {
			room.Tiles[image] = t
		}
	}
}
