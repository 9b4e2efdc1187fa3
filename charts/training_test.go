package charts

import (
	"io"
	"strings"
	"testing"

	"unmask/model/train"
)

func TestTrainingChartsCarryTheRuns(t *testing.T) {
	score := train.Score{Name: "valid_shortest", Value: 0.5, Low: 0.25, High: 0.75}
	run := train.History{
		Dir: "runs/a", Manifest: train.Manifest{Command: "unmask train --seed 3"},
		Losses: []train.Loss{{Step: 1, Value: 0}},
		Evals:  []train.Record{{Step: 1, Eval: &train.Evaluation{Loss: 2, Score: score}}},
	}
	c := TrainingScore(run, train.History{Dir: "runs/empty"})
	front := c.Series[len(c.Series)-1]
	if front.Name != "a" || front.Points[0].Y.High != 0.75 || !strings.Contains(c.Title, "valid shortest") || c.Settings[0].Value != run.Command {
		t.Errorf("the score chart is %+v", c)
	}
	c = TrainingLoss(true, run)
	if valid := c.Series[len(c.Series)-1]; valid.Name != "validation" || valid.Points[0].Y.Value != 2 || !c.Y.Log {
		t.Errorf("the loss chart is %+v", c)
	}
	for _, c := range []Chart{c, TrainingLoss(true), TrainingScore(), PublishedTraining()} {
		if err := c.Write(io.Discard, "svg"); err != nil {
			t.Error(err)
		}
	}
}
