package charts

import (
	"slices"

	"unmask/model/sokoban/studies"
	"unmask/model/stats"
	"unmask/model/study"
)

// byCalls sets a measure of each sample against the network calls that a board
// took. Samples that differ only in their steps share a line.
func byCalls(r *study.Result, key string) Chart {
	m := stats.Find(r.Measures(), key)
	return Chart{
		Title: m.Label + " against calls", Empty: "No boards yet",
		X: Axis{Label: "network calls a board", FromZero: true}, Y: Axis{Percent: m.Decimals < 0},
		Series: tradeOffs(r, study.StepsAxis, "calls_mean", key),
	}
}

// depthByCPU sets the depth that each sample reached against its cost. Samples
// that differ only in their budget share a line.
func depthByCPU(r *study.Result) Chart {
	return Chart{
		Title: "Depth against CPU time", Empty: "No levels yet",
		X: Axis{Label: "CPU seconds a level", Log: true}, Y: Axis{Label: "mean depth"},
		Series: tradeOffs(r, studies.BudgetAxis, studies.CPUMeasure, studies.DepthMeasure),
	}
}

// tradeOffs plots a gain against its cost, with a line for the samples that differ only along one axis.
func tradeOffs(r *study.Result, along, cost, gain string) (series []Series) {
	var lines []strand
	if at := r.Study.Varies(along); at >= 0 {
		lines = strands(r, at)
	} else {
		for i, row := range r.Rows {
			lines = append(lines, strand{row.Label, otherInk(i), []study.Row{row}})
		}
	}
	for _, line := range lines {
		curve := Series{Name: line.name, Mark: Curve, Ink: line.ink}
		for _, row := range line.rows {
			curve.Points = append(curve.Points, Point{stats.Find(row.Measures, cost).Value, stats.Find(row.Measures, gain).Estimate})
		}
		slices.SortFunc(curve.Points, byX)
		series = append(series, curve)
	}
	return series
}
