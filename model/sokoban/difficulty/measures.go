package difficulty

import (
	"context"
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/solver"
)

// Measures are what a rating weighs. More of each makes a level harder.
type Measures struct {
	Depth   float64 // the fewest turns
	Effort  float64 // the positions that the solver expands
	Detours float64 // pushes of the solution that take a box away from its nearest goal
	Traps   float64 // how unlikely a player is to get through the opening: see traps
}

// Logs are the model's inputs.
func (m Measures) Logs() [4]float64 {
	return [4]float64{math.Log1p(m.Depth), math.Log1p(m.Effort), math.Log1p(m.Detours), math.Log1p(m.Traps)}
}

// weights give the log odds that a player fails, but for a constant. internal/fit prints them.
var weights = [4]float64{0.271, 0.102, 0.076, 0.281}

func (m Measures) score() (sum float64) {
	for i, x := range m.Logs() {
		sum += weights[i] * x
	}
	return sum
}

// What stands in for a measure that a large level does not allow: about the medians of levels that were searched.
const (
	usualTurnsPerBox    = 2
	usualDetoursPerTurn = 0.5
	usualTraps          = 1
)

// trapsAreSought reports whether a board is small enough to look for traps on.
func trapsAreSought(b sokoban.Board) bool { return len(b.Tiles) <= 600 && b.Count().Boxes <= 40 }

func (r Rating) measure(ctx context.Context, b sokoban.Board, solution string, effort int) Measures {
	m := Measures{Depth: float64(r.Depth), Effort: float64(effort), Traps: usualTraps}
	if r.Status != solver.Solved {
		m.Depth = max(m.Depth, float64(usualTurnsPerBox*b.Count().Boxes))
		m.Detours = usualDetoursPerTurn * m.Depth
		return m
	}
	m.Depth = math.Sqrt(m.Depth * float64(depth.Turns(b, solution))) // between its bounds
	m.Detours = float64(detours(b, solution))
	if trapsAreSought(b) {
		m.Traps = traps(ctx, b, solution)
	}
	return m
}

// detours measures distance as the eye does, in rows and columns.
func detours(b sokoban.Board, solution string) (n int) {
	goals := b.Where(sokoban.Tile.HasGoal)
	for _, p := range b.Pushes(solution) {
		if b.Nearest(p.To, goals) > b.Nearest(p.From, goals) {
			n++
		}
	}
	return n
}
