package difficulty

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

func TestARatingIsTheSameInEveryOrientationAndMargin(t *testing.T) {
	random, distinct := rand.New(rand.NewPCG(3, 3)), map[float64]bool{}
	for len(distinct) < 25 {
		b := sokoban.NewBoard(7, 7+len(distinct)%2)
		cells := slices.DeleteFunc(random.Perm(len(b.Tiles)), b.OnBorder)
		for i, symbol := range "@$$..*####" {
			b.Tiles[cells[i]], _ = sokoban.TileOf(symbol)
		}
		want := Rate(t.Context(), b)
		if solvable := solver.Solve(t.Context(), b, solver.Budget{}).Status == solver.Solved; want.Rated() != solvable || want.Estimate {
			t.Fatalf("got %+v for\n%v", want, b)
		}
		distinct[want.Difficulty] = true
		for s := range sokoban.Symmetries {
			if got := Rate(t.Context(), b.Crop(image.Rect(0, -1, b.Width+2, b.Height), sokoban.Floor).Transform(s)); !reflect.DeepEqual(got, want) {
				t.Fatalf("symmetry %d gives %+v, not %+v, for\n%v", s, got, want, b)
			}
		}
	}
}

func TestMeasuresAndReasonsOfLevelsWorkedOutByHand(t *testing.T) {
	one := Rate(t.Context(), sokoban.MustParse("#####\n#@$.#\n#####"))
	if one.Difficulty != 0 || one.Measures != (Measures{Depth: 1, Effort: 1}) || one.Reasons[0] != "each box goes home in one go" {
		t.Errorf("one push: %+v", one)
	}
	// The box has to go two cells into the room before the player can get round it.
	round := Rate(t.Context(), sokoban.MustParse(`
########
####   #
#.@$   #
########`))
	if round.Measures.Detours != 2 || round.Depth != 1 || round.Difficulty <= 0 || !slices.Contains(round.Reasons, "two pushes lead away from the nearest goal") {
		t.Errorf("round the box: %+v", round)
	}
	b := sokoban.MustParse(`
#######
#@$  .#
# $  .#
#######`)
	if boxes, times := parked(b, "RldRuR"); boxes != 1 || times != 1 {
		t.Errorf("%d boxes are parked %d times", boxes, times)
	}
}

func TestAPushThatLooksSafeAndIsFatalIsATrap(t *testing.T) {
	// In the second level, the near box seals the way to the far one if it is pushed into the corridor first.
	b := sokoban.MustParse(`
#########
#@$.#####
# # #####
#     $.#
#########`)
	if safe, fatal := choices(t.Context(), b); safe != 2 || fatal != 0 {
		t.Errorf("with a way round, %d pushes are safe and %d fatal", safe, fatal)
	}
	b = sokoban.MustParse(`
########
#   ####
#@$ . ##
#   # ##
#####$##
#####.##
########`)
	if got := Rate(t.Context(), b).Measures.Traps; got <= 0 || math.IsInf(got, 0) {
		t.Errorf("with none, the traps come to %v", got)
	}
}

func TestALevelTooLargeToSearchGetsAMarkedEstimate(t *testing.T) {
	b := sokoban.MustParse("@" + strings.Repeat(" ", 9) + strings.Repeat("\n $ .  $ .", 40) + "\n ")
	if r := Rate(t.Context(), b); !r.Estimate || r.DepthExact || r.Depth != 80 || !r.Rated() || r.Difficulty > 100 {
		t.Errorf("got %+v", r)
	}
}

func TestASavedSolutionRatesALevelTooLargeToSearch(t *testing.T) {
	b := sokoban.MustParse("@  " + strings.Repeat("\n $.", 90))
	saved := strings.Repeat("dRl", 90)
	if r := Rate(t.Context(), b, "dR", saved); r.Status != solver.Solved || r.Depth != 90 || !r.DepthExact {
		t.Errorf("got %+v", r)
	}
}

func TestTheScaleRisesAndStaysInItsBounds(t *testing.T) {
	last := 0.0
	for score := 0.0; score < 20; score += 0.01 {
		points := scale(score)
		if points < last || points > last+1 || points > 100 {
			t.Fatalf("%v follows %v at %v", points, last, score)
		}
		last = points
	}
}
