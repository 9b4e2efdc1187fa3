package gallery

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/solver"
)

var boards = []sokoban.Board{
	sokoban.MustParse("#####\n#@$.#\n#####"),
	sokoban.MustParse("######\n#@$ .#\n######"),
	sokoban.MustParse("#####\n#@$.#\n# ###\n#####"),
}

func indexes(g *Gallery) (found []int) {
	for _, e := range g.Shown() {
		found = append(found, e.Index)
	}
	return found
}

func TestEachSortAndFilter(t *testing.T) {
	g := New()
	for i, s := range []sample.Sample{
		{Board: boards[0], Result: solver.Result{Status: solver.Solved, Pushes: 5, Nodes: 90}},
		{Board: boards[2], Result: solver.Result{Status: solver.Unsolvable}},
		{Board: boards[1], Result: solver.Result{Status: solver.Solved, Pushes: 9, Nodes: 10}, Removed: []int{8}},
		{Board: sokoban.MustParse("###\n#.#\n#$#\n#@#\n###"), Result: solver.Result{Status: solver.Solved, Pushes: 5, Nodes: 50}},
	} {
		s.Index = i
		s.Depth = []int{2, 0, 7, 4}[i]
		g.Add(s)
	}
	g.Rate(g.All()[0], difficulty.Rating{Status: solver.Solved, Difficulty: 30})
	g.Rate(g.All()[3], difficulty.Rating{Status: solver.Solved, Difficulty: 30.5})
	g.All()[2].Miss = errors.New("too shallow")
	want := map[string][]int{
		"As made": {0, 1, 2, 3}, "Hardest": {3, 0, 1, 2}, "Easiest": {0, 3, 1, 2}, "Deepest": {2, 3, 0, 1}, "Shallowest": {1, 0, 3, 2},
		"Smallest": {0, 3, 2, 1}, "As requested": {0, 1, 3}, "No box on a goal": {0, 1, 2, 3},
		"Most pushes": {2, 0, 3, 1}, "Fewest pushes": {0, 3, 2, 1}, "Most effort": {0, 3, 2, 1},
		"Least effort": {2, 3, 0, 1}, "Most walls": {1, 2, 0, 3}, "Fewest walls": {0, 3, 2, 1},
		"All levels": {0, 1, 2, 3}, "Solvable as drawn": {0, 3}, "Repaired": {2}, "Failures": {1}, "Duplicates": {0, 3}, "No duplicates": {0, 1, 2},
	}
	for _, sort := range Sorts {
		if g.Arrange(sort.Name, Filters[0].Name); !slices.Equal(indexes(g), want[sort.Name]) {
			t.Errorf("%s: %v", sort.Name, indexes(g))
		}
	}
	for _, filter := range Filters {
		if g.Arrange(Sorts[0].Name, filter.Name); !slices.Equal(indexes(g), want[filter.Name]) {
			t.Errorf("%s: %v", filter.Name, indexes(g))
		}
	}
}

func TestArrivingOneByOneGivesTheSameAsArrangingAfterwards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sort, filter := rapid.SampledFrom(Sorts).Draw(t, "sort"), rapid.SampledFrom(Filters).Draw(t, "filter")
		g := New()
		g.Arrange(sort.Name, filter.Name)
		for i := range rapid.IntRange(0, 12).Draw(t, "boards") {
			before := indexes(g)
			moved := g.Add(sample.Sample{
				Index:  i,
				Board:  rapid.SampledFrom(boards).Draw(t, "board").Transform(sokoban.Symmetry(rapid.IntRange(0, 7).Draw(t, "turn"))),
				Result: solver.Result{Status: solver.Solved, Pushes: rapid.IntRange(1, 3).Draw(t, "pushes")},
			})
			if !moved && !slices.Equal(indexes(g)[:len(before)], before) {
				t.Fatalf("%v became %v unannounced", before, indexes(g))
			}
		}
		for _, e := range g.All() {
			g.Rate(e, difficulty.Rating{Status: solver.Solved, Difficulty: float64(rapid.IntRange(1, 3).Draw(t, "difficulty"))})
		}
		streamed := indexes(g)
		if g.Arrange(sort.Name, filter.Name); !slices.Equal(indexes(g), streamed) {
			t.Fatalf("%v, but arranged %v", streamed, indexes(g))
		}
	})
}

func BenchmarkArrange50000(b *testing.B) {
	g := New()
	for i := range 50_000 {
		g.Add(sample.Sample{Index: i, Board: boards[0], Result: solver.Result{Status: solver.Solved, Pushes: i * 7919 % 40}})
	}
	for b.Loop() {
		g.Arrange(Sorts[5].Name, Filters[0].Name)
	}
}
