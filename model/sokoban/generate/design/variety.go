package design

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/solver"
)

const (
	// varietySpan is the run of indexes, from a multiple of it, whose walls and solutions are kept apart.
	varietySpan = 100
	// crampedCells is the most cells inside the outer wall at which climbs often end in the same room.
	crampedCells = 42
	// fewBoxes is the most with which solutions often resemble each other.
	fewBoxes = 2
	// mostAlike is the share that two solutions may have in common, and still count as unlike.
	mostAlike = 0.5
	// shortestNodes bounds the search for the fewest moves of a level with few boxes.
	shortestNodes = 20_000
)

// cramped reports whether a request's levels need keeping apart. A level then depends
// on the ones before it in its span, so a run that starts there makes those too.
func (j job) cramped() bool {
	if j.large() {
		return false
	}
	if j.source != nil {
		return j.Change == request.Vary
	}
	return j.Boxes <= fewBoxes || (j.Width-2)*(j.Height-2) <= crampedCells
}

// variety is what a run has made.
type variety struct {
	levels map[uint32]bool
	// These are of the span.
	walls     map[uint32]bool
	solutions map[string]bool
	unlike    [][]string // solutions of which no two are alike
}

func newVariety() *variety {
	return &variety{levels: map[uint32]bool{}, walls: map[uint32]bool{}, solutions: map[string]bool{}}
}

// forget begins a span.
func (v *variety) forget() {
	clear(v.walls)
	clear(v.solutions)
	v.unlike = nil
}

// distinct takes the levels in order. For one that is too like an earlier one, it climbs again.
func (v *variety) distinct(ctx context.Context, d *Designer, j job, l Level) (Level, error) {
	var spare *Level // the first that was refused and is no repeat
	refuse := func(l Level) bool {
		if v.levels[roomnet.LevelPrint(l.Board)] {
			return true
		}
		familiar := j.cramped() && (v.walls[roomnet.WallsPrint(l.Board)] || v.solutions[gist(l.Solution)])
		if familiar && spare == nil {
			spare = &l
		}
		return familiar
	}
	// Where the length of a solution is what matters, its course should differ too.
	if j.cramped() && j.Boxes <= fewBoxes && j.MinMoves > 0 {
		j.echo = func(b sokoban.Board) float64 { return v.echo(shortest(ctx, b)) }
	}
	refused := refuse(l)
	if refused || j.echo != nil && j.echo(l.Board) > 0 {
		if !refused {
			spare = &l
		}
		if spare != nil && !j.Depth.Deepest { // it is worth only so much more
			j.Budget = min(cmp.Or(j.Budget, MaxBudget), 2*(patience+l.Evaluations))
		}
		o, err := d.make(ctx, j, refuse)
		switch {
		case err != nil:
			return l, err
		case o.met:
			spare = &o.level
		case spare == nil:
			return l, ErrExhausted
		}
		l = *spare
	}
	v.levels[roomnet.LevelPrint(l.Board)] = true
	v.walls[roomnet.WallsPrint(l.Board)] = true
	v.solutions[gist(l.Solution)] = true
	if j.echo != nil {
		if solution := shortest(ctx, l.Board); v.echo(solution) == 0 {
			v.unlike = append(v.unlike, solution)
		}
	}
	return l, nil
}

// echo adds up by how much a solution is too like the earlier ones.
func (v *variety) echo(solution []string) (sum float64) {
	const atAll = 0.02
	matcher := difflib.NewMatcher(nil, solution)
	for _, other := range v.unlike {
		matcher.SetSeq1(other)
		if ratio := matcher.Ratio(); ratio > mostAlike {
			sum += atAll + ratio - mostAlike
		}
	}
	return sum
}

// shortest is the gist of a solution with the fewest moves, letter by letter.
func shortest(ctx context.Context, b sokoban.Board) []string {
	return strings.Split(gist(solver.FewestMoves(ctx, b, solver.Budget{Nodes: shortestNodes}).Solution), "")
}

// gist is a solution with repeated moves collapsed, turned so that it starts to the right and first leaves that line downward.
func gist(solution string) string {
	collapsed := string(slices.Compact([]byte(solution)))
	for turn := range sokoban.Symmetries {
		turned := turn.Moves(collapsed)
		if ways := strings.ToLower(turned); strings.HasPrefix(ways, "r") && !strings.HasPrefix(strings.TrimLeft(ways, "lr"), "u") {
			return turned
		}
	}
	return collapsed
}
