// Package metrics measures sets of Sokoban boards: how many can be solved, and
// how closely they follow a corpus. docs/researcher.md defines each figure.
package metrics

import "unmask/model/internal/stats"

// The public names of the statistics that all puzzles share.
type (
	// Share is a Count out of a total, Of, with Wilson's 95% Interval.
	Share = stats.Share
	// Estimate is a Value and its 95% interval, Low to High. What is not known is NaN.
	Estimate = stats.Estimate
	// Histogram maps a value to the number of times it was seen.
	Histogram = stats.Histogram
	// Number is a figure that may be undefined: NaN in Go, null in JSON.
	Number = stats.Number
)

// Exactly is an estimate with no interval.
func Exactly(value float64) Estimate { return stats.Exactly(value) }
