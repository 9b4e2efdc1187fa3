package studies

import (
	"context"
	"fmt"
	"math"
	"slices"

	"unmask/model/sokoban/metrics"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// replicates is a row that is measured several times: for each of its models, from each seed.
type replicates struct {
	trials []*levelTrial // model by model
	models int
}

// openReplicates starts a trial for each model and seed of a row.
func (b *boardStudy) openReplicates(ctx context.Context, row *study.Row) (study.Trial, error) {
	models, err := b.Study.ModelsOf(*row)
	if err != nil {
		return nil, err
	}
	r := &replicates{models: len(models)}
	seeds := b.Study.Options.Whole(seedsOption)
	for k := range len(models) * seeds {
		t, err := b.openModel(ctx, row, models[k/seeds], b.Study.Seed+uint64(k))
		if err != nil {
			return nil, err
		}
		r.trials = append(r.trials, t)
	}
	row.Replicates = len(r.trials)
	if len(r.trials) == 1 {
		return r.trials[0], nil
	}
	return r, nil
}

func (r *replicates) Extend(ctx context.Context, from, end int) (first []train.Sample, err error) {
	for _, t := range slices.Backward(r.trials) {
		if first, err = t.Extend(ctx, from, end); err != nil {
			return nil, err
		}
	}
	return first, nil
}

func (r *replicates) Summarise(row *study.Row) {
	var reports []*metrics.Report
	var measures [][]stats.Measure
	for _, t := range r.trials {
		report := t.evaluation.Report()
		reports = append(reports, report)
		measures = append(measures, report.Measures())
	}
	// Samples of one model are not independent draws of its training.
	units := len(r.trials)
	what := "sampling seeds"
	if r.models > 1 {
		units = r.models
		what = "training runs"
	}
	Findings{metrics.Pool(reports...), r.trials[0].drawn}.fill(row)
	for i := range row.Measures {
		values := make([]float64, units)
		for k, m := range measures {
			values[k*units/len(measures)] += m[i].Value * float64(units) / float64(len(measures))
		}
		row.Measures[i] = across(row.Measures[i], values)
	}
	row.Notes = slices.Concat(reports[0].Notes(), r.trials[0].notes, []string{
		fmt.Sprintf("Figures are means of %d samples of n boards, with intervals across %d %s.", len(r.trials), units, what),
	})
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
