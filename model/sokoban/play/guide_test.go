package play

import (
	"context"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

func TestHintsFollowAKnownSolutionWithoutSearching(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	known := "uurD" + Look(t.Context(), mustReplay(t, "uurD")).Solution
	g := NewGuide(room, known)
	played := "dr"
	for range sokoban.CountPushes(known) {
		played += g.Hint(stopped, played).FirstPush()
	}
	if !mustReplay(t, played).Solved() {
		t.Errorf("the hints led to %q", played)
	}
	if a := g.Hint(t.Context(), "rUluR"); a.Status != solver.Unsolvable || a.Undo != 2 {
		t.Errorf("two pushes into a deadlock, got %+v", a)
	}
}

func mustReplay(t *testing.T, moves string) sokoban.Board {
	t.Helper()
	b, played, err := room.Replay(moves)
	if err != nil || played != moves {
		t.Fatal(played, err)
	}
	return b
}
