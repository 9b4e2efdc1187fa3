package charts

import (
	"math"
	"strings"

	"unmask/model/sokoban/metrics"
	"unmask/model/stats"
)

// JSD plots the samples' divergence against their size, beside the floor without which it
// means nothing. With paper set it adds the Sokoban paper's curve.
func JSD(floors []stats.JSDPoint, paper bool, samples ...Sample) Chart {
	largest := 0
	for _, sample := range samples {
		for _, p := range sample.Curve {
			largest = max(largest, p.N)
		}
	}
	c := Chart{Title: "3×3 pattern divergence", X: Axis{Label: "boards", Log: true, Whole: true}, Y: Axis{Label: "JSD (bits)", Log: true}}
	add := func(s Series, curve []stats.JSDPoint, of func(stats.JSDPoint) stats.Number) {
		for _, p := range curve {
			// The yardsticks' long tail would squeeze a small sample into a corner.
			if largest == 0 || p.N <= max(2*largest, 250) {
				s.Points = append(s.Points, exact(float64(p.N), float64(of(p))))
			}
		}
		c.Series = append(c.Series, s)
	}
	jsd := func(p stats.JSDPoint) stats.Number { return p.JSD }
	add(Series{Name: "real levels (the floor)", Dash: 1}, floors, func(p stats.JSDPoint) stats.Number { return p.Floor })
	if paper {
		add(Series{Name: "published model", Mark: Rings}, metrics.PublishedJSD(), jsd)
	}
	for _, s := range samples {
		add(Series{Name: s.Name, Mark: Curve, Ink: s.Ink, Dash: s.Dash}, s.Curve, jsd)
	}
	return c
}

// smoothed draws noisy points faintly, behind their running mean.
func smoothed(name string, ink Ink, points []Point) []Series {
	const mostDrawn = 1000 // more cost time and show nothing new
	stride := (len(points) + mostDrawn - 1) / mostDrawn
	raw := Series{Mark: FaintLine, Ink: ink}
	smooth := Series{Name: name, Hint: strings.TrimPrefix(name+", smoothed", ", "), Ink: ink}
	// sums and counts run over the finite values before each index.
	sums, counts := make([]float64, len(points)+1), make([]float64, len(points)+1)
	for i, p := range points {
		sums[i+1], counts[i+1] = sums[i], counts[i]
		if finite(p.Y.Value) {
			sums[i+1], counts[i+1] = sums[i]+p.Y.Value, counts[i]+1
		}
	}
	for i, p := range points {
		if i%stride != 0 && i != len(points)-1 {
			continue
		}
		// The window is centred, so the curve does not lag, and narrow at the
		// start, where a loss falls fast.
		reach := min(i/4, int(math.Ceil(float64(len(points))/40)))
		from := i - reach
		to := min(i+reach+1, len(points))
		raw.Points = append(raw.Points, exact(p.X, p.Y.Value))
		smooth.Points = append(smooth.Points, exact(p.X, (sums[to]-sums[from])/(counts[to]-counts[from])))
	}
	return []Series{raw, smooth}
}
