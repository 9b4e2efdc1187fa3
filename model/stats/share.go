// Package stats has the intervals and histograms that every puzzle measures with.
package stats

import (
	"encoding/json"
	"fmt"
	"math"
)

// z95 is the normal quantile of a two-sided 95% interval.
const z95 = 1.959963984540054

// Share is a count out of a total.
type Share struct{ Count, Of int }

// Add counts one more case, and whether it is among those sought.
func (s *Share) Add(yes bool) {
	s.Of++
	if yes {
		s.Count++
	}
}

// Value is the share from 0 to 1, or NaN when nothing was counted.
func (s Share) Value() float64 { return float64(s.Count) / float64(s.Of) }

// Interval is Wilson's 95% score interval, which stays inside 0…1 and keeps a
// width at 0% and 100%.
func (s Share) Interval() (low, high float64) {
	if s.Of == 0 {
		return 0, 1
	}
	k, n := float64(s.Count), float64(s.Of)
	centre := (k + z95*z95/2) / (n + z95*z95)
	half := z95 * math.Sqrt(k*(n-k)/n+z95*z95/4) / (n + z95*z95)
	low, high = centre-half, centre+half
	if s.Count == 0 {
		low = 0
	}
	if s.Count == s.Of {
		high = 1
	}
	return low, high
}

// Estimate is the share with its interval.
func (s Share) Estimate() Estimate {
	low, high := s.Interval()
	return Estimate{s.Value(), low, high}
}

// String reads like "77.4% (75.5–79.2)".
func (s Share) String() string { return s.Estimate().Format(Percentage) }

// Estimate is a value and its 95% interval. What is not known is NaN.
type Estimate struct{ Value, Low, High float64 }

// Exactly is an estimate with no interval.
func Exactly(value float64) Estimate { return Estimate{value, math.NaN(), math.NaN()} }

// Format prints the estimate to a Measure's number of Decimals, like "68.6 (68.1–69.1)".
func (e Estimate) Format(decimals int) string {
	if math.IsNaN(e.Value) {
		return "–"
	}
	scale, unit := 1.0, ""
	if decimals < 0 {
		scale, unit, decimals = 100, "%", -decimals
	}
	text := fmt.Sprintf("%.*f%s", decimals, scale*e.Value, unit)
	low := fmt.Sprintf("%.*f", decimals, scale*e.Low)
	high := fmt.Sprintf("%.*f", decimals, scale*e.High)
	if low == high { // unknown, or too narrow to show
		return text
	}
	return text + " (" + low + "–" + high + ")"
}

// Number is a figure that may be undefined: NaN in Go, null in JSON.
type Number float64

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}
