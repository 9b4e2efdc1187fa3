package tiles

import (
	"context"
	"hash/maphash"
	"iter"
	"maps"
	"math"

	"gonum.org/v1/gonum/stat"

	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// charted is the token whose counts are charted: the commonest after the background.
const charted Token = 1

// likeness is what a run measures of a grid.
func (g Grid) likeness() (int, iter.Seq[stats.Pattern]) {
	return g.Count(charted), stats.Windows(g.Cells, g.Width)
}

// copiedSide is that of the windows that are sought in the training levels. Small ones recur by chance.
const copiedSide = 8

// reference is the training levels, made ready to measure others by.
type reference struct {
	*Data
	patterns stats.Patterns
	seed     maphash.Seed
	windows  map[uint64]bool
	levels   map[string]bool
}

// newReference counts the patterns and the windows of the training levels.
func newReference(d *Data) *reference {
	r := &reference{d, stats.Patterns{}, maphash.MakeSeed(), map[uint64]bool{}, map[string]bool{}}
	for _, g := range d.Train {
		r.patterns.Add(stats.Windows(g.Cells, g.Width))
		r.levels[g.key()] = true
		for _, w := range r.largeWindows(g) {
			r.windows[w] = true
		}
	}
	return r
}

// largeWindows lists a hash of each window that holds more than one symbol.
func (ref *reference) largeWindows(g Grid) (hashes []uint64) {
	for y := range g.Height - copiedSide + 1 {
		for x := range g.Width - copiedSide + 1 {
			if w := g.part(x, y, copiedSide, copiedSide); used(w) != only(w.Cells[0]) {
				hashes = append(hashes, maphash.Bytes(ref.seed, w.Cells))
			}
		}
	}
	return hashes
}

// jsd is the mean divergence of groups of n levels, and NaN if there are too few for one.
func (ref *reference) jsd(levels []Grid, n int) float64 {
	var bits []float64
	for ; n > 0 && len(levels) >= n; levels = levels[n:] {
		d := stats.NewDivergence(ref.patterns)
		for _, g := range levels[:n] {
			d.Add(stats.Windows(g.Cells, g.Width))
		}
		bits = append(bits, d.Bits())
	}
	return stat.Mean(bits, nil)
}

// tally measures a growing sample.
type tally struct {
	*reference
	source func(ctx context.Context, from, end int, add func(int, Grid) error) error
	counts [MaxSymbols]stats.Histogram // by token

	first                       []Grid // those that JSD is measured on
	copiedWindows, copiedLevels stats.Share
}

// mostGroups bounds the groups over which JSD is averaged.
const mostGroups = 20

// Extend implements study.Trial, as does Summarise.
func (t *tally) Extend(ctx context.Context, from, end int) (levels []train.Sample, err error) {
	err = t.source(ctx, from, end, func(_ int, g Grid) error {
		t.add(g)
		levels = append(levels, t.Sample(g))
		return nil
	})
	return levels, err
}

func (t *tally) add(g Grid) {
	if len(t.first) < mostGroups*len(t.HeldOut) {
		t.first = append(t.first, g)
	}
	for token := range Token(len(t.Symbols)) {
		t.counts[token].Add(g.Count(token))
	}
	t.copiedLevels.Add(t.levels[g.key()])
	for _, w := range t.largeWindows(g) {
		t.copiedWindows.Add(t.windows[w])
	}
}

// point compares groups of n levels. JSD falls as a sample grows, so the
// groups are never larger than the held-out levels that give its floor.
func (t *tally) point(n int) stats.JSDPoint {
	n = min(n, len(t.first), len(t.HeldOut))
	return stats.JSDPoint{N: n, JSD: stats.Number(t.jsd(t.first, n)), Floor: stats.Number(t.jsd(t.HeldOut, n))}
}

func (t *tally) Summarise(row *study.Row) {
	row.Counts = maps.Clone(t.counts[charted])
	row.Curve = []stats.JSDPoint{}
	for _, n := range stats.Doublings(2*min(len(t.first), len(t.HeldOut)) - 1) {
		row.Curve = append(row.Curve, t.point(n))
	}
	p := t.point(math.MaxInt)
	row.Measures = []stats.Measure{
		{Key: "jsd", Label: "JSD", Estimate: stats.Exactly(float64(p.JSD)), Decimals: 4},
		{Key: "jsd_floor", Label: "JSD floor", Estimate: stats.Exactly(float64(p.Floor)), Decimals: 4},
		{Key: "jsd_ratio", Label: "JSD ÷ floor", Estimate: stats.Exactly(float64(p.JSD / p.Floor)), Decimals: 2},
		// Windows overlap, so a binomial interval would be too narrow.
		{Key: "copied_windows", Label: "Copied 8×8 windows", Estimate: stats.Exactly(t.copiedWindows.Value()), Decimals: stats.FinePercentage},
		{Key: "copied_levels", Label: "Copied levels", Estimate: t.copiedLevels.Estimate(), Decimals: stats.Percentage},
	}
	row.Measures = append(row.Measures, t.countMeasures(func(token Token) stats.Histogram { return t.counts[token] })...)
}

// countMeasures has the mean count of each token.
func (a Alphabet) countMeasures(counts func(Token) stats.Histogram) (measures []stats.Measure) {
	for t := range Token(len(a.Symbols)) {
		measures = append(measures, stats.Measure{Key: "count_" + a.Name(t), Label: "Mean count of “" + a.Name(t) + "”", Estimate: counts(t).Mean(), Decimals: 1})
	}
	return measures
}
