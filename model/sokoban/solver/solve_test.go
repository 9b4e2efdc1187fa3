package solver

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"unmask/model/sokoban"
)

// naivePushes is the reference: a breadth-first search over single moves, with no
// pruning. It returns the fewest pushes, or -1.
func naivePushes(b sokoban.Board) int {
	seen := map[string]bool{}
	for pushes, layer := 0, []sokoban.Board{b}; len(layer) > 0; pushes++ {
		var next []sokoban.Board
		for i := 0; i < len(layer); i++ {
			key := string(layer[i].Tiles)
			if seen[key] {
				continue
			}
			seen[key] = true
			if layer[i].Solved() {
				return pushes
			}
			for d := range sokoban.Direction(4) {
				after := layer[i].Clone()
				if to, pushed := after.Step(after.Player(), d); pushed {
					next = append(next, after)
				} else if to != layer[i].Player() {
					layer = append(layer, after)
				}
			}
		}
		layer = next
	}
	return -1
}

// randomBoard returns a well-formed board with no border. Goals are often a short way from their boxes.
func randomBoard(r *rand.Rand, width, height, boxes int, wallShare float64) sokoban.Board {
	b := sokoban.Board{Width: width, Height: height, Tiles: make([]sokoban.Tile, width*height)}
	for cell := range b.Tiles {
		if r.Float64() >= wallShare {
			b.Tiles[cell] = sokoban.Floor
		}
	}
	for placed := 0; placed < boxes; {
		box := r.IntN(len(b.Tiles))
		goal := box
		for range r.IntN(5) {
			goal = max(b.Neighbour(goal, sokoban.Direction(r.IntN(4))), 0)
		}
		if b.Tiles[box].HasBox() || b.Tiles[goal].HasGoal() || b.OnBorder(box) && r.IntN(8) > 0 {
			continue
		}
		if b.Tiles[goal].HasBox() {
			b.Tiles[goal] = sokoban.BoxOnGoal
		} else {
			b.Tiles[goal] = sokoban.Goal
		}
		b.Tiles[box] = b.Tiles[box].With(sokoban.Box)
		placed++
	}
	for {
		if cell := r.IntN(len(b.Tiles)); !b.Tiles[cell].HasBox() {
			b.Tiles[cell] = b.Tiles[cell].With(sokoban.Player)
			return b
		}
	}
}

func checkSolution(t *testing.T, b sokoban.Board, got Result) {
	t.Helper()
	end, played, err := b.Replay(got.Solution)
	if err != nil || !end.Solved() || played != got.Solution || got.Moves != len(played) || got.Pushes != sokoban.CountPushes(played) {
		t.Fatalf("%+v does not solve (%v)\n%v", got, err, b)
	}
}

func TestSolveAgreesWithNaiveSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	verdicts := map[Status]int{}
	for range 700 {
		b := randomBoard(r, 4+r.IntN(3), 4+r.IntN(2), 1+r.IntN(4), 0.1+0.2*r.Float64())
		got, want := Solve(t.Context(), b, Budget{}), naivePushes(b)
		verdicts[got.Status]++
		if want < 0 && got.Status != Unsolvable || want >= 0 && (got.Status != Solved || got.Pushes != want) {
			t.Fatalf("got %+v, want %d pushes\n%v", got, want, b)
		}
		if want >= 0 {
			checkSolution(t, b, got)
		}
	}
	if verdicts[Solved] < 140 || verdicts[Unsolvable] < 140 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}

func TestSolveEdgeCases(t *testing.T) {
	for _, c := range []struct {
		name, board string
		status      Status
		solution    string
	}{
		{"one push", "#@$.#", Solved, "R"},
		{"starts solved", "#@*#", Solved, ""},
		{"player on the goal", "     \n +$  \n     ", Solved, "urrdL"},
		{"decoration outside", "*#@$.#", Solved, "R"},
		{"box outside", "$#@$..#", Unsolvable, ""},
		{"the edge is a wall", ".@$", Unsolvable, ""},
		{"no player", "#$.#", Invalid, ""},
		{"two players", "@@$.", Invalid, ""},
		{"no boxes", "#@#", Invalid, ""},
		{"too few goals", "@$$.", Invalid, ""},
		{"masked", "@$.?", Invalid, ""},
		{"a long corridor", "@$" + strings.Repeat(" ", 252) + ".", Solved, strings.Repeat("R", 253)},
	} {
		if got := Solve(t.Context(), sokoban.MustParse(c.board), Budget{}); got.Status != c.status || got.Solution != c.solution {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
	if got := Solve(t.Context(), sokoban.Board{}, Budget{}); got.Status != Invalid {
		t.Errorf("the zero board: got %+v", got)
	}
}

var hardBoard = sokoban.MustParse(`
###############
#......#      #
#......# $ $$ #
#    ###$ $   #
#        $ $$ #
#### # $  $ $ #
   #  @# $    #
   #   #      #
   ############`)

func TestBudgetsGiveUnknown(t *testing.T) {
	if got := Solve(t.Context(), hardBoard, Budget{Nodes: 50}); got.Status != Unknown || got.Nodes != 50 {
		t.Errorf("nodes: %+v", got)
	}
	for name, budget := range map[string]Budget{"time": {Time: time.Microsecond}, "memory": {Memory: 1 << 16}} {
		if got := Solve(t.Context(), hardBoard, budget); got.Status != Unknown {
			t.Errorf("%s: %+v", name, got)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := Solve(ctx, hardBoard, Budget{}); got.Status != Unknown {
		t.Errorf("cancelled: %+v", got)
	}
}

func TestLargestBoard(t *testing.T) {
	b := sokoban.NewBoard(sokoban.MaxSide, sokoban.MaxSide)
	b.Tiles[sokoban.MaxSide+1], b.Tiles[2*sokoban.MaxSide+2], b.Tiles[100*sokoban.MaxSide+200] = sokoban.Player, sokoban.Box, sokoban.Goal
	got := Solve(t.Context(), b, Budget{})
	checkSolution(t, b, got)
	if got.Pushes != 98+198 {
		t.Errorf("%d pushes", got.Pushes)
	}
}

func TestPlainDeadlocksNeedNoSearch(t *testing.T) {
	for board, want := range map[string]bool{
		"$  \n @.":                         true, // a corner
		". $$ .\n  @   ":                   true, // a frozen pair
		". $ $ \n  @   \n   .  \n      ":   true, // two boxes for the one goal along a wall
		"      \n $$ ..\n $$@..\n      ":   true, // a block of four
		"      \n $$ . \n   @. \n      ":   false,
		"       \n ** $. \n **@   \n     ": false,
	} {
		if got := Solve(t.Context(), sokoban.MustParse(board), Budget{Nodes: 1}).Status == Unsolvable; got != want {
			t.Errorf("got %v for\n%s", got, board)
		}
	}
}
