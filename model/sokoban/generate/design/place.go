package design

import (
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/pull"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/solver"
)

const (
	// What a box's cell is worth to the beam, beside the log of the model's odds.
	farWorth   = 1.0 // for the root of its distance from the goals
	onGoalCost = 2.0
	sameWorth  = 3.0 // if the level to vary has a box there

	// guesses is the most starts that the solver is given for one room.
	guesses = 12
)

// pullBoxes finds a start for a large room by playing it backwards. The solution is empty if there is none.
func (l *large) pullBoxes(room sokoban.Board) (sokoban.Board, string) {
	odds := l.drafter.Start(room, l.condition)
	r := pull.NewRoom(room)
	b, solution := r.Start(l.ctx, l.criteria(r.Distance, odds.Box), l.rand)
	if solution == "" {
		return b, ""
	}
	return l.placePlayer(b, solution, odds.Player)
}

// guessBoxes has the model place the pieces that a room lacks, until the solver can solve it. The solver gets longer with each room.
func (l *large) guessBoxes(room sokoban.Board) (sokoban.Board, string) {
	positions := judgePositions * (2 + l.evaluations/4)
	for i := 0; i < guesses && positions > 0 && l.err() == nil; i++ {
		b := l.placePieces(room)
		if b.Tiles == nil {
			break
		}
		r := solver.SolveAny(l.ctx, b, solver.Budget{Nodes: positions})
		if r.Status == solver.Solved {
			return b, r.Solution
		}
		positions -= r.Nodes
	}
	return room, ""
}

// criteria asks for boxes where the model would start them and far from the goals: the farther, the longer a bound stays unmet.
func (l *large) criteria(distance []int, odds []float32) pull.Criteria {
	want := pull.Criteria{Worth: make([]float64, len(distance)), OnGoals: *l.OnGoals, Symmetry: l.condition.Transform}
	perPush := 0.0
	if l.MinPushes+l.MinMoves > 0 && !l.met {
		perPush = 0.1 * float64(l.evaluations)
	}
	for cell, pushes := range distance {
		far := float64(max(0, pushes))
		want.Worth[cell] = float64(odds[cell]) + farWorth*math.Sqrt(far) + perPush*far
		if pushes == 0 {
			want.Worth[cell] -= onGoalCost
		}
		if l.Change == request.Vary && l.source.frame.Tiles[cell].HasBox() {
			want.Worth[cell] += sameWorth
		}
	}
	if l.source != nil {
		want.Locked = l.source.locked
	}
	return want
}

// placePieces has the model place, one by one, the boxes that a room lacks, and then the player. It gives no board if they do not fit.
func (l *large) placePieces(room sokoban.Board) sokoban.Board {
	b := room.Clone()
	distance := pull.NewRoom(room).Distance
	for count := b.Count(); count.Boxes < l.Boxes; count = b.Count() {
		cell := l.drawCell(l.drafter.Start(b, l.condition).Box, b.Cells(func(cell int) bool {
			allowed := distance[cell] > 0 || distance[cell] == 0 && count.Placed < *l.OnGoals
			return allowed && l.free(cell) && b.Free(cell) && !closesSquare(b, cell)
		}))
		if cell < 0 {
			return sokoban.Board{}
		}
		b.Put(sokoban.Box, cell)
	}
	b, _ = l.placePlayer(b, "", l.drafter.Start(b, l.condition).Player)
	return b
}

// placePlayer has the model place the player, within reach of where it is, if it is anywhere. It gives no board if no cell will do.
func (l *large) placePlayer(b sokoban.Board, solution string, odds []float32) (sokoban.Board, string) {
	if l.sketch.Player() >= 0 {
		return b, solution
	}
	from := b.Player()
	area := b.Cells(b.Free)
	if from >= 0 {
		area = b.Marked(b.Reach())
		b.Lift(from)
	}
	cell := l.drawCell(odds, filter(area, func(cell int) bool { return l.free(cell) && (b.Tiles[cell] != sokoban.Goal || *l.OnGoals > 0) }))
	if cell < 0 {
		return sokoban.Board{}, ""
	}
	b.Put(sokoban.Player, cell)
	if from >= 0 {
		walk, _ := b.Walk(cell, from)
		solution = walk + solution
	}
	return b, solution
}

// closesSquare reports whether a box on a cell would complete a square of walls and boxes, and not all of those on goals.
func closesSquare(b sokoban.Board, cell int) bool {
	for _, corner := range []int{cell, cell - 1, cell - b.Width, cell - b.Width - 1} {
		square := []int{corner, corner + 1, corner + b.Width, corner + b.Width + 1}
		full := !slices.ContainsFunc(square, func(other int) bool { return other != cell && b.Free(other) })
		astray := slices.ContainsFunc(square, func(other int) bool { return b.Tiles[other].Ground() == sokoban.Floor })
		if full && astray {
			return true
		}
	}
	return false
}
