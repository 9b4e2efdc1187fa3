package window

import (
	"archive/zip"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/model/compute"
	"unmask/model/modelfile"
	"unmask/model/presets"
	"unmask/model/sokoban/corpus"
	"unmask/model/train"
	"unmask/model/userdir"
)

var trainRecipe = corpus.Recipe{Width: 7, Height: 6, Boxes: 1, Count: 60}

// tinyTraining fills the form for a network that takes about a millisecond a step.
func (h *harness) tinyTraining(steps string) *trainView {
	v := show[*trainView](h.shell)
	if err := trainRecipe.WriteFile(h.t.Context(), trainRecipe.Path(), nil); err != nil {
		h.t.Fatal(err)
	}
	v.form.data.scan()
	h.settle()
	h.tap("Advanced")
	h.set("Preset", "sokoban-paper")
	for option, value := range map[string]string{"channels": "8", "blocks": "1", "heads": "1", "hidden": "8"} {
		h.set(option, value)
	}
	h.set("Length", steps)
	h.set("Batch size", "2")
	h.set("Samples", "2")
	return v
}

// commandLineJob is the form's run, as another program would train it in dir.
func (h *harness) commandLineJob(v *trainView, dir string) train.Job {
	preset, settings, err := v.form.read()
	device, err2 := compute.Open("cpu", 1)
	if err != nil || err2 != nil {
		h.t.Fatal(err, err2)
	}
	return train.Job{Preset: preset, Settings: settings, Dir: dir, Device: device}
}

func TestTrainCloseResumeAndUse(t *testing.T) {
	h := newHarness(t)
	v := h.tinyTraining("60")
	unbroken := h.commandLineJob(v, t.TempDir())
	h.tap("Start training")
	h.tap("Pause")
	h.until("the paused run has saved", func() bool { return v.runs.shown().Running })
	h.sees("Paused")

	h = h.restart()
	v = show[*trainView](h.shell)
	h.settle()
	h.sees("Stopped")
	h.sees("memorise")
	h.tap("Resume")
	h.settle()
	h.sees("Finished")
	h.sees("Boards at step 60")
	h.screenshot("train")

	if _, err := unbroken.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	got, err := modelfile.Open(filepath.Join(userdir.Runs(), "sokoban-paper-1"), "")
	want, err2 := modelfile.Open(unbroken.Dir, "")
	if err != nil || err2 != nil || !reflect.DeepEqual(got.Tensors, want.Tensors) {
		t.Errorf("the resumed run differs from an unbroken one: %v, %v", err, err2)
	}

	h.fileHolds(h.exported("Export the loss chart…", "loss.svg").Name(), "validation")

	v.panel.slider.SetValue(0)
	h.sees("Boards at step 50")
	h.tap("Fine-tune")
	h.set("Length", "2")
	h.set("Batch size", "2")
	h.tap("Start training")
	h.settle()
	if tuned, err := modelfile.Open(v.panel.model(), ""); err != nil || tuned.Training.From.Steps != 50 {
		t.Errorf("fine-tuning gave %+v, %v", tuned, err)
	}

	v.runs.open(filepath.Join(userdir.Runs(), "sokoban-paper-1"))
	h.settle()
	viewOf[*compareView](h.shell).form.n.SetText("2")
	h.menu("Compare checkpoints…")
	h.press(fyne.KeyReturn)
	h.settle()
	h.sees("Finished measuring")
	h.menu("Next chart")
	h.fileHolds(h.exported("Export the chosen chart…", "steps.svg").Name(), "by training steps")

	show[*trainView](h.shell)
	h.tap("Generate")
	if generate := viewOf[*generateView](h.shell); h.current.view != generate || !strings.Contains(h.text(), "sokoban-paper-1") {
		t.Errorf("Generate shows:\n%s", h.text())
	}
}

func TestTrainFollowsAndOverlaysOtherRuns(t *testing.T) {
	h := newHarness(t)
	v := h.tinyTraining("5")
	h.tap("Start training")
	h.settle()

	job := h.commandLineJob(v, filepath.Join(t.TempDir(), "outside"))
	began, ended := make(chan bool), make(chan error)
	job.Pause = new(train.Pause)
	job.Progress = func(r train.Record) {
		if r.Step == 3 {
			job.Pause.Set(true)
			close(began)
		}
	}
	go func() {
		_, err := job.Run(context.Background())
		ended <- err
	}()
	<-began
	h.answer = job.Dir
	h.menu("Open a run…")
	h.settle()
	h.sees("Training in another program")
	job.Pause.Set(false)
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	h.until("the view sees the end", func() bool { return v.runs.shown().Finished })

	h.tap("Overlay…")
	h.set("sokoban-paper-1", true)
	h.tap("Overlay")
	h.settle()
	var names []string
	for _, s := range v.panel.score.chart.Series {
		if len(s.Points) == 1 {
			names = append(names, s.Name)
		}
	}
	if !slices.Equal(names, []string{"sokoban-paper-1", "outside"}) {
		t.Errorf("the score chart shows %q", names)
	}

	h.answer = t.TempDir()
	h.menu("Open a run…")
	if problem := h.settleProblem(); problem != "No training run in "+v.runs.opened[len(v.runs.opened)-1] {
		t.Errorf("opening an empty folder gave %q", problem)
	}
}

func TestTrainGetsData(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		archive := zip.NewWriter(w)
		defer archive.Close()
		if f, err := archive.Create("levels.txt"); err != nil || trainRecipe.Write(r.Context(), f, nil) != nil {
			t.Error("cannot serve levels")
		}
	}))
	defer server.Close()
	h := newHarness(t)
	data := show[*trainView](h.shell).form.data
	data.url = server.URL
	h.settle()
	h.sees("levels will be made first")

	h.tap("Boxoban")
	h.settle()
	if path, present := corpus.BoxobanPath(); !present || data.list.value != path {
		t.Errorf("after the download the data is %q", data.list.value)
	}

	h.tap("Make…")
	for field, value := range map[string]string{"Width": "8", "Height": "6", "Boxes": "2", "Levels": "20"} {
		h.set(field, value)
	}
	h.tap("Make")
	h.settle()
	if c, err := corpus.Load(t.Context(), data.list.value); err != nil || c.Width != 8 || c.TrainBoard(0).Count().Boxes != 2 {
		t.Errorf("made %+v, %v", c, err)
	}

	h = h.restart()
	again := show[*trainView](h.shell).form.data
	if h.settle(); again.list.value != data.list.value {
		t.Errorf("after a restart the data is %q, not %q", again.list.value, data.list.value)
	}
}

func TestTrainFormServesEveryPreset(t *testing.T) {
	h := newHarness(t)
	v := show[*trainView](h.shell)
	for _, preset := range presets.All() {
		h.set("Preset", preset.Name)
		_, got, err := v.form.read()
		want := preset.Settings()
		if want.Data = got.Data; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the form gives %+v, %v; want %+v", got, err, want)
		}
	}
	h.set("Batch size", "0")
	h.tap("Start training")
	if problem := h.settleProblem(); problem == "" || len(train.List(userdir.Runs())) > 0 {
		t.Errorf("a batch of 0 gave %q", problem)
	}
}

func TestAModelIsSetBesideTheLevelsThatItLearnedFrom(t *testing.T) {
	h := newHarness(t)
	v := h.tinyTraining("2")
	h.tap("Start training")
	h.settle()
	model := v.panel.model()

	viewOf[*compareView](h.shell).form.n.SetText("2")
	viewOf[*compareView](h.shell).compareModels(modelfile.Sokoban, model)
	h.settle()
	if r := viewOf[*compareView](h.shell).results.result.Reference; r.Width != trainRecipe.Width {
		t.Errorf("Compare measures against %s", r.Name)
	}

	g := show[*generateView](h.shell)
	g.form.raw.Checked = true
	h.set("How many", "2")
	g.generateFrom(model)
	h.settle()
	if walls := g.chart.chart.Series[0]; !strings.HasPrefix(walls.Name, "training levels") || walls.Points[len(walls.Points)-1].X > 7*6+1 {
		t.Errorf("the yardstick is %+v", walls)
	}

	if err := os.Remove(trainRecipe.Path()); err != nil {
		t.Fatal(err)
	}
	g.learned = learnedWalls{}
	h.tap("Generate")
	h.settle()
	if c := g.chart.chart; len(c.Series[0].Points) > 0 || !strings.Contains(c.Note, "not found") {
		t.Errorf("with the levels gone, the chart has %q and the note %q", c.Series[0].Name, c.Note)
	}
}

func TestASmallMazeRunIsChartedComparedAndUsedAtItsOwnSize(t *testing.T) {
	h := newHarness(t)
	v := show[*trainView](h.shell)
	h.tap("Advanced")
	h.set("Preset", "maze-dit")
	for field, value := range map[string]string{
		"side": "8", "mazes": "4", "width": "8", "heads": "1", "blocks": "1", "Length": "4", "Batch size": "2", "Samples": "2", "Evaluate each": "2",
	} {
		h.set(field, value)
	}
	h.tap("Start training")
	h.settle()
	h.fileHolds(h.exported("Export the score chart…", "score.svg").Name(), "training accuracy", "valid and shortest")
	h.noneCut("a maze run")

	compare := viewOf[*compareView](h.shell)
	compare.forms[1].n.SetText("2")
	h.menu("Compare checkpoints…")
	h.press(fyne.KeyReturn)
	h.settle()
	if r := compare.results.result; len(r.Rows[0].Boards[0].Rows) != 8 || len(r.Yardsticks) > 0 {
		t.Errorf("compared on %d rows, beside %v", len(r.Rows[0].Boards[0].Rows), r.Yardsticks)
	}
	h.tap("Charts")
	h.noneCut("the list of charts")
	h.tap("All figures")
	h.sees("steps: adaptive")

	show[*trainView](h.shell)
	h.tap("Solve mazes")
	h.settle()
	if m := viewOf[*mazeView](h.shell); m.maze.Width != 8 || m.form.model.name() != v.panel.model() {
		t.Errorf("%s is given a maze %d wide", m.form.model.name(), m.maze.Width)
	}
}

func TestEveryOptionOfEveryPresetIsExplained(t *testing.T) {
	for _, p := range presets.All() {
		for key := range p.Settings().Options {
			if optionHelp[key] == "" {
				t.Errorf("nothing explains %s of %s", key, p.Name)
			}
		}
	}
}
