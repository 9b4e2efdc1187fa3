package solver

import (
	"math/rand/v2"
	"strings"
	"testing"

	"unmask/model/sokoban"
)

// naiveMoves is a breadth-first search over single moves. It returns the fewest, or -1.
func naiveMoves(b sokoban.Board) int {
	seen := map[string]bool{}
	for moves, layer := 0, []sokoban.Board{b}; len(layer) > 0; moves++ {
		var next []sokoban.Board
		for _, at := range layer {
			if at.Solved() {
				return moves
			}
			for d := range sokoban.Direction(4) {
				after := at.Clone()
				if after.Step(after.Player(), d); !seen[string(after.Tiles)] {
					seen[string(after.Tiles)], next = true, append(next, after)
				}
			}
		}
		layer = next
	}
	return -1
}

func solves(b sokoban.Board, moves string) bool {
	end, played, err := b.Replay(moves)
	return err == nil && end.Solved() && played == moves
}

func TestFewestMovesAndSolveAnyAgreeWithANaiveSearch(t *testing.T) {
	r, shorter := rand.New(rand.NewPCG(4, 4)), 0
	for solved := 0; solved < 80; {
		b := randomBoard(r, 6, 5, 1+solved%3, 0.15)
		first, quick := Solve(t.Context(), b, Budget{}), SolveAny(t.Context(), b, Budget{})
		par := FewestMoves(t.Context(), b, Budget{})
		if par.Status != first.Status || quick.Status != first.Status {
			t.Fatalf("%s, %s and %s for\n%v", first.Status, quick.Status, par.Status, b)
		}
		if first.Status != Solved {
			continue
		}
		if want := naiveMoves(b); par.Moves != want || !par.Proved || !solves(b, par.Solution) || !solves(b, quick.Solution) {
			t.Fatalf("got %+v and %+v, want %d moves for\n%v", par, quick, want, b)
		}
		if tight := FewestMoves(t.Context(), b, Budget{Nodes: 12}, quick.Solution); !solves(b, tight.Solution) || tight.Proved && tight.Moves != par.Moves {
			t.Fatalf("on a small budget got %+v, where par is %d, for\n%v", tight, par.Moves, b)
		}
		if solved++; par.Moves < first.Moves {
			shorter++
		}
	}
	if shorter < 5 {
		t.Errorf("only %d boards tell moves from pushes", shorter)
	}
}

func TestOutOfBudgetAKnownSolutionIsShortened(t *testing.T) {
	b := sokoban.MustParse(`
############
#          #
#@$   .    #
# $   .    #
# $   .    #
# $   .    #
#          #
############`)
	wasteful := "udud" + strings.Repeat("RRRRllllrld", 3) + "RRRR"
	par := FewestMoves(t.Context(), b, Budget{Nodes: 4000}, "not moves", wasteful)
	if !solves(b, par.Solution) || par.Moves > 31 || par.Proved {
		t.Errorf("got %+v from %d moves", par, len(wasteful))
	}
}
