package design

import (
	"context"
	"math"
	"slices"

	"unmask/model/diffusion"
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
func (c *large) pullBoxes(ctx context.Context, room sokoban.Board) (sokoban.Board, string, error) {
	odds, err := c.drafter.Start(room, c.brief)
	if err != nil {
		return room, "", err
	}
	r := pull.NewRoom(room)
	b, solution := r.Start(ctx, c.want(room, r.Distance, odds.Box), c.rand)
	if solution != "" {
		b, solution = c.seat(b, solution, odds.Player)
	}
	return b, solution, nil
}

// guessBoxes has the model place the pieces that a room lacks, until the solver can solve it. The solver gets longer with each room.
func (c *large) guessBoxes(ctx context.Context, room sokoban.Board) (sokoban.Board, string, error) {
	positions := judgePositions * (2 + c.evaluations/4)
	for i := 0; i < guesses && positions > 0 && ctx.Err() == nil; i++ {
		b, err := c.placePieces(room)
		if err != nil || b.Tiles == nil {
			return room, "", err
		}
		r := solver.SolveAny(ctx, b, solver.Budget{Nodes: positions})
		if r.Status == solver.Solved {
			return b, r.Solution, nil
		}
		positions -= r.Nodes
	}
	return room, "", nil
}

// want asks for boxes where the model would start them and far from the goals: the farther, the longer a bound stays unmet.
func (c *large) want(room sokoban.Board, distance []int, odds []float32) pull.Want {
	want := pull.Want{Worth: make([]float64, len(room.Tiles)), OnGoals: *c.OnGoals, Turn: c.brief.Turn}
	urge := 0.0
	if c.MinPushes+c.MinMoves > 0 && !c.kept.long {
		urge = 0.1 * float64(c.evaluations)
	}
	for cell, pushes := range distance {
		far := float64(max(0, pushes))
		want.Worth[cell] = float64(odds[cell]) + farWorth*math.Sqrt(far) + urge*far
		if pushes == 0 {
			want.Worth[cell] -= onGoalCost
		}
		if c.Change == request.Vary && c.source.frame.Tiles[cell].HasBox() {
			want.Worth[cell] += sameWorth
		}
	}
	if c.source != nil {
		want.Locked = c.source.locked
	}
	return want
}

// placePieces has the model place, one by one, the boxes that a room lacks, and then the player. It gives no board if they do not fit.
func (c *large) placePieces(room sokoban.Board) (sokoban.Board, error) {
	b := room.Clone()
	distance := pull.NewRoom(room).Distance
	for {
		odds, err := c.drafter.Start(b, c.brief)
		if err != nil {
			return b, err
		}
		if b.Count().Boxes == c.Boxes {
			b, _ = c.seat(b, "", odds.Player)
			return b, nil
		}
		onGoals := len(b.Cells(func(cell int) bool { return b.Tiles[cell] == sokoban.BoxOnGoal }))
		cell := c.drawCell(odds.Box, b.Cells(func(cell int) bool {
			return c.free(cell) && b.Free(cell) && !jams(b, cell) && (distance[cell] > 0 || distance[cell] == 0 && onGoals < *c.OnGoals)
		}))
		if cell < 0 {
			return sokoban.Board{}, nil
		}
		b.Tiles[cell] = b.Tiles[cell].With(sokoban.Box)
	}
}

// seat has the model place the player, within reach of where it is, if it is anywhere. It gives no board if no cell will do.
func (c *large) seat(b sokoban.Board, solution string, odds []float32) (sokoban.Board, string) {
	if c.sketch.Player() >= 0 {
		return b, solution
	}
	from := b.Player()
	area := b.Cells(b.Free)
	if from >= 0 {
		reached := b.Flood([]int{from}, b.Free)
		area = b.Cells(func(cell int) bool { return reached[cell] })
		b.Tiles[from] = b.Tiles[from].Ground()
	}
	cell := c.drawCell(odds, slices.DeleteFunc(area, func(cell int) bool {
		return !c.free(cell) || b.Tiles[cell] == sokoban.Goal && *c.OnGoals == 0
	}))
	if cell < 0 {
		return sokoban.Board{}, ""
	}
	b.Tiles[cell] = b.Tiles[cell].With(sokoban.Player)
	if from >= 0 {
		walk, _ := b.Walk(cell, from)
		solution = walk + solution
	}
	return b, solution
}

// drawCell draws one of some cells by their log odds, or gives -1 if there is none.
func (c *large) drawCell(odds []float32, cells []int) int {
	logits := make([]float32, len(cells))
	for i, cell := range cells {
		logits[i] = odds[cell]
	}
	p := make([]float64, len(cells))
	if len(cells) == 0 || !diffusion.Softmax(p, logits, 1) {
		return -1
	}
	return cells[diffusion.Draw(p, c.rand)]
}

// jams reports whether a box on a cell would complete a square of walls and boxes, and not all of those on goals.
func jams(b sokoban.Board, cell int) bool {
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
