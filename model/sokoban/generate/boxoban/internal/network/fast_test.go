package network

import (
	"slices"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/nn/nets"
	"unmask/model/sokoban"
)

// ruled is a decoder of one-box 4×4 grids, with rules in place of the network.
func ruled(seed uint64, wall, piece func(q *Query, cell int) float32, grid []sokoban.Tile) *Decoder {
	net := &Net{Layout: Layout{Height: 4, Width: 4, MinBoxes: 1, MaxBoxes: 1}, Gated: new(nets.Gated)}
	d := NewDecoder(net, func(q *Query) error {
		q.Tiles, q.Pieces = slices.Repeat([]float32{-99}, len(q.Grid)*NumTiles), nil
		for cell := range q.Grid {
			q.Tiles[cell*NumTiles+int(sokoban.Floor)], q.Tiles[cell*NumTiles+int(sokoban.Wall)] = 0, wall(q, cell)
			q.Pieces = append(q.Pieces, slices.Repeat([]float32{piece(q, cell)}, int(NumPieces))...)
		}
		return nil
	}, diffusion.Stream(seed, 0))
	d.Grid = grid // and no cell is given
	return d
}

func indifferent(*Query, int) float32 { return 0 }

func sketch(t *testing.T, rows ...string) []sokoban.Tile {
	b, err := sokoban.FromRows(rows)
	if err != nil {
		t.Fatal(err)
	}
	return b.Tiles
}

func TestFastRevealsSureCellsTogetherButNoNeighbours(t *testing.T) {
	d := ruled(1, func(*Query, int) float32 { return -30 }, indifferent, sketch(t, "????", "????", "????", "????"))
	d.Fast()
	unmasking := d.Trace[:16]
	for i, x := range unmasking {
		for _, y := range unmasking[:i] {
			if down, across := x.Cell/4-y.Cell/4, x.Cell%4-y.Cell%4; x.Step == y.Step && down*down+across*across <= 4 {
				t.Errorf("cells %d and %d came in one step", x.Cell, y.Cell)
			}
		}
	}
	if steps := unmasking[15].Step + 1; steps > 8 {
		t.Errorf("16 sure cells took %d steps", steps)
	}
}

func TestFastOpensTheUnexpectedWallInFewCalls(t *testing.T) {
	for _, odd := range []int{4, 5, 6, 7} {
		d := ruled(1, func(_ *Query, cell int) float32 {
			if cell == odd {
				return -5
			}
			return 5
		}, indifferent, sketch(t, "    ", "####", "####", "####"))
		d.Fast()
		if d.Grid[odd] != sokoban.Floor || (sokoban.Board{Tiles: d.Grid}).Count().Walls != 11 || d.Calls > fastTries*(3+2*groups) {
			t.Errorf("wall %d: %v after %d calls", odd, d.Grid, d.Calls)
		}
	}
}

func TestMendingMovesOnlyAPieceOutOfPlace(t *testing.T) {
	for seed := range uint64(10) {
		d := ruled(seed, indifferent, func(_ *Query, cell int) float32 {
			if cell == 1 {
				return -30
			}
			return 0
		}, sketch(t, ".$@ ", "####", "####", "####"))
		d.mend()
		if want := sketch(t, ". @$", "####", "####", "####"); !slices.Equal(d.Grid, want) || d.Lifted != (Pieces{}) {
			t.Errorf("seed %d: %v", seed, d.Grid)
		}
	}
}
