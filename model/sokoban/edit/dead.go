package edit

import "unmask/model/sokoban"

// DeadSquares marks the floor from which a box could reach no goal, even if it
// were alone and the player could get behind it for every push. It takes an
// unfinished level too, and marks nothing until there is a goal.
func DeadSquares(b sokoban.Board) []bool {
	goals := b.Where(func(t sokoban.Tile) bool { return t.HasGoal() || t == sokoban.Masked })
	live := b.Live(goals...)
	return b.Mark(b.Cells(func(cell int) bool { return len(goals) > 0 && b.Open(cell) && !live[cell] }))
}
