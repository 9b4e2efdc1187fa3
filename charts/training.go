package charts

import (
	"slices"
	"strings"

	"unmask/model/metrics"
	"unmask/model/train"
)

var stepAxis = Axis{Label: "step", Whole: true, FromZero: true}

// TrainingLoss overlays the runs' training loss, smoothed, and their validation
// loss. The first run is in front.
func TrainingLoss(log bool, runs ...train.History) Chart {
	c := Chart{Title: "Loss", X: stepAxis, Y: Axis{Log: log}, Empty: "Training and validation loss appear here", Settings: commands(runs)}
	for i, run := range slices.Backward(runs) {
		var losses []Point
		for _, loss := range run.Losses {
			losses = append(losses, exact(float64(loss.Step), loss.Value))
		}
		name, valid := "training", Series{Name: "validation", Mark: Curve, Ink: otherInk(1)}
		if len(runs) > 1 {
			name, valid = run.Name(), Series{Mark: Curve, Ink: otherInk(i), Dash: 1}
			c.Title = "Loss (dashed: validation)"
		}
		for _, r := range run.Evals {
			valid.Points = append(valid.Points, exact(float64(r.Step), r.Eval.Loss))
		}
		c.Series = append(append(c.Series, smoothed(name, otherInk(i), losses)...), valid)
	}
	return c
}

// TrainingScore overlays the runs' scores, with their intervals.
func TrainingScore(runs ...train.History) Chart {
	c := Chart{Title: "Score", X: stepAxis, Y: Axis{Percent: true, FromZero: true}, Empty: "The score appears at the first evaluation", Settings: commands(runs)}
	var names []string
	for i, run := range slices.Backward(runs) {
		s := Series{Mark: Curve, Ink: otherInk(i)}
		if len(runs) > 1 {
			s.Name = run.Name()
		}
		for _, r := range run.Evals {
			score := r.Eval.Score
			if score.Name == "" {
				continue
			}
			s.Points = append(s.Points, Point{float64(r.Step), metrics.Estimate{Value: score.Value, Low: score.Low, High: score.High}})
			if !slices.Contains(names, score.Name) {
				names = append(names, score.Name)
			}
		}
		c.Series = append(c.Series, s)
	}
	if len(names) > 0 {
		c.Title = "Share " + strings.ReplaceAll(strings.Join(names, " or "), "_", " ") + ", with 95% interval"
	}
	return c
}

// PublishedTraining is how solvability rose in the Sokoban paper's own run
// (Baghal, arXiv:2608.15958), at a batch of 1,536 boards.
func PublishedTraining() Chart {
	c := progress("Share solvable", Steps, true)
	c.Title, c.X, c.Y.Label = "Share solvable in the paper's run", stepAxis, ""
	c.Settings = []Setting{{Name: "source", Value: "Baghal, arXiv:2608.15958"}}
	return c
}

func commands(runs []train.History) (settings []Setting) {
	for _, run := range runs {
		settings = append(settings, Setting{Name: run.Name(), Value: run.Command})
	}
	return settings
}
