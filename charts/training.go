package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

var stepAxis = Axis{Label: "step", Whole: true, FromZero: true}

// overlay adds the series of each run that can share the chart's axes, the first run in front.
// It names the others in the chart's note. A lone run is given no name.
func (c *Chart) overlay(runs []train.History, misfit func(train.History) string, draw func(run train.History, name string, ink Ink) []Series) {
	c.X = stepAxis
	var others []string
	var why string
	for i, run := range runs {
		if misfit != nil && run.Settings.Preset != "" && misfit(run) != "" { // without a preset it is still being read
			others = append(others, run.Name())
			why = misfit(run)
			continue
		}
		name := ""
		if len(runs) > 1 {
			name = run.Name()
		}
		c.Series = append(draw(run, name, otherInk(i)), c.Series...)
		c.Settings = append(c.Settings, Setting{Name: run.Name(), Value: run.Command})
	}
	if others != nil {
		c.Note = strings.TrimSpace(c.Note + " Not drawn (" + why + "): " + strings.Join(others, ", ") + ".")
	}
}

func otherLoss(runs []train.History) func(train.History) string {
	return func(run train.History) string {
		if study.SameObjective(runs[0].Settings, run.Settings) {
			return ""
		}
		return "another kind of loss"
	}
}

func otherPuzzle(runs []train.History) func(train.History) string {
	return func(run train.History) string {
		if run.Puzzle == runs[0].Puzzle {
			return ""
		}
		return "another puzzle"
	}
}

func byStep(values []train.Loss) (points []Point) {
	for _, v := range values {
		points = append(points, exact(float64(v.Step), v.Value))
	}
	return points
}

// evaluated plots a figure of each of a run's evaluations.
func evaluated(run train.History, name string, ink Ink, of func(*train.Evaluation) stats.Estimate) Series {
	s := Series{Name: name, Mark: Curve, Ink: ink}
	for _, r := range run.Evals {
		s.Points = append(s.Points, Point{float64(r.Step), of(r.Eval)})
	}
	return s
}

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
	if len(runs) > 1 {
		c.Note = "Dashed: validation loss."
	}
	c.overlay(runs, otherLoss(runs), func(run train.History, name string, ink Ink) []Series {
		loss := evaluated(run, "", ink, heldOutLoss)
		share := evaluated(run, name, ink, scoreOf)
		share.Right = true
		if name != "" {
			loss.Hint = name + ", validation loss"
			loss.Dash = 1
			return []Series{loss, share}
		}
		loss.Name = "validation loss"
		loss.Ink = otherInk(1)
		share.Name = score
		share.Ink = otherInk(2)
		return append(smoothed("training loss", ink, byStep(run.Losses)), loss, share)
	})
	return c
}

// TrainingLoss overlays the runs' training loss, smoothed, and their validation loss.
func TrainingLoss(log bool, runs ...train.History) Chart {
	c := Chart{Title: "Loss", Y: Axis{Log: log}, Empty: "Training and validation loss appear here"}
	if len(runs) > 1 {
		c.Title = "Loss (dashed: validation)"
	}
	c.overlay(runs, otherLoss(runs), func(run train.History, name string, ink Ink) []Series {
		valid := evaluated(run, "validation", otherInk(1), heldOutLoss)
		if name != "" {
			valid = Series{Hint: name + ", validation", Mark: Curve, Ink: ink, Dash: 1, Points: valid.Points}
		}
		return append(smoothed(cmp.Or(name, "training"), ink, byStep(run.Losses)), valid)
	})
	return c
}

// TrainingScore overlays the runs' scores, with their intervals, and the training
// accuracy of those that log one.
func TrainingScore(log bool, runs ...train.History) Chart {
	c := Chart{Title: "Score", Y: Axis{Log: log, Percent: true, FromZero: true}, Empty: "The score appears at the first evaluation"}
	if name := scoreName(runs); name != "" {
		c.Title = "Share " + name + ", with 95% interval"
	}
	if slices.ContainsFunc(runs, func(run train.History) bool { return len(run.Accuracy) > 0 }) {
		c.Note = "Dashed: training accuracy, cell by cell."
	}
	c.overlay(runs, otherPuzzle(runs), func(run train.History, name string, ink Ink) []Series {
		accuracy := smoothed("", ink, byStep(run.Accuracy))[1]
		accuracy.Hint = strings.TrimPrefix(name+", training accuracy", ", ")
		accuracy.Dash = 1
		return []Series{accuracy, evaluated(run, name, ink, scoreOf)}
	})
	return c
}

// TrainingRate overlays the runs' learning rates: AdamW's, of which Muon's is a fixed multiple.
func TrainingRate(log bool, runs ...train.History) Chart {
	return stepChart("Learning rate (AdamW)", log, runs, func(run train.History, name string, ink Ink) []Series {
		return []Series{{Name: name, Ink: ink, Points: byStep(run.Rates)}}
	})
}

// TrainingNorm overlays the norms of the runs' gradients, smoothed.
func TrainingNorm(log bool, runs ...train.History) Chart {
	return stepChart("Gradient norm, before clipping", log, runs, func(run train.History, name string, ink Ink) []Series {
		return smoothed(name, ink, byStep(run.Norms))
	})
}

// TrainingSpeed overlays the runs' throughput, evaluations left out.
func TrainingSpeed(log bool, runs ...train.History) Chart {
	return stepChart("Boards a second", log, runs, func(run train.History, name string, ink Ink) []Series {
		series := smoothed(name, ink, byStep(run.Durations)) // times average rightly, and speeds do not
		for _, s := range series {
			for i, p := range s.Points {
				s.Points[i] = exact(p.X, float64(run.Settings.Batch)/p.Y.Value)
			}
		}
		return series
	})
}

func stepChart(title string, log bool, runs []train.History, draw func(train.History, string, Ink) []Series) Chart {
	c := Chart{Title: title, Y: Axis{Log: log, FromZero: true}, Empty: "This appears with the first step"}
	c.overlay(runs, nil, draw)
	return c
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
	c.overlay(runs, otherPuzzle(runs), func(run train.History, name string, ink Ink) []Series {
		floor := evaluated(run, "floor", corpusInk, metric(train.FloorMetric))
		if name != "" {
			floor = Series{Hint: name + ", floor", Ink: ink, Points: floor.Points}
		}
		floor.Mark = Line
		floor.Dash = 1
		return []Series{floor, evaluated(run, cmp.Or(name, "samples"), ink, metric(train.JSDMetric))}
	})
	return c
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
	c.Settings = []Setting{{Name: run.Name(), Value: run.Command}}
	return c
}

// PublishedTraining is how solvability rose in the Sokoban paper's own run
// (Baghal, arXiv:2608.15958), at a batch of 1,536 boards.
func PublishedTraining() Chart {
	c := progress("Share solvable", Steps, true)
	c.Title = "Share solvable in the paper's run"
	c.X = stepAxis
	c.Y.Label = ""
	c.Settings = []Setting{{Name: "source", Value: "Baghal, arXiv:2608.15958"}}
	return c
}
