package train

import (
	"iter"
	"strings"

	"unmask/model/stats"
)

// Counts is how often samples and training grids hold some tile: for each number, how many have that many.
type Counts struct {
	Of       string          `json:"of"` // the tile, in the plural
	Samples  stats.Histogram `json:"samples"`
	Training stats.Histogram `json:"training"`
}

// The Metrics of an evaluation that a Yardstick has measured.
const (
	JSDMetric   = "jsd"
	FloorMetric = "jsd_floor"
)

// Grids gives the cells and the width of each of some grids.
type Grids[T ~uint8] = iter.Seq2[[]T, int]

// GridsOf is n grids, each given by its index.
func GridsOf[T ~uint8](n int, grid func(i int) (cells []T, width int)) Grids[T] {
	return func(yield func([]T, int) bool) {
		for i := range n {
			if !yield(grid(i)) {
				return
			}
		}
	}
}

// Yardstick measures how like its training data a task's samples are.
type Yardstick[T ~uint8] struct {
	tile              T
	training, heldOut Grids[T]
	counts            Counts
	patterns          stats.Patterns // nil until the first Measure
}

// NewYardstick counts 3×3 patterns, and one tile, which has that name in the plural. It reads no grid until it measures.
func NewYardstick[T ~uint8](name string, tile T, training, heldOut Grids[T]) *Yardstick[T] {
	return &Yardstick[T]{tile: tile, training: training, heldOut: heldOut, counts: Counts{Of: name}}
}

func (y *Yardstick[T]) count(cells []T) (n int) {
	for _, t := range cells {
		if t == y.tile {
			n++
		}
	}
	return n
}

// Measure gives an evaluation its samples' Counts, and their JSD beside its floor. JSD falls with
// the size of a sample, so it takes only as many as there are held-out grids for the floor.
func (y *Yardstick[T]) Measure(e *Evaluation, samples Grids[T]) {
	if y.patterns == nil {
		y.patterns = stats.Patterns{}
		for cells, width := range y.training {
			y.counts.Training.Add(y.count(cells))
			y.patterns.Add(stats.Windows(cells, width))
		}
	}
	counts := y.counts
	drawn := stats.NewDivergence(y.patterns)
	floor := stats.NewDivergence(y.patterns)
	nextHeldOut, stop := iter.Pull2(y.heldOut)
	defer stop()
	for cells, width := range samples {
		counts.Samples.Add(y.count(cells))
		if other, otherWidth, ok := nextHeldOut(); ok {
			drawn.Add(stats.Windows(cells, width))
			floor.Add(stats.Windows(other, otherWidth))
		}
	}
	e.Counts = &counts
	e.Metrics[strings.ReplaceAll(counts.Of, " ", "_")+"_mean"] = counts.Samples.Mean().Value
	e.Metrics[JSDMetric] = drawn.Bits()
	e.Metrics[FloorMetric] = floor.Bits()
}
