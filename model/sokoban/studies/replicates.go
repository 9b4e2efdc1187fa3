package studies

import (
	"fmt"
	"math"

	"unmask/model/sokoban/metrics"
	"unmask/model/stats"
	"unmask/model/study"
)

// average gives a row the means of its replicates' measures, which come from so many models.
func average(row *study.Row, reports []*metrics.Report, models int) {
	// Samples of one model are not independent draws of its training.
	units, what := len(reports), "sampling seeds"
	if models > 1 {
		units, what = models, "training runs"
	}
	var measures [][]stats.Measure
	for _, report := range reports {
		measures = append(measures, report.Measures())
	}
	for i := range row.Measures {
		values := make([]float64, units)
		for k, m := range measures {
			values[k*units/len(measures)] += m[i].Value * float64(units) / float64(len(measures))
		}
		row.Measures[i] = across(row.Measures[i], values)
	}
	row.Notes = append(row.Notes, fmt.Sprintf("Figures are means of %d samples of n boards, with intervals across %d %s.", len(reports), units, what))
}

// across gives a measure the mean of values, and Student's interval. A few values may agree by
// chance, so it is never narrower than the pooled boards' own.
func across(pooled stats.Measure, values []float64) stats.Measure {
	e := stats.Mean(values)
	if math.IsNaN(e.Value) {
		return pooled
	}
	e.Low = max(0, e.Low)
	if !math.IsNaN(pooled.Low) {
		e.Low, e.High = min(e.Low, pooled.Low), max(e.High, pooled.High)
	}
	if pooled.Decimals < 0 {
		e.High = min(e.High, 1)
	}
	pooled.Estimate = e
	return pooled
}
