package charts

import (
	"slices"

	"unmask/model/compare"
	"unmask/model/metrics"
)

// Depths shows how many levels have each depth, from counts by depth.
func Depths(counts []int) Chart {
	bars := Series{Mark: Bars, Ink: otherInk(0)}
	if first := slices.IndexFunc(counts, func(n int) bool { return n > 0 }); first >= 0 {
		// Empty depths on both sides keep one or two bars from filling the chart.
		margin := max(1, (9-len(counts)+first)/2)
		padded := append(slices.Clone(counts), make([]int, margin)...)
		for depth := max(1, first-margin); depth < len(padded); depth++ {
			bars.Points = append(bars.Points, exact(float64(depth), float64(padded[depth])))
		}
	}
	return Chart{
		Title: "Depth", Empty: "No levels yet", Series: []Series{bars},
		X: Axis{Label: "fewest turns that solve a level", Whole: true}, Y: Axis{Label: "levels", Whole: true, FromZero: true},
	}
}

// depthByCPU sets the depth that each sample reached against its cost. Samples
// that differ only in their budget share a line.
func depthByCPU(r *compare.Result) Chart {
	c := Chart{
		Title: "Depth against CPU time", Empty: "No levels yet",
		X: Axis{Label: "CPU seconds a level", Log: true}, Y: Axis{Label: "mean depth"},
	}
	var lines []strand
	if at := r.Study.Varies(compare.BudgetAxis); at >= 0 {
		lines = strands(r, at)
	} else {
		for i, row := range r.Rows {
			lines = append(lines, strand{row.Label, otherInk(i), []compare.Row{row}})
		}
	}
	for _, line := range lines {
		curve := Series{Name: line.name, Mark: Curve, Ink: line.ink}
		for _, row := range line.rows {
			curve.Points = append(curve.Points, Point{metrics.Find(row.Measures, compare.CPUMeasure).Value, metrics.Find(row.Measures, compare.DepthMeasure).Estimate})
		}
		slices.SortFunc(curve.Points, byX)
		c.Series = append(c.Series, curve)
	}
	return c
}
