package twin

import (
	"errors"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"unmask/model/sokoban"
	levelfile "unmask/model/sokoban/level"
)

func TestNothingThatMakesLevelsCanReadTheJudge(t *testing.T) {
	const judge = "unmask/model/sokoban/twin"
	imports := func(packages ...string) bool {
		out, err := exec.Command("go", append([]string{"list", "-deps"}, packages...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return slices.Contains(strings.Fields(string(out)), judge)
	}
	if imports("../generate/...", "../edit", "../corpus", "../pack", "../../train", "../../diffusion") {
		t.Error("generation or training imports the twin test")
	}
	if !imports("../studies") {
		t.Error("the check is blind: comparisons do use the twin test")
	}
}

func TestMeasuresOfAKnownLevel(t *testing.T) {
	values := describe(sokoban.MustParse(`
#######
#.#   #
#  $# #
#.$  @#
#######`))
	for name, want := range map[string]float64{
		"floor cells for each box":                   6.5,
		"goals in dead ends":                         0.5,
		"goals in corners":                           0.5,
		"goals in line with one another":             1,
		"groups of goals for each goal":              1,
		"has a free-standing wall":                   1,
		"open 2×2 squares for each floor cell":       2.0 / 13,
		"floor that the player can walk to at first": 7.0 / 13,
		"mirror symmetry of the goals":               1,
	} {
		for i, m := range measures {
			if m.name == name {
				want -= values[i]
			}
		}
		if math.Abs(want) > 1e-9 {
			t.Errorf("%s is off by %g", name, want)
		}
	}
}

func TestMeasuresIgnoreTurningAndMirroring(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := sokoban.NewBoard(rapid.IntRange(5, 30).Draw(t, "width"), rapid.IntRange(5, 20).Draw(t, "height"))
		cells := rapid.Permutation(b.Cells(func(cell int) bool { return !b.OnBorder(cell) })).Draw(t, "cells")
		tiles := []sokoban.Tile{sokoban.Player, sokoban.Box, sokoban.Box, sokoban.Goal, sokoban.Goal, sokoban.BoxOnGoal}
		for i, tile := range append(tiles, make([]sokoban.Tile, len(cells)/3)...) {
			b.Tiles[cells[i]] = tile
		}
		b = b.Compact()
		turned := b.Transform(sokoban.Symmetry(rapid.IntRange(1, 7).Draw(t, "symmetry")))
		if got, want := describe(turned), describe(b); !floats.EqualApprox(got, want, 1e-9) {
			t.Fatalf("%v\ngives %v, and turned %v", b, want, got)
		}
	})
}

// normalSet has levels whose measures are noise, the first of them shifted.
func normalSet(rng *rand.Rand, n int, shift float64) (set Set) {
	for range n {
		l := level{long: 8, short: 8, boxes: 3, depth: 10}
		for range measures {
			l.shape = append(l.shape, rng.NormFloat64())
		}
		l.shape[0] += shift
		set = append(set, l)
	}
	return set
}

func TestFindsTheAUCOfShiftedNoise(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shift := range []float64{0, 1.5, 10} {
		r := Test(normalSet(rng, 400, shift), normalSet(rng, 400, 0))
		want := distuv.UnitNormal.CDF(shift / math.Sqrt2)
		if r.AUC.Low > want || r.AUC.High < want || r.AUC.High-r.AUC.Low > 0.12 {
			t.Errorf("a shift of %g gives %+v, want %.3f", shift, r.AUC, want)
		}
		if found := len(r.Giveaways) > 0 && r.Giveaways[0].Measure == measures[0].name; found != (shift > 0) {
			t.Errorf("a shift of %g is given away by %v", shift, r.Giveaways)
		}
	}
}

func TestADifferenceThatComesOfSizeIsMatchedAway(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	large := normalSet(rng, 300, 10)
	for i := range large {
		large[i].long = 20
	}
	r := Test(normalSet(rng, 200, 0), append(large, normalSet(rng, 100, 0)...))
	if r.Pairs != 100 || r.Close != 100 || r.AUC.Low > 0.5 {
		t.Errorf("got %+v", r)
	}
	if r = Test(normalSet(rng, 200, 0), large); r.Pairs != enoughPairs || r.Close != 0 {
		t.Errorf("with no close twin, got %+v", r)
	}
}

func TestCopiesAndBrokenBoardsAreNoLevels(t *testing.T) {
	boards := slices.Repeat([]sokoban.Board{sokoban.MustParse("#####\n#@$.#\n#####")}, 20)
	boards = append(boards, sokoban.MustParse("#####\n#$@.#\n#####"), sokoban.MustParse("####\n#@*#\n####"), sokoban.Board{})
	if set, err := NewSet(t.Context(), boards, 1); !errors.Is(err, ErrTooFew) || len(set) != 1 {
		t.Errorf("got %d levels, %v", len(set), err)
	}
}

func TestCannotTellHalvesOfACollectionApart(t *testing.T) {
	pack, err := levelfile.ReadFile(filepath.FromSlash("../../../../shared/data/people/microban.sok"))
	if err != nil {
		t.Skip("the collection is not at hand:", err)
	}
	var halves [2][]sokoban.Board
	for i, l := range pack.Levels {
		halves[i%2] = append(halves[i%2], l.Board)
	}
	even, errEven := NewSet(t.Context(), halves[0], 1)
	odd, errOdd := NewSet(t.Context(), halves[1], 1)
	if err := errors.Join(errEven, errOdd); err != nil {
		t.Fatal(err)
	}
	if r := Test(even, odd); r.AUC.Low > 0.5 || r.AUC.High < 0.5 {
		t.Errorf("the halves give %+v", r)
	}
	if r := Test(even, even); r.AUC.Value != 0.5 {
		t.Errorf("a set against itself gives %+v", r)
	}
}
