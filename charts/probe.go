package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// Probe reads values off a chart as it was drawn. That is quick, where drawing is not.
type Probe struct {
	data   vg.Rectangle
	layers []layer
}

// X is the value on the horizontal axis at a distance from the image's left, in points, if the image has a plot.
func (p Probe) X(left float64) (value float64, plotted bool) {
	if p.data == (vg.Rectangle{}) {
		return 0, false
	}
	x := p.layers[0].x
	value = x.low + (x.high-x.low)*p.share(left)
	if x.Log {
		value = math.Pow(10, value)
	}
	return value, true
}

func (p Probe) share(left float64) float64 {
	return (left - float64(p.data.Min.X)) / float64(p.data.Size().X)
}

// At gives a line for each curve, front first, with its point nearest to a distance from
// the image's left, in points. Outside the plot there are none.
func (p Probe) At(left float64) (lines []string) {
	at := p.share(left)
	if !(at >= 0 && at <= 1) {
		return nil
	}
	for _, l := range slices.Backward(p.layers) {
		if l.Mark == FaintLine {
			continue
		}
		point := slices.MinFunc(l.Points, func(a, b Point) int {
			return cmp.Compare(math.Abs(l.x.unit(a.X)-at), math.Abs(l.x.unit(b.X)-at))
		})
		text := l.y.reading(point.Y.Value)
		if finite(point.Y.Low) && finite(point.Y.High) {
			text += fmt.Sprintf(" (%s–%s)", l.y.reading(point.Y.Low), l.y.reading(point.Y.High))
		}
		if name := cmp.Or(l.Hint, l.Name); name != "" {
			text = name + ": " + text
		}
		lines = append(lines, fmt.Sprintf("%s at %s %s", text, l.x.Label, l.x.reading(point.X)))
	}
	return lines
}

func (s *scale) reading(v float64) string {
	switch {
	case s.Percent:
		return fmt.Sprintf("%.1f%%", 100*v)
	case s.Whole || math.Abs(v) >= 1000:
		return fmt.Sprintf("%.0f", v)
	}
	return strconv.FormatFloat(v, 'g', 4, 64)
}
