package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"unmask/model/files/table"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

var stepAxis = Axis{Label: "step", Whole: true, FromZero: true}

// overlaid is a run among those of a chart. A lone run has no name.
type overlaid struct {
	train.History
	name string
	ink  Ink
}

// overlay adds the series of each run that can share the chart's axes, the first run in front.
// It names the others in the chart's note. Misfit, which may be nil, says why a run cannot.
func (c Chart) overlay(runs []train.History, misfit func(first, run train.History) string, draw func(overlaid) []Series) Chart {
	c.X = stepAxis
	var others []string
	var why string
	for i, h := range runs {
		if misfit != nil && h.Settings.Preset != "" && misfit(runs[0], h) != "" { // without a preset it is still being read
			others = append(others, h.Name())
			why = misfit(runs[0], h)
			continue
		}
		run := overlaid{History: h, ink: otherInk(i)}
		if len(runs) > 1 {
			run.name = h.Name()
		}
		c.Series = append(draw(run), c.Series...)
		c.Settings = append(c.Settings, table.Setting{Name: h.Name(), Value: h.Command})
	}
	if others != nil {
		c.Note = strings.TrimSpace(c.Note + " Not drawn (" + why + "): " + strings.Join(others, ", ") + ".")
	}
	return c
}

func otherLoss(first, run train.History) string {
	if study.SameObjective(first.Settings, run.Settings) {
		return ""
	}
	return "another kind of loss"
}

func otherPuzzle(first, run train.History) string {
	if run.Puzzle == first.Puzzle {
		return ""
	}
	return "another puzzle"
}

func (run overlaid) byStep(of func(train.Point) float64) (points []Point) {
	for _, p := range run.Points {
		points = append(points, exact(float64(p.Step), of(p)))
	}
	return points
}

// evaluated plots a figure of each evaluation.
func (run overlaid) evaluated(name string, of func(*train.Evaluation) stats.Estimate) Series {
	s := Series{Name: name, Mark: Curve, Ink: run.ink}
	for _, r := range run.Evals {
		s.Points = append(s.Points, Point{float64(r.Step), of(r.Eval)})
	}
	return s
}

// second is evaluated for a run's second series. It has a name and an ink of its own if the run is alone, and is otherwise dashed.
func (run overlaid) second(name string, ink Ink, of func(*train.Evaluation) stats.Estimate) Series {
	s := run.evaluated("", of)
	if run.name == "" {
		s.Name, s.Ink = name, ink
	} else {
		s.Hint, s.Dash = run.name+", "+name, 1
	}
	return s
}

func trainingLoss(p train.Point) float64 { return p.Loss }

func heldOutLoss(e *train.Evaluation) stats.Estimate { return stats.Exactly(e.Loss) }

func scoreOf(e *train.Evaluation) stats.Estimate { return e.Score.Estimate() }

// scoreName is what the first run's score measures, or empty before it has one.
func scoreName(runs []train.History) string {
	if len(runs) == 0 || len(runs[0].Evals) == 0 {
		return ""
	}
	return ScoreName(runs[0].Evals[0].Eval.Score.Name)
}

// ScoreName puts the name of a run's score into words.
func ScoreName(name string) string {
	if name == "valid_shortest" {
		return "valid and shortest"
	}
	return strings.ReplaceAll(name, "_", " ")
}

// TrainingProgress has the runs' loss on the left axis and their score on the right.
func TrainingProgress(log bool, runs ...train.History) Chart {
	score := "share " + cmp.Or(scoreName(runs), "right")
	c := Chart{
		Title: "Loss and " + score, Empty: "The loss and the score appear here",
		Y: Axis{Label: "loss", Log: log}, RightY: Axis{Label: score, Percent: true, FromZero: true, Reach: 0.5},
	}
	if len(runs) > 0 && len(runs[0].Evals) > 0 && scoreName(runs) == "" { // a game of tiles has no score
		c.Title = "Loss"
	}
	if len(runs) > 1 {
		c.Note = "Dashed: validation loss."
	}
	return c.overlay(runs, otherLoss, func(run overlaid) []Series {
		loss := run.second("validation loss", otherInk(1), heldOutLoss)
		share := run.evaluated(cmp.Or(run.name, score), scoreOf)
		share.Right = true
		if run.name != "" {
			return []Series{loss, share}
		}
		share.Ink = otherInk(2)
		return append(smoothed("training loss", run.ink, run.byStep(trainingLoss)), loss, share)
	})
}

// TrainingLoss overlays the runs' training loss, smoothed, and their validation loss.
func TrainingLoss(log bool, runs ...train.History) Chart {
	c := Chart{Title: "Loss", Y: Axis{Log: log}, Empty: "Training and validation loss appear here"}
	if len(runs) > 1 {
		c.Title = "Loss (dashed: validation)"
	}
	return c.overlay(runs, otherLoss, func(run overlaid) []Series {
		return append(smoothed(cmp.Or(run.name, "training"), run.ink, run.byStep(trainingLoss)), run.second("validation", otherInk(1), heldOutLoss))
	})
}

// TrainingScore overlays the runs' scores, with their intervals, and the training
// accuracy of those that log one.
func TrainingScore(log bool, runs ...train.History) Chart {
	c := Chart{Title: "Score", Y: Axis{Log: log, Percent: true, FromZero: true}, Empty: "The score appears at the first evaluation"}
	if name := scoreName(runs); name != "" {
		c.Title = "Share " + name + ", with 95% interval"
	}
	if slices.ContainsFunc(runs, func(run train.History) bool { return len(run.Points) > 0 && finite(run.Points[0].Accuracy) }) {
		c.Note = "Dashed: training accuracy, cell by cell."
	}
	return c.overlay(runs, otherPuzzle, func(run overlaid) []Series {
		accuracy := smoothed("", run.ink, run.byStep(func(p train.Point) float64 { return p.Accuracy }))[1]
		accuracy.Hint = strings.TrimPrefix(run.name+", training accuracy", ", ")
		accuracy.Dash = 1
		return []Series{accuracy, run.evaluated(run.name, scoreOf)}
	})
}

// TrainingRate overlays the runs' learning rates: AdamW's, of which Muon's is a fixed multiple.
func TrainingRate(log bool, runs ...train.History) Chart {
	return stepChart("Learning rate (AdamW)", log).overlay(runs, nil, func(run overlaid) []Series {
		return []Series{{Name: run.name, Ink: run.ink, Points: run.byStep(func(p train.Point) float64 { return p.Rate })}}
	})
}

// TrainingNorm overlays the norms of the runs' gradients, smoothed.
func TrainingNorm(log bool, runs ...train.History) Chart {
	return stepChart("Gradient norm, before clipping", log).overlay(runs, nil, func(run overlaid) []Series {
		return smoothed(run.name, run.ink, run.byStep(func(p train.Point) float64 { return p.Norm }))
	})
}

// TrainingSpeed overlays the runs' throughput, evaluations left out.
func TrainingSpeed(log bool, runs ...train.History) Chart {
	return stepChart("Boards a second", log).overlay(runs, nil, func(run overlaid) []Series {
		// Times average rightly, and speeds do not.
		series := smoothed(run.name, run.ink, run.byStep(func(p train.Point) float64 { return p.Seconds }))
		for _, s := range series {
			for i, p := range s.Points {
				s.Points[i] = exact(p.X, float64(run.Settings.Batch)/p.Y.Value)
			}
		}
		return series
	})
}

func stepChart(title string, log bool) Chart {
	return Chart{Title: title, Y: Axis{Log: log, FromZero: true}, Empty: "This appears with the first step"}
}

const beforeSamples = "This appears at the first evaluation"

// TrainingJSD overlays the divergence of the runs' samples from their training data, each above its floor.
func TrainingJSD(runs ...train.History) Chart {
	c := Chart{Title: "3×3 pattern divergence", Y: Axis{Label: "JSD (bits)", FromZero: true}, Empty: beforeSamples}
	metric := func(name string) func(*train.Evaluation) stats.Estimate {
		return func(e *train.Evaluation) stats.Estimate {
			if value, logged := e.Metrics[name]; logged {
				return stats.Exactly(value)
			}
			return stats.Exactly(math.NaN())
		}
	}
	if len(runs) > 1 {
		c.Note = "Dashed: the floor."
	}
	return c.overlay(runs, otherPuzzle, func(run overlaid) []Series {
		floor := run.second("floor", corpusInk, metric(train.FloorMetric))
		floor.Mark, floor.Dash = Line, 1
		return []Series{floor, run.evaluated(cmp.Or(run.name, "samples"), metric(train.JSDMetric))}
	})
}

// TrainingCounts sets the walls, or other counted tiles, of an evaluation's samples against those of the training data.
func TrainingCounts(run train.History, evaluation int) Chart {
	if evaluation < 0 || run.Evals[evaluation].Eval.Counts == nil {
		return Chart{Title: "Wall count", Empty: beforeSamples}
	}
	r := run.Evals[evaluation]
	counts := r.Eval.Counts
	c := Walls(Sample{Name: "training levels", Counts: counts.Training}, Sample{Name: fmt.Sprint("step ", r.Step), Ink: otherInk(0), Counts: counts.Samples})
	if counts.Of != "walls" {
		c.Title = "Tile count"
		c.X.Label = counts.Of + " on a board"
	}
	c.Settings = []table.Setting{{Name: run.Name(), Value: run.Command}}
	return c
}

// PublishedTraining is how solvability rose in the Sokoban paper's own run
// (Baghal, arXiv:2608.15958), at a batch of 1,536 boards.
func PublishedTraining() Chart {
	c := progress("Share solvable", Steps, true)
	c.Title = "Share solvable in the paper's run"
	c.X = stepAxis
	c.Y.Label = ""
	c.Settings = []table.Setting{{Name: "source", Value: "Baghal, arXiv:2608.15958"}}
	return c
}
