package charts

import (
	"math"
	"testing"
)

func TestAClickOnADrawnPointFindsItsPlace(t *testing.T) {
	const width, height = 500, 160
	levels := make([]PackLevel, 30)
	for i := range levels {
		levels[i] = PackLevel{Place: i + 1, Difficulty: float64(3 * i)}
	}
	plain, _ := DifficultyCurve("", levels).Plot(width, height, 1, false)
	for _, place := range []int{1, 12, 30} {
		levels[place-1].Selected = true
		chart := DifficultyCurve("", levels)
		levels[place-1].Selected = false
		marked, probe := chart.Plot(width, height, 1, false)
		var sum, n float64
		for i := range marked.Pix {
			if marked.Pix[i] != plain.Pix[i] {
				sum, n = sum+float64(i/4%width), n+1
			}
		}
		if got, _ := probe.X(sum / n); !(math.Abs(got-float64(place)) < 0.25) {
			t.Errorf("the mark on level %d is found at %v", place, got)
		}
	}
}
