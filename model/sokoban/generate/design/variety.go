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
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/solver"
)

const (
	// varietySpan is the run of indexes, from a multiple of it, whose walls and solutions are kept apart.
	varietySpan = 100
	// fewCells is the most cells inside the outer wall at which climbs often end in the same room.
	fewCells = 42
	// fewBoxes is the most with which solutions often resemble each other.
	fewBoxes = 2
	// mostAlike is the share that two solutions may have in common, and still count as unlike.
	mostAlike = 0.5
	// shortestNodes bounds the search for the fewest moves of a level with few boxes.
	shortestNodes = 20_000
)

// repetitive reports whether a request's levels need keeping apart. A level then depends
// on the ones before it in its span, so a run that starts there makes those too.
func (j job) repetitive() bool {
	if j.large() {
		return false
	}
	if j.source != nil {
		return j.Change == request.Vary
	}
	return j.Boxes <= fewBoxes || j.inside() <= fewCells
}

// variety is what a run has made.
type variety struct {
	levels map[uint32]bool
	span
	fallback *sample.Sample // the first that was refused for this index, and is no repeat
}

// span is what is kept of the levels since the last multiple of varietySpan.
type span struct {
	walls     map[uint32]bool
	solutions map[string]bool
	diverse   [][]string // solutions of which no two are alike
}

func newSpan() span { return span{walls: map[uint32]bool{}, solutions: map[string]bool{}} }

// distinct takes the levels in order. For one that is too like an earlier one, it climbs again.
func (v *variety) distinct(ctx context.Context, d *Designer, j job, s sample.Sample) (sample.Sample, error) {
	if s.Index%varietySpan == 0 {
		v.span = newSpan()
	}
	if s.Miss != nil {
		return s, nil
	}
	v.fallback = nil
	refused := v.refuses(j, s)
	if !refused {
		v.fallback = &s
	}
	if refused || j.needsDiversity() && v.similarity(shortest(ctx, s.Board)) > 0 {
		if v.fallback != nil && !j.Depth.Deepest { // it is worth only so much more
			j.Budget = min(cmp.Or(j.Budget, MaxBudget), 2*(patience+s.Evaluations))
		}
		j.earlier = v
		other, err := d.make(ctx, j)
		switch {
		case err != nil:
			return s, err
		case other.Miss == nil:
			s = other
		case v.fallback != nil:
			s = *v.fallback
		default:
			return s, request.ErrNoMore
		}
	}
	v.levels[roomnet.LevelFingerprint(s.Board)] = true
	v.walls[roomnet.WallsFingerprint(s.Board)] = true
	v.solutions[canonical(s.Result.Solution)] = true
	if j.needsDiversity() {
		if solution := shortest(ctx, s.Board); v.similarity(solution) == 0 {
			v.diverse = append(v.diverse, solution)
		}
	}
	return s, nil
}

// refuses reports whether a level repeats an earlier one or, where that is likely, its walls or its solution.
func (v *variety) refuses(j job, s sample.Sample) bool {
	if v.levels[roomnet.LevelFingerprint(s.Board)] {
		return true
	}
	familiar := j.repetitive() && (v.walls[roomnet.WallsFingerprint(s.Board)] || v.solutions[canonical(s.Result.Solution)])
	if familiar && v.fallback == nil {
		v.fallback = &s
	}
	return familiar
}

// needsDiversity reports that the length of a solution is what matters, so that its moves should differ from the earlier ones.
func (j job) needsDiversity() bool { return j.repetitive() && j.Boxes <= fewBoxes && j.MinMoves > 0 }

// similarity adds up by how much a solution is too like the earlier ones.
func (v *variety) similarity(solution []string) (sum float64) {
	const atAll = 0.02
	matcher := difflib.NewMatcher(nil, solution)
	for _, other := range v.diverse {
		matcher.SetSeq1(other)
		if ratio := matcher.Ratio(); ratio > mostAlike {
			sum += atAll + ratio - mostAlike
		}
	}
	return sum
}

// shortest is a solution with the fewest moves, in canonical form and letter by letter.
func shortest(ctx context.Context, b sokoban.Board) []string {
	return strings.Split(canonical(solver.FewestMoves(ctx, b, solver.Budget{Nodes: shortestNodes}).Solution), "")
}

// canonical is a solution with repeated moves collapsed, turned so that it starts to the right and first leaves that line downward.
func canonical(solution string) string {
	collapsed := string(slices.Compact([]byte(solution)))
	for turn := range sokoban.Symmetries {
		turned := turn.Moves(collapsed)
		if ways := strings.ToLower(turned); strings.HasPrefix(ways, "r") && !strings.HasPrefix(strings.TrimLeft(ways, "lr"), "u") {
			return turned
		}
	}
	return collapsed
}
