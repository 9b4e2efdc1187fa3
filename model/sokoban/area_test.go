package sokoban

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The oracle sweeps the whole board until nothing more is marked.
func TestFloodAgreesWithSweeping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := NewBoard(rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height"))
		n := len(b.Tiles)
		open := rapid.SliceOfN(rapid.Bool(), n, n).Draw(t, "open")
		from := rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 3).Draw(t, "from")
		want := make([]bool, n)
		for range n {
			for cell := range want {
				want[cell] = want[cell] || slices.Contains(from, cell) || open[cell] && b.Touches(cell, want)
			}
		}
		if got := b.Flood(from, func(cell int) bool { return open[cell] }); !slices.Equal(got, want) {
			t.Fatalf("marked %v, want %v", got, want)
		}
	})
}

func TestBoxesAreFrozenByWallsAndEachOther(t *testing.T) {
	b := MustParse("#######\n#$ $$ #\n#  $  #\n#     #\n#######")
	anyPush := func(int, Direction) bool { return true }
	if got := b.Frozen(b.Where(Tile.HasBox), anyPush); !slices.Equal(got, []int{8, 10, 11}) {
		t.Errorf("frozen: %v", got)
	}
	upOrDown := func(_ int, d Direction) bool { return d == Up || d == Down }
	if got := b.Frozen(b.Where(Tile.HasBox), upOrDown); !slices.Equal(got, []int{8, 10, 11, 17}) {
		t.Errorf("frozen if no push across is useful: %v", got)
	}
}
