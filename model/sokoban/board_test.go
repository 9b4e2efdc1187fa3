package sokoban

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
)

func TestSymmetriesKeepTheGame(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		b := randomBoard(r, 4+r.IntN(3), 4+r.IntN(3), 2, 0.1)
		want := Solve(t.Context(), b, Budget{})
		for s := range Symmetries {
			turned := b.Transform(s)
			got := Solve(t.Context(), turned, Budget{})
			end, _, err := turned.Replay(s.Moves(want.Solution))
			if got.Status != want.Status || got.Pushes != want.Pushes || err != nil || end.Solved() != (want.Status == Solved) || turned.Key() != b.Key() {
				t.Fatalf("symmetry %d: %+v, want %+v\n%v", s, got, want, b)
			}
			if next := Symmetry(r.IntN(8)); !turned.Transform(next).Equal(b.Transform(s.Then(next))) {
				t.Fatalf("%d then %d is not %d", s, next, s.Then(next))
			}
		}
	}
	if got := MustParse("@$\n.#").Transform(RotateRight).String(); got != ".@\n#$" {
		t.Errorf("a turn to the right gave\n%s", got)
	}
}

func TestEachKeepsOrderAndStops(t *testing.T) {
	next, enough := 0, errors.New("enough")
	err := Each(t.Context(), 5000, 3, func(_ context.Context, i int) int { return i * i }, func(i, square int) error {
		if i != next || square != i*i {
			t.Fatalf("got %d for %d, at %d", square, i, next)
		}
		if next++; next == 3000 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) || next != 3000 {
		t.Errorf("got %v after %d", err, next)
	}
}

func FuzzParseAndSolve(f *testing.F) {
	f.Add("#####\n#@$.#\n#####", "R")
	f.Add("-p\n_B?é", "lx")
	f.Add("++", "R")
	f.Add("@$@", "R")
	f.Add(" + \n$  \n   ", "dr")
	f.Fuzz(func(t *testing.T, text, moves string) {
		b, err := Parse(text)
		if err != nil {
			return
		}
		if end, _, _ := b.Replay(moves); end.Count() != b.Count() {
			t.Errorf("%q changed the counts of\n%v", moves, b)
		}
		Stuck(b)
		if got := Solve(t.Context(), b, Budget{Nodes: 100}); got.Status == Solved {
			checkSolution(t, b, got)
		}
	})
}
