package charts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/studies"
	"unmask/model/stats"
	"unmask/model/study"
)

// Figure is a chart and a name for its file.
type Figure struct {
	Name string
	Chart
}

// Comparison draws a study's results, the most telling figures first.
func Comparison(r *study.Result) []Figure {
	var figures []Figure
	sokoban := studies.ReferenceOf(r)
	if sokoban != nil {
		figures = levelFigures(r, sokoban)
	} else if r.Corpus != nil {
		figures = corpusFigures(r)
	}
	var sweeps []Figure
	if len(r.Rows) > 1 || sokoban == nil {
		for _, key := range r.Headline {
			if m := stats.Find(r.Measures(), key); m.Label != "" {
				sweeps = append(sweeps, Figure{key, sweep(r, m)})
			}
		}
	}
	// Many overlaid histograms say less than their means do.
	const mostOverlaid = 4
	if len(r.Rows) > mostOverlaid {
		figures = append(sweeps, figures...)
	} else {
		figures = append(figures, sweeps...)
	}
	if r.Study.Puzzle == studies.Depth {
		figures = append([]Figure{{"depth_by_cpu", depthByCPU(r)}}, figures...)
	}
	if sokoban != nil && max(r.Study.Varies(study.SamplerAxis), r.Study.Varies(study.StepsAxis)) >= 0 {
		figures = append([]Figure{{"solvable_by_calls", byCalls(r, "solvable")}, {"jsd_by_calls", byCalls(r, "jsd_ratio")}}, figures...)
	}
	if r.Study.Varies(study.ModelAxis) >= 0 {
		training := []Figure{{"by_step", byTraining(r, Steps)}, {"by_compute", byTraining(r, Compute)}}
		if ofOneRun(r) {
			figures = append(training, figures...)
		} else {
			figures = append(figures, training...)
		}
	}
	for i := range figures {
		figures[i].Settings = r.Caption()
	}
	return figures
}

func ofOneRun(r *study.Result) bool {
	return !slices.ContainsFunc(r.Rows, func(row study.Row) bool { return row.Training.Command != r.Rows[0].Training.Command })
}

// style gives a row its ordering's colour where that tells rows apart, and
// shows the other axis by dashes.
func style(r *study.Result, row study.Row) (ink Ink, dash int) {
	place := append(slices.Clone(row.Place), 0, 0)
	switch at := r.Study.Varies(study.OrderingAxis); {
	case row.Choices == nil: // a baseline
		return corpusInk, 0
	case at >= 0:
		return OrderingInk(row.Choices[study.OrderingAxis]), place[1-at]
	case len(row.Place) == 0:
		return OrderingInk(row.Choices[study.OrderingAxis]), 0
	case len(row.Place) == 1:
		return otherInk(place[0]), place[0] / len(otherInks)
	}
	return otherInk(place[0]), place[1]
}

// RowInk is the colour of a row's series in the overlaid charts.
func RowInk(r *study.Result, row study.Row) Ink {
	ink, _ := style(r, row)
	return ink
}

// samplesOf has a sample for each row that has counted anything.
func samplesOf(r *study.Result, counts func(study.Row) stats.Histogram) (all []Sample) {
	for _, row := range r.Rows {
		if h := counts(row); len(h) > 0 {
			ink, dash := style(r, row)
			all = append(all, Sample{row.Label, ink, dash, h, row.Curve})
		}
	}
	return all
}

// corpusFigures sets each sample, and the first baseline's divergence, against the real levels.
func corpusFigures(r *study.Result) []Figure {
	samples := samplesOf(r, func(row study.Row) stats.Histogram { return row.Counts })
	counts := histogram("Tile count", "“"+r.Corpus.Tile+"” tiles in a level", Sample{Name: r.Corpus.Name, Counts: r.Corpus.Counts}, samples...)
	for _, row := range r.Baselines[:min(1, len(r.Baselines))] {
		samples = append(samples, Sample{Name: row.Label, Ink: textInk, Dash: 2, Curve: row.Curve})
	}
	return []Figure{{"tile_counts", counts}, {"jsd", JSD(r.Rows[0].Curve, false, samples...)}}
}

// levelFigures sets each sample of Sokoban boards against the corpus.
func levelFigures(r *study.Result, corpus *metrics.Reference) []Figure {
	walls := samplesOf(r, func(row study.Row) stats.Histogram { return row.Counts })
	pushes := samplesOf(r, func(row study.Row) stats.Histogram { return studies.FindingsOf(row).Pushes })
	efforts := samplesOf(r, func(row study.Row) stats.Histogram { return studies.FindingsOf(row).Effort })
	nearest := samplesOf(r, func(row study.Row) stats.Histogram { return studies.FindingsOf(row).Nearest })
	heldOut := func(h stats.Histogram) Sample { return Sample{Name: corpus.Name + " held out", Counts: h} }
	figures := []Figure{
		{"walls", Walls(Sample{Name: corpus.Name, Counts: corpus.Walls}, walls...)},
		{"jsd", JSD(corpus.FloorCurve(), studies.AsPublished(r), walls...)},
		{"pushes", histogram("Pushes to solve", "fewest pushes", heldOut(corpus.Pushes), pushes...)},
		{"effort", effort(append([]Sample{heldOut(corpus.Effort)}, efforts...))},
	}
	if len(nearest) > 0 {
		figures = append(figures, Figure{"nearest", histogram("Nearest training board", "cells that differ", heldOut(corpus.Nearest), nearest...)})
	}
	if c := atReveal(r); len(c.Series) > 0 {
		figures = append(figures, Figure{"probability_at_reveal", c})
	}
	return figures
}

func effort(samples []Sample) Chart {
	c := Chart{
		Title: "Search effort",
		X:     Axis{Label: "positions expanded", Log: true, Whole: true}, Y: Axis{Label: "share solved within", Percent: true, FromZero: true},
	}
	for _, s := range samples {
		name := fmt.Sprintf("%s, median %.0f", s.Name, s.Counts.Quantile(0.5))
		c.Series = append(c.Series, Series{Name: name, Ink: s.Ink, Dash: s.Dash, Points: cumulative(s.Counts, 1)})
	}
	return c
}

func atReveal(r *study.Result) Chart {
	c := Chart{
		Title: "Probability at reveal",
		X:     Axis{Label: "probability of each wall, in boards that one wall repairs", FromZero: true}, Y: Axis{Label: "share at or below", Percent: true, FromZero: true},
	}
	for _, row := range r.Rows {
		found := studies.FindingsOf(row)
		for dash, h := range []stats.Histogram{found.FixingWalls, found.OtherWalls} {
			if len(h) == 0 {
				continue
			}
			name := fmt.Sprintf("%s walls, median %.2f", []string{"fixing", "other"}[dash], h.Quantile(0.5)/1000)
			if len(r.Rows) > 1 {
				name = row.Label + ": " + name
			}
			c.Series = append(c.Series, Series{Name: name, Ink: RowInk(r, row), Dash: dash, Points: cumulative(h, 1000)})
		}
	}
	return c
}

// cumulative traces the share of values at or below each, in the given unit.
func cumulative(h stats.Histogram, unit float64) []Point {
	var points []Point
	total := float64(h.Total())
	seen := 0
	for _, value := range h.Values() {
		x := float64(value) / unit
		points = append(points, exact(x, float64(seen)/total), exact(x, float64(seen+h[value])/total))
		seen += h[value]
	}
	return points
}

// A strand is the rows that differ only along one axis.
type strand struct {
	name string
	ink  Ink
	rows []study.Row
}

func strands(r *study.Result, along int) []strand {
	if len(r.Study.Vary) == 1 {
		return []strand{{"", OrderingInk(r.Study.Fixed[study.OrderingAxis]), r.Rows}}
	}
	across := r.Study.Vary[1-along]
	axis, _ := r.Study.Puzzle.Axis(across.Axis)
	var all []strand
	for i, name := range axis.Names(across.Values) {
		s := strand{name: name, ink: otherInk(i)}
		if across.Axis == study.OrderingAxis {
			s.ink = OrderingInk(across.Values[i])
		}
		s.rows = slices.DeleteFunc(slices.Clone(r.Rows), func(row study.Row) bool { return row.Place[1-along] != i })
		all = append(all, s)
	}
	return all
}

// sweep plots one measure along a varied axis, with the published values as rings.
func sweep(r *study.Result, m stats.Measure) Chart {
	if len(r.Study.Vary) == 0 {
		// A lone sample is a comparison of one model.
		lone := *r
		lone.Study.Vary = []study.Variation{{Axis: study.ModelAxis, Values: []string{cmp.Or(r.Study.Fixed[study.ModelAxis], r.Rows[0].Label)}}}
		r = &lone
	}
	along := 0
	if len(r.Study.Vary) == 2 && (r.Study.Varies(study.OrderingAxis) == 0 || r.Study.Varies(studies.DraftAxis) == 0) {
		along = 1 // so that the orderings and the drafters keep their colours
	}
	varied := r.Study.Vary[along]
	axis, _ := r.Study.Puzzle.Axis(varied.Axis)
	scaled := axis.Kind == study.Number && axis.Zero == ""
	c := Chart{Title: m.Label, X: Axis{Label: strings.ToLower(axis.Label)}, Y: Axis{Percent: m.Decimals < 0, FromZero: !scaled}}
	if !scaled {
		c.X.Categories = axis.Names(varied.Values)
		for i, name := range c.X.Categories {
			c.X.Categories[i] = strings.TrimPrefix(name, axis.Name+" ")
		}
	}
	published := Series{Name: "published", Mark: Rings, Ink: textInk}
	all := strands(r, along)
	for k, s := range all {
		curve := Series{Name: s.name, Mark: Curve, Ink: s.ink}
		for i, row := range s.rows {
			p := Point{float64(i), stats.Find(row.Measures, m.Key).Estimate}
			ring := Point{p.X + barCentre(k, len(all)), stats.Find(row.Published, m.Key).Estimate}
			switch {
			case scaled:
				p.X, _ = strconv.ParseFloat(varied.Values[i], 64)
				ring.X = p.X
				curve.Points = append(curve.Points, p)
			case len(all) == 1:
				c.Series = append(c.Series, Series{Mark: Bars, Ink: RowInk(r, row), Points: []Point{p}})
			default:
				curve.Mark = Bars
				curve.Points = append(curve.Points, p)
			}
			published.Points = append(published.Points, ring)
		}
		if scaled {
			slices.SortFunc(curve.Points, byX)
		}
		c.Series = append(c.Series, curve)
	}
	c.Series = append(c.Series, published)
	return c
}

// byTraining plots the score of each model against what it took to train.
func byTraining(r *study.Result, unit Unit) Chart {
	score := stats.Find(r.Rows[0].Measures, r.Study.Puzzle.Headline[0])
	var runs []learning
	for _, s := range strands(r, r.Study.Varies(study.ModelAxis)) {
		run := learning{Name: cmp.Or(s.name, "measured"), Ink: s.ink}
		for _, row := range s.rows {
			run.Milestones = append(run.Milestones, study.Milestone{Cost: row.Cost, Score: stats.Find(row.Measures, score.Key).Estimate})
		}
		runs = append(runs, run)
	}
	return progress(score.Label, unit, studies.AsPublished(r), runs...)
}
