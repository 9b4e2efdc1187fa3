package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/sokoban"
)

func TestRepairFindsEveryFixingWall(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	singles, pairs := 0, 0
	for range 150 {
		b := randomBoard(r, 4, 4, 1+r.IntN(2), 0.4).Centred(6, 6)
		if naivePushes(b) >= 0 {
			continue
		}
		var walls, want []int
		works := func(cells ...int) bool {
			fixed := b.Clone()
			for _, cell := range cells {
				fixed.Tiles[cell] = sokoban.Floor
			}
			return naivePushes(fixed) >= 0
		}
		for cell, tile := range b.Tiles {
			if tile == sokoban.Wall && !b.OnBorder(cell) {
				if walls = append(walls, cell); works(cell) {
					want = append(want, cell)
				}
			}
		}
		needed := min(len(want), 1)
		for i, first := range walls {
			if needed == 0 && slices.ContainsFunc(walls[:i], func(second int) bool { return works(first, second) }) {
				needed = 2
			}
		}
		got := Repair(t.Context(), b, RepairOptions{})
		if !slices.Equal(got.Fixing, want) || len(got.Removed) != needed || got.Undecided {
			t.Fatalf("got %v and removed %v, want %v and %d removed\n%v", got.Fixing, got.Removed, want, needed, b)
		}
		if needed > 0 {
			checkSolution(t, got.Board, got.Result)
			singles, pairs = singles+2-needed, pairs+needed-1
		}
	}
	if singles < 10 || pairs < 5 {
		t.Errorf("only %d single and %d double repairs were tested", singles, pairs)
	}
}

func TestRepairPrefersDoubtAndKeepsLocks(t *testing.T) {
	b := sokoban.MustParse(`
#########
#   #   #
#@$ #   #
#   #.  #
#   #   #
#########`)
	all := Repair(t.Context(), b, RepairOptions{})
	if len(all.Fixing) < 2 {
		t.Fatalf("fixing walls: %v", all.Fixing)
	}
	for _, wall := range all.Fixing {
		opt := RepairOptions{Certainty: slices.Repeat([]float32{0.9}, len(b.Tiles)), Locked: make([]bool, len(b.Tiles)), Quick: true}
		opt.Certainty[wall] = 0.5
		if got := Repair(t.Context(), b, opt); !slices.Equal(got.Removed, []int{wall}) {
			t.Errorf("doubting %d removed %v", wall, got.Removed)
		}
		opt.Locked[wall] = true
		if got := Repair(t.Context(), b, opt); len(got.Removed) != 1 || got.Board.Tiles[wall] != sokoban.Wall {
			t.Errorf("locking %d removed %v", wall, got.Removed)
		}
	}
}
