package compare

import (
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/app/internal/view"
	editview "unmask/app/internal/view/edit"
	packview "unmask/app/internal/view/pack"
	trainview "unmask/app/internal/view/train"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/model/diffusion"
	"unmask/model/files/userdir"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

var views = []window.Entry{
	windowtest.Blank,
	windowtest.View("Train", trainview.New),
	windowtest.View("Compare", New),
}

// openCompare shows the view without waiting for its first look.
func openCompare(t *testing.T) (*windowtest.Harness, *View) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	if !v.job.Running() {
		t.Fatal("the view opens empty")
	}
	v.job.Drop()
	return h, v
}

func TestThePapersAblationInOneClick(t *testing.T) {
	h, v := openCompare(t)
	h.Set("Vary", "Steps")
	h.Set("Temperature", "0.3")
	h.Set("Sample size", "1")
	h.Tap("Run the paper's ablation")
	h.Settle()
	for _, words := range []string{"published, confidence", "81.5", "77.4%"} {
		h.Sees(words)
	}
	if rows := v.results.result.Rows; len(rows) != 2 || rows[1].Choices["order"] != "confidence" || rows[1].Choices["temperature"] != "1" {
		t.Errorf("compared %v", rows)
	}

	h.Tap("Charts")
	svg := h.WillSave("walls.svg")
	h.Tap("Export this chart")
	csv := h.WillSave("table.csv")
	h.Menu("Export the table…")
	h.Settle()
	h.FileHolds(svg, "Wall count", "order: random, confidence")
	h.FileHolds(csv, "solvable_low", "setting_seed", "\nconfidence,measured,confidence,1,")
}

func TestOneSliderPlaysEveryOrdering(t *testing.T) {
	h, v := openCompare(t)
	h.Set("Sample size", "2")
	h.Set("Steps", "4")
	h.Tap("Compare")
	h.Settle()
	h.Tap("Next board")
	u := v.results.unmasking
	u.scrubber.Pause()
	for step, masked := range []int{64, 48, 32, 16, 0} {
		u.scrubber.Seek(step)
		panels := u.picture.Picture().(canvas.Panels)
		if len(panels) != len(diffusion.Orderings()) {
			t.Fatalf("%d orderings are shown", len(panels))
		}
		for i, panel := range panels {
			b := panel.Picture.(canvas.Scene).Board
			if b.Count().Masked != masked || masked == 0 && !slices.Equal(b.Rows(), v.results.result.Rows[i].Boards[1].Rows) {
				t.Errorf("at step %d, %s shows\n%s", step, panel.Title, b)
			}
		}
	}
	if film, err := gif.DecodeAll(h.Exported("Export the unmasking as a GIF…", "film.gif")); err != nil || len(film.Image) != 5 {
		t.Errorf("the GIF does not have a frame for each step: %v", err)
	}
}

func TestRunsAreComparedByScheduleAndABoardOpens(t *testing.T) {
	h := windowtest.Open(t, append(views, windowtest.View("Edit", editview.New), windowtest.View("Pack", packview.New))...)
	h.TinyTraining("2")
	h.Tap("Start training")
	h.Settle()
	v := window.Show[*View](h.Shell)
	v.job.Drop()
	h.Set("Vary", "Schedule")
	h.Set("And vary", "Loss weight")
	h.Answer = filepath.Join(userdir.Runs(), "sokoban-paper-1")
	h.Tap("Run…")
	h.Settle()
	h.Set("Sample size", "2")
	h.Set("Seeds", "2")
	h.Set("Baselines", true)
	h.Tap("Compare")
	h.Settle()
	for _, words := range []string{"linear, capped", "held-out levels", "across 2 sampling seeds", "Duplicates"} {
		h.Sees(words)
	}
	boards := slices.DeleteFunc(windowtest.Visible[*view.SampleCell](h), func(c *view.SampleCell) bool { return c.OnTapped == nil })
	boards[1].Tapped(&fyne.PointEvent{})
	edited, _ := window.Find[*editview.View](h.Shell).Edited()
	if h.Current().Name != "Edit" || !slices.Equal(edited.Board.Rows(), v.results.result.Rows[0].Boards[1].Rows) {
		t.Errorf("%s has\n%s", h.Current().Name, edited.Board)
	}
}

func TestTwoAxesFillInAndStop(t *testing.T) {
	h, v := openCompare(t)
	h.Set("raster", false)
	h.Set("entropy", false)
	h.Set("And vary", "Steps")
	h.Set("Values", "1, lots")
	h.Tap("Compare")
	if problem := h.SettleProblem(); !strings.Contains(problem, `whole number from 0 to 10000, not "lots"`) {
		t.Errorf("the error is %q", problem)
	}
	h.Set("Values", "1 2")
	h.Set("Sample size", "100,000")
	h.Tap("Compare")
	h.Until("every sample has boards", func() bool { return v.results.result != nil && v.results.result.Rows[3].N > 0 })
	h.Tap("Stop")
	h.Settle()
	h.Sees("confidence, steps 2")
	h.Sees("Stopped")
}

func TestEvaluatingAFileAndExportingAll(t *testing.T) {
	h, v := openCompare(t)
	path := filepath.Join(t.TempDir(), "mine.xsb")
	if err := os.WriteFile(path, []byte("#####\n#@$.#\n#####\n\n######\n#@$#.#\n######\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	h.Dropped(path)
	h.Settle()
	h.Sees("50.0% (9.5–90.5)")
	h.Tap("All figures")
	h.Sees("Fixed by two walls")

	folder := t.TempDir()
	h.Answer = folder
	h.Tap("Export all…")
	h.Settle()
	h.FileHolds(filepath.Join(folder, "comparison-1", "pushes.svg"), "mine.xsb, mean 1.0")

	h.Set("Vary", noAxis)
	h.Set("Steps", "1")
	h.Set("Sample size", "2")
	h.Menu("Evaluate the model")
	h.Settle()
	if row := v.results.result.Rows[0]; row.N != 2 || row.Choices[study.FileAxis] != "" {
		t.Errorf("evaluated %d of %v", row.N, row.Choices)
	}
}

func TestComparingMazes(t *testing.T) {
	h, v := openCompare(t)
	h.Tap("Mazes")
	h.Set("Vary", "Threshold τ")
	h.Set("Values", "0.9, 0.999")
	h.Set("Sample size", "1")
	h.Tap("Compare")
	h.Settle()
	h.Sees("Valid and shortest")
	h.Sees("52.4%")
	if rows := v.results.result.Rows; len(rows) != 2 || len(rows[0].Boards[0].Rows) != 30 {
		t.Errorf("compared %v", rows)
	}
}

func TestAModelIsMeasuredAgainstTheLevelsThatItLearnedFrom(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.TinyTraining("2")
	h.Tap("Start training")
	h.Settle()
	v := window.Find[*View](h.Shell)
	v.form.n = 2
	v.form.numbers.Show()
	v.CompareModels(modelfile.Sokoban, filepath.Join(userdir.Runs(), "sokoban-paper-1"))
	h.Settle()
	if r := studies.ReferenceOf(v.results.result); r.Width != windowtest.TinyCorpus.Width {
		t.Errorf("Compare measures against %s", r.Name)
	}
}

func TestASmallMazeRunIsComparedAtItsOwnSize(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.TinyMazeTraining()
	h.Tap("Start training")
	h.Settle()
	v := window.Find[*View](h.Shell)
	v.forms[2].n = 2
	v.forms[2].numbers.Show()
	h.Menu("Compare checkpoints…")
	h.Press(fyne.KeyReturn)
	h.Settle()
	if r := v.results.result; len(r.Rows[0].Boards[0].Rows) != 8 || len(r.Yardsticks) > 0 {
		t.Errorf("compared on %d rows, beside %v", len(r.Rows[0].Boards[0].Rows), r.Yardsticks)
	}
	h.Tap("Charts")
	h.NoneCut("the list of charts")
	h.Tap("All figures")
	h.Sees("steps: adaptive")
}
