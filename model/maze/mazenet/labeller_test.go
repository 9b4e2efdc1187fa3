package mazenet

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/maze"
)

// labelToEnd runs the labeller to its end, and fails if it ever takes back a label.
func labelToEnd(t *rapid.T, m maze.Maze, board []symbol) maze.Answer {
	labeller, answer := newLabeller(m), make(maze.Answer, m.Cells())
	for rounds := 1; !slices.Equal(labeller.now, labeller.before); rounds++ {
		if rounds > 2*m.OpenCells()+2*roundsPerRun {
			t.Fatal("it does not end in time")
		}
		labeller.advance(board)
		for cell, was := range labeller.before {
			if now := labeller.now[cell]; was.settled() && now.chance() != was.chance() {
				t.Fatalf("cell %d went from %+v to %+v", cell, was, now)
			}
		}
	}
	for cell, l := range labeller.now {
		if answer[cell] = l.traced; !l.settled() && m.Length() > 0 {
			t.Fatalf("cell %d is never settled", cell)
		}
	}
	return answer
}

func TestLabellerAgreesWithSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := practice(rapid.IntRange(2, 14).Draw(t, "side"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		if got, want := labelToEnd(t, m, givens(m)), m.Mark(m.Route()); !slices.Equal(got, want) {
			t.Fatalf("got\n%swant\n%s", m.Text(got), m.Text(want))
		}
	})
}

func TestLabellerKeepsToRevealedCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m := practice(12, rng)
		route, board := m.RandomRoute(rng), givens(m)
		for i := 0; i < len(route); i += 1 + rng.IntN(pull-1) {
			board[route[i]] = pathToken
		}
		answer := labelToEnd(t, m, board)
		for _, cell := range route {
			if board[cell] == pathToken && !answer[cell] {
				t.Fatalf("cell %d is left out of\n%s", cell, m.Text(answer))
			}
		}
	})
}
