package solver

import (
	"math/rand/v2"
	"testing"

	"unmask/model/sokoban"
)

func TestSymmetriesKeepTheGame(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		b := randomBoard(r, 4+r.IntN(3), 4+r.IntN(3), 2, 0.1)
		want := Solve(t.Context(), b, Budget{})
		for s := range sokoban.Symmetries {
			turned := b.Transform(s)
			got := Solve(t.Context(), turned, Budget{})
			end, _, err := turned.Replay(s.Moves(want.Solution))
			if got.Status != want.Status || got.Pushes != want.Pushes || err != nil || end.Solved() != (want.Status == Solved) || turned.Key() != b.Key() {
				t.Fatalf("symmetry %d: %+v, want %+v\n%v", s, got, want, b)
			}
		}
	}
	if got := sokoban.MustParse("@$\n.#").Transform(sokoban.RotateRight).String(); got != ".@\n#$" {
		t.Errorf("a turn to the right gave\n%s", got)
	}
}

func FuzzParseAndSolve(f *testing.F) {
	f.Add("#####\n#@$.#\n#####", "R")
	f.Add("-p\n_B?é", "lx")
	f.Add("++", "R")
	f.Add("@$@", "R")
	f.Add(" + \n$  \n   ", "dr")
	f.Fuzz(func(t *testing.T, text, moves string) {
		b, err := sokoban.Parse(text)
		if err != nil {
			return
		}
		end, _, _ := b.Replay(moves)
		want := b.Count()
		want.Placed = end.Count().Placed
		if end.Count() != want {
			t.Errorf("%q changed the counts of\n%v", moves, b)
		}
		Stuck(b)
		if got := Solve(t.Context(), b, Budget{Nodes: 100}); got.Status == Solved {
			checkSolution(t, b, got)
		}
	})
}
