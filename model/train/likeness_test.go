package train

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"testing"

	"unmask/model/stats"
)

// solid reads a 3×3 grid that is filled with one tile. Tile 0 is wall.
func solid(tile uint8) (walls int, windows iter.Seq[stats.Pattern]) {
	cells := slices.Repeat([]uint8{tile}, 9)
	return bytes.Count(cells, []byte{0}), stats.Windows(cells, 3)
}

func TestLikenessComparesAsManySamplesAsAreHeldOut(t *testing.T) {
	y := Yardstick[uint8]{Tile: "walls", Training: []uint8{0, 1}, HeldOut: []uint8{1, 0}, Read: solid}
	for range 2 {
		e := Evaluation{Metrics: Metrics{}}
		y.Measure(&e, []uint8{63, 63, 0}) // the first two share no pattern with the training grids
		if want := (Metrics{JSDMetric: 1, FloorMetric: 0, "walls_mean": 3}); !maps.Equal(e.Metrics, want) {
			t.Errorf("got %v, want %v", e.Metrics, want)
		}
		if !maps.Equal(e.Counts.Samples, stats.Histogram{0: 2, 9: 1}) || !maps.Equal(e.Counts.Training, stats.Histogram{0: 1, 9: 1}) {
			t.Errorf("the counts are %+v", e.Counts)
		}
	}
}
