package network

import (
	"slices"
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/nn/nets"
	"unmask/model/sokoban"
)

// refineWith refines a sketch of a one-box grid, with a rule standing in for the
// network: wallLogit scores wall against floor, and every cell suits every piece.
func refineWith(t *testing.T, sketch string, seed uint64, wallLogit func(grid []sokoban.Tile, cell int) float32) string {
	t.Helper()
	b, err := sokoban.FromRows(strings.Split(sketch, "|"))
	if err != nil {
		t.Fatal(err)
	}
	net := &Net{Layout: Layout{Height: b.Height, Width: b.Width, MinBoxes: 1, MaxBoxes: 1}, Gated: new(nets.Gated)}
	d := NewDecoder(net, func(q *Query) error {
		q.Tiles = slices.Repeat([]float32{-99}, len(q.Grid)*NumTiles)
		for cell := range q.Grid {
			q.Tiles[cell*NumTiles+int(sokoban.Floor)], q.Tiles[cell*NumTiles+int(sokoban.Wall)] = 0, wallLogit(q.Grid, cell)
		}
		return nil
	}, diffusion.Stream(seed, 0))
	d.Grid = b.Tiles // and no cell is given
	d.Refine()
	if d.Err != nil {
		t.Fatal(d.Err)
	}
	b.Tiles = d.Grid
	return strings.Join(b.Rows(), "|")
}

func TestMissingPiecesMakeNoHolesInTheWalls(t *testing.T) {
	for seed := range uint64(20) {
		got := refineWith(t, "    ??|??????", seed, func([]sokoban.Tile, int) float32 { return 30 })
		if !strings.HasSuffix(got, "##|######") || strings.Count(got, " ") != 1 {
			t.Errorf("%q is not three pieces on the four cells of floor", got)
		}
	}
}

func TestRoomIsLeftForThePieces(t *testing.T) {
	if got := refineWith(t, "???|???", 1, func([]sokoban.Tile, int) float32 { return 30 }); strings.Count(got, "#") != 3 || strings.Contains(got, " ") {
		t.Errorf("%q is not three pieces and three walls", got)
	}
}

func TestTheLeastDoubtfulArrangementIsKept(t *testing.T) {
	const boards = 200
	kept := 0
	for seed := range uint64(boards) {
		got := refineWith(t, "   #", seed, func(grid []sokoban.Tile, _ int) float32 {
			if grid[0] == sokoban.Box {
				return 9
			}
			return -1
		})
		if got[0] == '$' {
			kept++
		}
	}
	// One try in three has the box there, so 1 − (2/3)^tries of the boards should.
	if kept < boards*8/10 {
		t.Errorf("%d of %d boards have the box where the wall is least surprising", kept, boards)
	}
}

func TestAnUnsurprisingArrangementEndsTheSearch(t *testing.T) {
	calls := func(wallLogit float32) (n int) {
		refineWith(t, "      #", 1, func(_ []sokoban.Tile, cell int) float32 {
			if cell == 0 {
				n++
			}
			return wallLogit
		})
		return n
	}
	const oneTry = 3 + 3 + 1 // to place three pieces, and to review them and the wall
	if sure, unsure := calls(9), calls(-9); sure != oneTry || unsure <= 3*oneTry {
		t.Errorf("%d calls when the wall is expected, and %d when it is not", sure, unsure)
	}
}

func TestOnlyAnUnexpectedWallIsOpened(t *testing.T) {
	got := refineWith(t, "#   #|#####", 1, func(_ []sokoban.Tile, cell int) float32 {
		if cell == 7 {
			return -5
		}
		return 5
	})
	if !strings.HasSuffix(got, "#|## ##") || got[0] != '#' {
		t.Errorf("%q", got)
	}
}
