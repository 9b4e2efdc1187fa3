package stats

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Histogram maps a value to the number of times it was seen.
// The zero value is empty and ready to use.
type Histogram map[int]int

// Add counts one value.
func (h *Histogram) Add(value int) { h.count(value, 1) }

// Merge counts all that another histogram has.
func (h *Histogram) Merge(other Histogram) {
	for value, times := range other {
		h.count(value, times)
	}
}

func (h *Histogram) count(value, times int) {
	if *h == nil {
		*h = Histogram{}
	}
	(*h)[value] += times
}

// Values lists the values seen, in increasing order.
func (h Histogram) Values() []int { return slices.Sorted(maps.Keys(h)) }

// Total is how many values were counted.
func (h Histogram) Total() (total int) {
	for _, count := range h {
		total += count
	}
	return total
}

// Mean is the average with Student's 95% interval, cut off at zero unless a value is negative.
func (h Histogram) Mean() Estimate {
	var values, counts []float64
	for _, value := range h.Values() {
		values = append(values, float64(value))
		counts = append(counts, float64(h[value]))
	}
	mean, deviation := stat.MeanStdDev(values, counts)
	e := student(mean, deviation, h.Total())
	if len(values) > 0 && values[0] >= 0 {
		e.Low = max(0, e.Low)
	}
	return e
}

// Quantile is the least value that at least the share q of the values do not
// exceed, or NaN for an empty histogram.
func (h Histogram) Quantile(q float64) float64 {
	need := q * float64(h.Total())
	seen := 0
	for _, value := range h.Values() {
		seen += h[value]
		if float64(seen) >= need {
			return float64(value)
		}
	}
	return math.NaN()
}

// Mean is the average of some values, with Student's 95% interval.
func Mean(values []float64) Estimate {
	mean, deviation := stat.MeanStdDev(values, nil)
	return student(mean, deviation, len(values))
}

func student(mean, deviation float64, n int) Estimate {
	if n < 2 {
		return Exactly(mean)
	}
	half := distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975) * deviation / math.Sqrt(float64(n))
	return Estimate{mean, mean - half, mean + half}
}
