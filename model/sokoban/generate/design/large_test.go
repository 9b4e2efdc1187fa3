package design

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
)

func checkLarge(t *testing.T, l sample.Sample, boxes int) {
	t.Helper()
	end, _, err := l.Board.Replay(l.Result.Solution)
	if l.Board.Validate() != nil || err != nil || !end.Solved() || !l.Board.Enclosed() || l.Board.Count().Boxes != boxes {
		t.Fatalf("not an enclosed level with %d boxes that %q solves:\n%s", boxes, l.Result.Solution, l.Board)
	}
	if l.Depth != 0 || l.Turns != depth.Turns(l.Board, l.Result.Solution) {
		t.Fatalf("depth %d and %d turns, for the solution %s", l.Depth, l.Turns, l.Result.Solution)
	}
}

// With three boxes, the solver can prove what only a bound was known of.
func TestALargeLevelKeepsItsRequest(t *testing.T) {
	r := request.Request{Seed: 1, Width: 17, Height: 7, Boxes: 3, MinPushes: 24, MinMoves: 30, OnGoals: new(0), Goals: style.Together}
	levels := run(t, r, 0, 2, 2)
	for _, l := range levels {
		checkLarge(t, l, 3)
		checkTrimmed(t, l.Board)
		pushes := solver.Solve(t.Context(), l.Board, solver.Budget{}).Pushes
		moves := solver.FewestMoves(t.Context(), l.Board, solver.Budget{}).Moves
		if pushes < r.MinPushes || moves < r.MinMoves || style.GoalGroups(l.Board) != 1 || strings.ContainsAny(l.Board.String(), "*+") {
			t.Errorf("%d pushes, %d moves:\n%s", pushes, moves, l.Board)
		}
	}
	again := request.Request{Seed: r.Seed}
	if err := json.Unmarshal(levels[1].Origin.Settings, &again); err != nil {
		t.Fatal(err)
	}
	if alone := run(t, again, 1, 1, 1)[0]; !alone.Board.Equal(levels[1].Board) {
		t.Errorf("level 1 is\n%s\nalone, and in a run\n%s", alone.Board, levels[1].Board)
	}
}

func TestALargeLevelIsVariedFilledAndFurnished(t *testing.T) {
	made := run(t, request.Request{Seed: 2, Width: 13, Height: 11, Boxes: 11, Symmetry: style.Mirror}, 0, 1, 1)[0]
	checkLarge(t, made, 11)
	if style.Of(made.Board.Compact()).Symmetry == style.NoSymmetry {
		t.Errorf("no symmetry:\n%s", made.Board)
	}
	from := made.Board
	varied := run(t, request.Request{From: from.Rows(), Variation: 0.2}, 0, 1, 1)[0]
	checkLarge(t, varied, 11)
	if n := len(from.Cells(func(cell int) bool { return from.Tiles[cell] != varied.Board.Tiles[cell] })); n == 0 || n > len(from.Tiles)/2 {
		t.Errorf("%d cells changed:\n%s\n\n%s", n, from, varied.Board)
	}

	sketch := from.Clone()
	walls := from.Clone()
	box := slices.Index(from.Tiles, sokoban.Box)
	for cell, inside := range from.Inside() {
		if inside && cell/from.Width == box/from.Width {
			sketch.Tiles[cell] = sokoban.Masked
		}
		if inside {
			walls.Tiles[cell] = sokoban.Floor
		}
	}
	filled := run(t, request.Request{From: sketch.Rows(), Boxes: 11}, 0, 1, 1)[0]
	checkLarge(t, filled, 11)
	furnished := run(t, request.Request{From: walls.Rows(), Boxes: 11, Change: request.Furnish}, 0, 1, 1)[0]
	checkLarge(t, furnished, 11)
	for cell, tile := range sketch.Tiles {
		if tile != sokoban.Masked && filled.Board.Tiles[cell] != tile {
			t.Fatalf("filling changed cell %d:\n%s\n\n%s", cell, sketch, filled.Board)
		}
		if walls.Tiles[cell] == sokoban.Wall && furnished.Board.Tiles[cell] != sokoban.Wall {
			t.Fatalf("furnishing took wall %d:\n%s\n\n%s", cell, walls, furnished.Board)
		}
	}
}

func TestWhatCannotBeProvedOfALargeLevelIsRefused(t *testing.T) {
	for _, r := range []request.Request{
		{Width: 17, Height: 8, Boxes: 3, Depth: request.Depth{Min: 5}},
		{Boxes: 11, Depth: request.Depth{Deepest: true}},
		{From: sokoban.NewBoard(17, 8).Rows(), Change: request.Deepen},
	} {
		if _, err := resolve(t.Context(), r); err == nil || !strings.Contains(err.Error(), "minimum of pushes") {
			t.Errorf("%+v: %v", r, err)
		}
	}
	r := request.Request{Width: 17, Height: 6, Boxes: 2, MinPushes: 500}
	err := open(t, 1).Run(t.Context(), r, 0, 1, func(l sample.Sample) error { return l.Miss })
	if err == nil || !strings.Contains(err.Error(), "proved to be that long") {
		t.Errorf("500 pushes with two boxes: %v", err)
	}
}

// BenchmarkClassic times the request in docs/classic.md. A longer search then tries to cut each level short.
func BenchmarkClassic(b *testing.B) {
	var pushes, least, turns []int
	for _, l := range timed(b, request.Request{Seed: 2, Width: ClassicWidth, Height: ClassicHeight, Boxes: ClassicBoxes}) {
		budget := solver.Budget{Nodes: 10 * judgePositions}
		other := solver.SolveAny(b.Context(), l.Board, budget)
		best := solver.SolveBest(b.Context(), l.Board, budget, l.Result.Solution, other.Solution)
		bound, _ := solver.Least(l.Board)
		pushes = append(pushes, best.Pushes)
		least = append(least, bound)
		turns = append(turns, depth.Turns(l.Board, best.Solution))
	}
	for unit, values := range map[string][]int{"median-pushes": pushes, "median-bound": least, "median-turns": turns} {
		slices.Sort(values)
		b.ReportMetric(float64(values[(len(values)-1)/2]), unit)
	}
}
