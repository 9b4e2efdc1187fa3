package charts

import (
	"math"
	"strconv"

	"gonum.org/v1/plot"
)

// scale maps an axis's values to 0…1. gonum/plot only ever sees that unit
// range, because its own axes panic on empty, constant and zero data.
type scale struct {
	Axis
	low, high float64 // logarithms on a log axis
}

// farthest keeps differences between values finite.
const farthest = 1e150

func newScale(a Axis) *scale { return &scale{a, math.Inf(1), math.Inf(-1)} }

func (s *scale) accepts(v float64) bool { return finite(v) && (v > 0 || !s.Log) }

func (s *scale) position(v float64) float64 {
	if s.Log {
		return math.Log10(min(max(v, 1/farthest), farthest))
	}
	return min(max(v, -farthest), farthest)
}

func (s *scale) include(v float64) {
	if s.accepts(v) {
		s.low, s.high = min(s.low, s.position(v)), max(s.high, s.position(v))
	}
}

// settle fixes the range, leaving the given share of it as a margin at each end.
func (s *scale) settle(margin float64) {
	if len(s.Categories) > 0 {
		s.low = -0.5
		s.high = float64(len(s.Categories)) - 0.5
		return
	}
	if s.FromZero {
		s.include(0)
	}
	if s.Reach > 0 {
		s.include(s.Reach)
	}
	if s.low > s.high {
		s.low, s.high = 0, 1
	}
	startsAtZero := !s.Log && s.low == 0
	pad := margin * (s.high - s.low)
	if size := math.Abs(s.high); s.high-s.low <= 1e-9*size+1/farthest {
		pad = max(0.1*size, 0.1)
		if s.Whole {
			pad = max(pad, 1)
		}
	}
	s.low, s.high = s.low-pad, s.high+pad
	if startsAtZero {
		s.low = 0
	}
}

// unit is where a value falls, held inside the axis.
func (s *scale) unit(v float64) float64 {
	return min(max((s.position(v)-s.low)/(s.high-s.low), 0), 1)
}

// ticks labels about most positions.
func (s *scale) ticks(most int) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	for i, name := range s.Categories {
		ticks = append(ticks, plot.Tick{Value: s.unit(float64(i)), Label: name})
	}
	if len(ticks) > 0 {
		return ticks
	}
	most = max(most, 5)
	var values []float64
	if s.Log {
		values = logSteps(s.low, s.high, most)
	} else {
		values = evenSteps(s.low, s.high, most, s.Whole)
	}
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: s.unit(v), Label: s.label(v)})
	}
	return ticks
}

func (s *scale) label(v float64) string {
	short := func(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) }
	switch size := math.Abs(v); {
	case s.Percent:
		return short(100*v) + "%"
	case size >= 1e6 && size < 1e9:
		return short(v/1e6) + "M"
	case size >= 1e3 && size < 1e6:
		return short(v/1e3) + "k"
	}
	return short(v)
}

// evenSteps lists the multiples of 1, 2 or 5 times a power of ten from low to high.
func evenSteps(low, high float64, most int, whole bool) []float64 {
	least := (high - low) / float64(most)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * power
	for _, times := range []float64{5, 2, 1} {
		if times*power >= least {
			step = times * power
		}
	}
	if whole {
		step = max(step, 1)
	}
	var values []float64
	for i := range most + 1 {
		if v := (math.Ceil(low/step) + float64(i)) * step; v <= high {
			values = append(values, v)
		}
	}
	return values
}

// logSteps picks round values between two powers of ten.
func logSteps(low, high float64, most int) []float64 {
	if high-low < 1 {
		return evenSteps(math.Pow(10, low), math.Pow(10, high), most, false)
	}
	multiples := []float64{1, 2, 5}
	stride := 1.0
	switch decades := high - low; {
	case 2*decades > float64(most+1):
		multiples = []float64{1}
		stride = math.Ceil(decades / float64(most))
	case 3*decades > float64(most+1):
		multiples = []float64{1, 3}
	}
	var values []float64
	for power := math.Floor(low); power <= high; power += stride {
		for _, times := range multiples {
			if at := power + math.Log10(times); at >= low && at <= high {
				values = append(values, times*math.Pow(10, power))
			}
		}
	}
	return values
}
