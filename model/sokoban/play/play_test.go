package play

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

var room = sokoban.MustParse(`
#######
#     #
# $#$ #
#@  ..#
#     #
#######`)

func TestUndoAndRedoRetraceAnyGame(t *testing.T) {
	r, g := rand.New(rand.NewPCG(1, 1)), New(room)
	history := []string{""}
	for range 300 {
		switch cell := r.IntN(len(room.Tiles)); r.IntN(4) {
		case 0:
			g.Undo()
			history = history[:max(1, len(history)-1)]
		case 1:
			if moves, ok := g.WalkTo(cell); ok && moves != "" {
				end, _ := g.Plan(moves)
				g.Seek(end)
				history = append(history, g.Played())
			}
		default:
			if g.Move(sokoban.Direction(cell & 3)) {
				history = append(history, g.Played())
			}
		}
		want, _, _ := room.Replay(history[len(history)-1])
		if !g.Board().Equal(want) || g.Pushes() != sokoban.CountPushes(g.Played()) {
			t.Fatalf("after %q:\n%v", g.Played(), g.Board())
		}
	}
	g.Seek(0)
	for _, want := range history[1:] {
		if g.Redo(); g.Played() != want {
			t.Fatalf("redo reached %q, want %q", g.Played(), want)
		}
	}
}

func TestPushTo(t *testing.T) {
	g := New(room)
	const box, goal = 2*7 + 2, 3*7 + 5
	moves, ok := g.PushTo(box, goal)
	end, _, err := room.Replay(moves)
	if !ok || err != nil || end.Tiles[goal] != sokoban.BoxOnGoal || !end.Tiles[box+2].HasBox() || !slices.Equal(g.Trail(moves), []int{23, 24, 25, 26}) {
		t.Errorf("%q leads to\n%v", moves, end)
	}
	for _, cell := range []int{0, box + 1, box + 2} {
		if moves, ok := g.PushTo(box, cell); ok {
			t.Errorf("pushed onto %d by %q", cell, moves)
		}
	}
}

func TestAdvice(t *testing.T) {
	g := New(room)
	known := Look(t.Context(), room).Solution
	end, _ := g.Plan(sokoban.UpToPush(known, 1))
	g.Seek(end)
	g.Move(sokoban.Up)
	guide := NewGuide(room, known)
	rest, ok := guide.rejoin(g.Board())
	if end, err := g.Paste(rest); !ok || err != nil {
		t.Fatal(ok, err)
	} else if g.Seek(end); !g.Solved() {
		t.Errorf("%q does not finish", rest)
	}
	if end, err := g.Paste(known); err != nil || g.Moves() != 0 || end != len(known) {
		t.Errorf("a whole solution was not planned from the start: %v", err)
	}
	cornered, _, _ := room.Replay("rU")
	if o := Look(t.Context(), cornered); o.Status != solver.Unsolvable || !slices.Equal(o.Stuck, []int{7 + 2}) {
		t.Errorf("got %+v", o)
	}
}
