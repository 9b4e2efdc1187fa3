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

// Yardstick measures how like its training data a task's samples are, which are grids of any type.
// It reads no grid until it measures.
type Yardstick[Grid any] struct {
	Tile              string // the one that is counted, in the plural
	Training, HeldOut []Grid
	Read              func(Grid) (count int, windows iter.Seq[stats.Pattern])

	counts   stats.Histogram
	patterns stats.Patterns
}

// Measure gives an evaluation its samples' Counts, and their JSD beside its floor. JSD falls with
// the size of a sample, so it takes only as many as there are held-out grids for the floor.
func (y *Yardstick[Grid]) Measure(e *Evaluation, samples []Grid) {
	if y.patterns == nil {
		y.patterns = stats.Patterns{}
		for _, g := range y.Training {
			count, windows := y.Read(g)
			y.counts.Add(count)
			y.patterns.Add(windows)
		}
	}
	e.Counts = &Counts{Of: y.Tile, Training: y.counts}
	drawn := stats.NewDivergence(y.patterns)
	floor := stats.NewDivergence(y.patterns)
	for i, g := range samples {
		count, windows := y.Read(g)
		e.Counts.Samples.Add(count)
		if i < len(y.HeldOut) {
			_, heldOut := y.Read(y.HeldOut[i])
			drawn.Add(windows)
			floor.Add(heldOut)
		}
	}
	e.Metrics[strings.ReplaceAll(y.Tile, " ", "_")+"_mean"] = e.Counts.Samples.Mean().Value
	e.Metrics[JSDMetric] = drawn.Bits()
	e.Metrics[FloorMetric] = floor.Bits()
}
