package play

import (
	"context"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// WalkTo returns a shortest way to a cell that pushes nothing.
func (g *Game) WalkTo(cell int) (moves string, ok bool) { return g.board.Walk(g.board.Player(), cell) }

// PushTo returns the moves that take one box to a cell with the fewest pushes,
// and leave the other boxes where they are.
func (g *Game) PushTo(box, cell int) (moves string, ok bool) {
	if !g.board.Tiles[box].HasBox() || !g.board.Free(cell) {
		return "", false
	}
	// This is a level of one box, in which the others are walls.
	b := g.board.With(sokoban.Wall, g.board.Where(sokoban.Tile.HasBox)...).With(sokoban.Box, box).WithGoals(cell)
	r := solver.Solve(context.Background(), b, solver.Budget{})
	return r.Solution, r.Status == solver.Solved
}

// Trail lists the cells that legal moves push boxes onto.
func (g *Game) Trail(moves string) (cells []int) {
	for _, p := range g.board.Pushes(moves) {
		cells = append(cells, p.To)
	}
	return cells
}
