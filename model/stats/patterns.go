package stats

import (
	"iter"
	"math"
	"slices"
)

// Pattern is a 3×3 window of a grid: nine tokens below 64, of six bits each, column by column.
type Pattern uint64

// Windows gives every 3×3 window of a grid, whose cells are in reading order.
func Windows[T ~uint8](cells []T, width int) iter.Seq[Pattern] {
	const nineTokens = 1<<54 - 1
	return func(yield func(Pattern) bool) {
		for row := 0; width > 0 && (row+3)*width <= len(cells); row++ {
			var p Pattern
			for column := range width {
				top := row*width + column
				p = p<<18 | Pattern(cells[top])<<12 | Pattern(cells[top+width])<<6 | Pattern(cells[top+2*width])
				if column >= 2 && !yield(p&nineTokens) {
					return
				}
			}
		}
	}
}

// Patterns counts the windows of a corpus.
type Patterns map[Pattern]int

// Add counts a grid's windows.
func (p Patterns) Add(windows iter.Seq[Pattern]) {
	for w := range windows {
		p[w]++
	}
}

// Total is how many windows were counted.
func (p Patterns) Total() (total int) {
	for _, count := range p {
		total += count
	}
	return total
}

// Divergence compares the patterns of a growing sample with those of a corpus.
type Divergence struct {
	N int // grids so far

	corpus                   Patterns
	slots                    map[Pattern]int
	pairs                    []countPair // in order of first sight, so that sums repeat exactly
	sampleTotal, corpusTotal int
	sizes                    []int
	curve                    []JSDPoint
}

type countPair struct{ sample, corpus int }

// NewDivergence starts with an empty sample. Its curve gets a point as the sample reaches each of the sizes.
func NewDivergence(corpus Patterns, sizes ...int) *Divergence {
	return &Divergence{corpus: corpus, corpusTotal: corpus.Total(), slots: map[Pattern]int{}, sizes: sizes}
}

// Add counts the windows of one more grid of the sample.
func (d *Divergence) Add(windows iter.Seq[Pattern]) {
	for w := range windows {
		slot, seen := d.slots[w]
		if !seen {
			slot = len(d.pairs)
			d.slots[w] = slot
			d.pairs = append(d.pairs, countPair{corpus: d.corpus[w]})
		}
		d.pairs[slot].sample++
		d.sampleTotal++
	}
	d.N++
	if slices.Contains(d.sizes, d.N) {
		d.curve = append(d.curve, d.point())
	}
}

func (d *Divergence) point() JSDPoint { return JSDPoint{N: d.N, JSD: Number(d.Bits())} }

// Curve is the divergence at each of the sizes that the sample has passed, and now.
func (d *Divergence) Curve() []JSDPoint {
	if d.N == 0 || slices.Contains(d.sizes, d.N) {
		return slices.Clone(d.curve)
	}
	return append(slices.Clone(d.curve), d.point())
}

// Floor takes the sample for held-out grids, and gives their divergence at each of the sizes that it has reached.
func (d *Divergence) Floor() (floor []JSDPoint) {
	for _, p := range d.curve {
		floor = append(floor, JSDPoint{N: p.N, JSD: p.JSD, Floor: p.JSD})
	}
	return floor
}

// Bits is the unsmoothed Jensen–Shannon divergence, or NaN if either side is empty.
func (d *Divergence) Bits() float64 {
	if d.sampleTotal == 0 || d.corpusTotal == 0 {
		return math.NaN()
	}
	sum := 0.0
	unseen := d.corpusTotal
	for _, pair := range d.pairs {
		p := float64(pair.sample) / float64(d.sampleTotal)
		q := float64(pair.corpus) / float64(d.corpusTotal)
		sum += p * math.Log2(2*p/(p+q))
		if q > 0 {
			sum += q * math.Log2(2*q/(p+q))
		}
		unseen -= pair.corpus
	}
	// A pattern that the sample lacks adds q·log₂2, so those need no visit.
	return max(0, (sum+float64(unseen)/float64(d.corpusTotal))/2)
}

// JSDPoint is the divergence of a sample's first N grids, beside its floor: that of as
// many held-out ones.
type JSDPoint struct {
	N     int    `json:"n"`
	JSD   Number `json:"jsd"`
	Floor Number `json:"floor"`
}

// Doublings lists the powers of two up to a limit: sizes for a curve.
func Doublings(limit int) (sizes []int) {
	for n := 1; n <= limit; n *= 2 {
		sizes = append(sizes, n)
	}
	return sizes
}
