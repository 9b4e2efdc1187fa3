package design

import (
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban/generate/request"
)

func TestACurveClimbsThroughItsRangeWithRests(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := rapid.Float64Range(0, 60).Draw(t, "low")
		r := request.Range{Low: low, High: low + rapid.Float64Range(10, 30).Draw(t, "width")}
		n := rapid.IntRange(2, 60).Draw(t, "levels")
		peak, rests := 0.0, 0
		for i := range n {
			got := onCurve(r, i, n)
			switch {
			case got < r.Low || got > r.High:
				t.Fatalf("level %d is at %v", i, got)
			case got > peak:
				peak = got
			case i == n-1 || onCurve(r, i+1, n) <= peak:
				t.Fatalf("no climb follows the rest at level %d", i)
			default:
				rests++
			}
		}
		if rests != (n-1)/5 || onCurve(r, 0, n) > r.Low+2 || peak < r.High-2 {
			t.Fatalf("%d rests, from %v to %v", rests, onCurve(r, 0, n), peak)
		}
	})
}
