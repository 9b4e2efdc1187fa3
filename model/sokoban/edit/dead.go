package edit

import "unmask/model/sokoban"

// DeadSquares marks the floor from which a box could reach no goal, even if it
// were alone and the player could get behind it for every push. It takes an
// unfinished level too, and marks nothing until there is a goal.
func DeadSquares(b sokoban.Board) []bool {
	open := func(cell int) bool { return cell >= 0 && b.Tiles[cell] != sokoban.Wall }
	mayBeGoal := func(t sokoban.Tile) bool { return t.HasGoal() || t == sokoban.Masked }
	live := b.Where(mayBeGoal)
	dead := make([]bool, len(b.Tiles))
	for cell, t := range b.Tiles {
		dead[cell] = len(live) > 0 && open(cell) && !mayBeGoal(t)
	}
	// Pull a box away from the goals in every way.
	for i := 0; i < len(live); i++ {
		for d := range sokoban.Direction(4) {
			if box := b.Neighbour(live[i], d); open(box) && dead[box] && open(b.Neighbour(box, d)) {
				dead[box] = false
				live = append(live, box)
			}
		}
	}
	return dead
}
