package stats

import "math"

// Measure is one named figure of a sample, of any puzzle.
type Measure struct {
	Key   string // its name in JSON and CSV
	Label string
	Estimate
	// Decimals is how finely it is shown. Below zero, it is shown as a percentage.
	Decimals int
}

// The Decimals of measures that run from 0 to 1.
const (
	Percentage     = -1
	FinePercentage = -2 // for rare things
)

// Known reports whether the sample gives the figure a value.
func (m Measure) Known() bool { return !math.IsNaN(m.Value) }

// String is the value and its interval, for reading.
func (m Measure) String() string { return m.Format(m.Decimals) }

// Find returns the measure with the given key, which is not Known if there is none.
func Find(measures []Measure, key string) Measure {
	for _, m := range measures {
		if m.Key == key {
			return m
		}
	}
	return Measure{Key: key, Estimate: Exactly(math.NaN())}
}
