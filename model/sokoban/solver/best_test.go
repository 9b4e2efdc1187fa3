package solver

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"unmask/model/sokoban"
)

func TestALevelBeyondAStarIsSolvedAndShortened(t *testing.T) {
	budget := Budget{Nodes: 3000}
	first, best := SolveAny(t.Context(), hardBoard, budget), SolveBest(t.Context(), hardBoard, budget)
	checkSolution(t, hardBoard, first)
	checkSolution(t, hardBoard, best)
	if first.Proved || best.Proved || best.Pushes >= first.Pushes {
		t.Errorf("got %+v and then %+v", first, best)
	}
	if again := SolveBest(t.Context(), hardBoard, budget); again != best {
		t.Errorf("got %+v and then %+v", best, again)
	}
	if got := FewestPushes(t.Context(), hardBoard, budget, best.Solution); got.Status != Unknown {
		t.Errorf("with no proof, got %+v", got)
	}
}

func TestOnAnyBudgetAVerdictIsTrue(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	unproved := 0
	for range 400 {
		b := randomBoard(r, 6, 5, 2+r.IntN(3), 0.15)
		want, got := Solve(t.Context(), b, Budget{}), SolveBest(t.Context(), b, Budget{Nodes: 1 + r.IntN(12)})
		if got.Status != Unknown && got.Status != want.Status || got.Proved && got.Pushes != want.Pushes {
			t.Fatalf("got %+v, want %+v for\n%v", got, want, b)
		}
		if got.Status == Solved && !got.Proved {
			checkSolution(t, b, got)
			unproved++
		}
	}
	if unproved < 10 {
		t.Errorf("only %d solutions were not proved", unproved)
	}
}

func TestStretchesCutADetourOut(t *testing.T) {
	b := sokoban.MustParse("                      \n@$                   .\n                      ")
	r := Replayed(b, "RRR"+"urrdLulldR"+strings.Repeat("R", 17))
	r.shortenStretches(b, newLimits(t.Context(), Budget{}))
	checkSolution(t, b, r)
	if r.Pushes != 20 {
		t.Errorf("got %+v", r)
	}
}

func TestABoardTooWideForFESSGetsAGreedySearch(t *testing.T) {
	b := sokoban.MustParse("@" + strings.Repeat(" ", 70) + "\n $" + strings.Repeat(" ", 68) + ".")
	r := Result{Status: Unknown}
	r.find(b, newLimits(t.Context(), Budget{}))
	checkSolution(t, b, r)
}

func TestProgressIsReported(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var positions atomic.Int64
	SolveBest(ctx, hardBoard, Budget{Progress: func(n int) {
		if n > 0 {
			positions.Store(int64(n))
			cancel()
		}
	}})
	if positions.Load() == 0 {
		t.Error("none was")
	}
}
