package charts

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"unmask/model/train"
)

func TestTrainingChartsCarryTheRuns(t *testing.T) {
	score := train.Score{Name: "valid_shortest", Value: 0.5, Low: 0.25, High: 0.75}
	run := train.History{
		Dir: "runs/a", Manifest: train.Manifest{Command: "unmask train --seed 3"},
		Points: []train.Point{{Step: 1, Loss: 0}},
		Evals:  []train.Record{{Step: 1, Eval: &train.Evaluation{Loss: 2, Score: score}}},
	}
	c := TrainingScore(false, run, train.History{Dir: "runs/empty"})
	front := c.Series[len(c.Series)-1]
	if front.Name != "a" || front.Points[0].Y.High != 0.75 || !strings.Contains(c.Title, "valid and shortest") || c.Settings[0].Value != run.Command {
		t.Errorf("the score chart is %+v", c)
	}
	c = TrainingLoss(true, run)
	if valid := c.Series[len(c.Series)-1]; valid.Name != "validation" || valid.Points[0].Y.Value != 2 || !c.Y.Log {
		t.Errorf("the loss chart is %+v", c)
	}
	for _, c := range []Chart{c, TrainingLoss(true), TrainingScore(false), TrainingProgress(true, run), TrainingJSD(run), TrainingCounts(run, 0), PublishedTraining()} {
		if err := c.Write(io.Discard, "svg"); err != nil {
			t.Error(err)
		}
	}
}

func TestOnlyLikeRunsShareAnAxis(t *testing.T) {
	run := func(name, puzzle, preset, options string) train.History {
		h := train.History{Dir: name, Points: []train.Point{{Step: 1, Loss: 1}}}
		h.Puzzle, h.Settings.Preset = puzzle, preset
		if err := json.Unmarshal([]byte(options), &h.Settings.Options); err != nil {
			t.Fatal(err)
		}
		return h
	}
	runs := []train.History{
		run("front", "sokoban", "sokoban-small", `{"pieces": 0.5, "channels": 8}`),
		run("paper", "sokoban", "sokoban-paper", `{}`),
		run("wider", "sokoban", "sokoban-small", `{"pieces": 0.50, "channels": 16}`),
		run("remixed", "sokoban", "sokoban-small", `{"pieces": 0.1, "channels": 8}`),
		run("maze", "maze", "maze-dit", `{}`),
	}
	inks := func(c Chart) map[string]Ink {
		named := map[string]Ink{}
		for _, s := range c.Series {
			named[s.Name] = s.Ink
		}
		delete(named, "")
		return named
	}
	loss, score := TrainingLoss(false, runs...), TrainingScore(false, runs...)
	if drawn := inks(loss); len(drawn) != 2 || drawn["wider"] != inks(score)["wider"] || !strings.Contains(loss.Note, "paper, remixed, maze") {
		t.Errorf("the loss chart has %v, and the note %q", drawn, loss.Note)
	}
	if drawn := inks(score); len(drawn) != 4 || !strings.Contains(score.Note, "(another puzzle): maze") {
		t.Errorf("the score chart has %v, and the note %q", drawn, score.Note)
	}
}

func TestALongTitleWrapsAndIsNotCut(t *testing.T) {
	ink := func(title string) (rows int) {
		img, _ := Chart{Title: title, Empty: " "}.Plot(220, 200, 1, false)
		for row := range slices.Chunk(img.Pix, img.Stride) {
			if slices.Max(row) > 0 {
				rows++
			}
		}
		return rows
	}
	if short, long := ink("Share, typically"), ink("Share valid and shortest, with 95% interval"); long < short*3/2 {
		t.Errorf("a long title takes %d rows of pixels, and a short one %d", long, short)
	}
}

func TestLossAndScoreShareAFigureButNotAnAxis(t *testing.T) {
	eval := func(step int, loss, score float64) train.Record {
		return train.Record{Step: step, Eval: &train.Evaluation{Loss: loss, Score: train.Score{Name: "solvable", Value: score, Low: score, High: score}}}
	}
	c := TrainingProgress(false, train.History{Evals: []train.Record{eval(10, 48, 0.1), eval(20, 42, 0.6)}})
	var svg strings.Builder
	if err := c.Write(&svg, "svg"); err != nil {
		t.Fatal(err)
	}
	for _, label := range []string{">44<", ">40%<", ">share solvable<", ">validation loss<"} {
		if !strings.Contains(svg.String(), label) {
			t.Errorf("the figure lacks %s", label)
		}
	}
}

func TestARunWithNoScoreIsNotSaidToHaveOne(t *testing.T) {
	run := train.History{Evals: []train.Record{{Step: 1, Eval: &train.Evaluation{Loss: 2}}}}
	if title := TrainingProgress(false, run).Title; title != "Loss" {
		t.Errorf("the title is %q", title)
	}
}
