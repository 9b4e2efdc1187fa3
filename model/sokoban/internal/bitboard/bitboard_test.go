package bitboard

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/sokoban"
)

func TestAFloodIsThatOfAPlainBoard(t *testing.T) {
	checkFloods[[1]uint64](t, 8)
	checkFloods[[2]uint64](t, 11)
	checkFloods[[9]uint64](t, 24)
}

func checkFloods[W Words](t *testing.T, side int) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		b := sokoban.NewBoard(side-rng.IntN(3), side)
		inner := b.Where(func(t sokoban.Tile) bool { return t == sokoban.Floor })
		for range len(inner) / 2 {
			b.Tiles[inner[rng.IntN(len(inner))]] = sokoban.Box
		}
		free := b.Cells(b.Free)
		from := free[rng.IntN(len(free))]
		floor, area := Of[W](inner...), Of[W](from)
		walks := Steps[W]{b.Width, [4]Set[W]{floor, floor, floor, floor}}
		walks.Flood(&area, new(Of[W](b.Where(sokoban.Tile.HasBox)...)))
		if got := slices.Collect(area.All()); !slices.Equal(got, b.Marked(b.Flood([]int{from}, b.Free))) {
			t.Fatalf("cell %d reaches %v in\n%s", from, got, b)
		}
	}
}
