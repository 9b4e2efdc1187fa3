package train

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
	"sync/atomic"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	compareview "unmask/app/internal/view/compare"
	generateview "unmask/app/internal/view/generate"
	mazeview "unmask/app/internal/view/maze"
	packview "unmask/app/internal/view/pack"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/model/files/userdir"
	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/puzzles"
	"unmask/model/sokoban/corpus"
	"unmask/model/train"
)

var views = []window.Entry{
	windowtest.View("Pack", packview.New),
	windowtest.View("Train", New),
	windowtest.View("Compare", compareview.New),
	windowtest.View("Maze", mazeview.New),
}

func tinyTraining(h *windowtest.Harness, steps string) *View {
	h.TinyTraining(steps)
	return window.Find[*View](h.Shell)
}

// commandLineJob is the form's run, as another program would train it in dir.
func commandLineJob(h *windowtest.Harness, v *View, dir string) train.Job {
	preset, settings, err := v.form.read()
	dev, err2 := device.OnCPU(1)
	if err != nil || err2 != nil {
		h.T.Fatal(err, err2)
	}
	return train.Job{Preset: preset, Settings: settings, Dir: dir, Device: dev}
}

func TestTrainCloseResumeAndUse(t *testing.T) {
	h := windowtest.Open(t, append(views, windowtest.View("Generate", generateview.New))...)
	h.Menu("Stop the newest job") // the first boards
	v := tinyTraining(h, "60")
	unbroken := commandLineJob(h, v, t.TempDir())
	h.Tap("Start training")
	h.Tap("Pause")
	h.Until("the paused run has saved", func() bool { return v.runs.shown().Running })
	h.Sees("Paused")

	h = h.Restart()
	h.Menu("Stop the newest job")
	v = window.Show[*View](h.Shell)
	h.Settle()
	h.Sees("Stopped")
	h.Sees("memorise")
	h.Tap("Resume")
	h.Settle()
	h.Sees("Finished")
	h.Sees("Boards at step 60")
	h.Screenshot("train")

	if _, err := unbroken.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	got, err := modelfile.Open(filepath.Join(userdir.Runs(), "sokoban-paper-1"), "")
	want, err2 := modelfile.Open(unbroken.Dir, "")
	if err != nil || err2 != nil || !reflect.DeepEqual(got.Tensors, want.Tensors) {
		t.Errorf("the resumed run differs from an unbroken one: %v, %v", err, err2)
	}

	h.Menu("Size of exported figures…")
	h.Set("Figure size", "3x2.5in")
	h.Tap("Set")
	h.FileHolds(h.Exported("Export the progress chart…", "progress.svg").Name(), "validation loss", "share solvable", `width="216pt"`)
	h.FileHolds(h.Exported("Export the wall count chart…", "walls.svg").Name(), "training levels, mean", "step 60, mean")
	h.FileHolds(h.Exported("Export the JSD chart…", "jsd.svg").Name(), "floor", "samples")

	v.panel.slider.SetValue(0)
	h.Sees("Boards at step 50")
	h.Tap("Fine-tune")
	h.Set("Length", "2")
	h.Set("Batch size", "2")
	h.Tap("Start training")
	h.Settle()
	if tuned, err := modelfile.Open(v.panel.model(), ""); err != nil || tuned.Training.From.Steps != 50 {
		t.Errorf("fine-tuning gave %+v, %v", tuned, err)
	}

	v.runs.open(filepath.Join(userdir.Runs(), "sokoban-paper-1"))
	h.Settle()
	h.Visit("Compare")
	h.Set("Sample size", "2")
	h.Menu("Train")
	h.Settle()
	h.Menu("Compare checkpoints…")
	h.Press(fyne.KeyReturn)
	h.Settle()
	h.Sees("Finished measuring")
	h.Menu("Next chart")
	h.FileHolds(h.Exported("Export the chosen chart…", "steps.svg").Name(), "by training steps")

	window.Show[*View](h.Shell)
	h.Tap("Generate")
	h.Until("Generate has the run's model", func() bool { return h.Current().Name == "Generate" && strings.Contains(h.Text(), "sokoban-paper-1") })
}

func TestTrainFollowsAndOverlaysOtherRuns(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := tinyTraining(h, "5")
	h.Tap("Start training")
	h.Settle()

	job := commandLineJob(h, v, filepath.Join(t.TempDir(), "outside"))
	began, ended := make(chan bool), make(chan error)
	job.Paused = new(atomic.Bool)
	job.Progress = func(r train.Record) {
		if r.Step == 3 {
			job.Paused.Store(true)
			close(began)
		}
	}
	go func() {
		_, err := job.Run(context.Background())
		ended <- err
	}()
	<-began
	h.Answer = job.Dir
	h.Menu("Open a run…")
	h.Settle()
	h.Sees("Training in another program")
	job.Paused.Store(false)
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	h.Until("the view sees the end", func() bool { return v.runs.shown().Finished })

	h.Tap("Overlay…")
	h.Set("sokoban-paper-1", true)
	h.Tap("Overlay")
	h.Settle()
	h.Tap("Score")
	var names []string
	for _, s := range v.panel.main.Shown.Series {
		if len(s.Points) == 1 {
			names = append(names, s.Name)
		}
	}
	if !slices.Equal(names, []string{"sokoban-paper-1", "outside"}) {
		t.Errorf("the score chart shows %q", names)
	}
	h.Tap("Gradient")
	h.FileHolds(h.Exported("Export the gradient norm chart…", "norm.svg").Name(), "before clipping", "outside")
	if !v.panel.differences.Visible() {
		t.Error("nothing says how the runs differ")
	}

	h.Answer = t.TempDir()
	h.Menu("Open a run…")
	if problem := h.SettleProblem(); problem != "No training run in "+v.runs.opened[len(v.runs.opened)-1] {
		t.Errorf("opening an empty folder gave %q", problem)
	}
}

func TestAFinishedRunIsInEveryModelList(t *testing.T) {
	h := windowtest.Open(t, views...)
	tinyTraining(h, "2")
	h.Set("objective", "raster")
	h.Tap("Start training")
	h.Settle()
	for range 2 {
		for name, listed := range map[string]bool{"Compare": true, "Maze": false} {
			h.Visit(name)
			if options := h.Control("Model").(*widget.Select).Options; slices.Contains(options, "sokoban-paper-1") != listed {
				t.Errorf("%s offers %q", name, options)
			}
		}
		h = h.Restart()
		h.Settle()
	}
}

func TestTrainGetsData(t *testing.T) {
	dir := t.TempDir()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		archive := zip.NewWriter(w)
		defer archive.Close()
		if windowtest.TinyCorpus.WriteFile(r.Context(), filepath.Join(dir, "levels.txt"), nil) != nil || archive.AddFS(os.DirFS(dir)) != nil {
			t.Error("cannot serve levels")
		}
	}))
	defer server.Close()
	h := windowtest.Open(t, views...)
	data := window.Show[*View](h.Shell).form.data
	data.url = server.URL
	h.Settle()
	h.Sees("levels will be made first")

	h.Tap("Boxoban")
	h.Settle()
	if path, present := corpus.BoxobanPath(); !present || data.list.Value != path {
		t.Errorf("after the download the data is %q", data.list.Value)
	}

	h.Tap("Make…")
	for field, value := range map[string]string{"Width": "8", "Height": "6", "Boxes": "2", "Levels": "20"} {
		h.Set(field, value)
	}
	h.Tap("Make")
	h.Settle()
	if c, err := corpus.Load(t.Context(), data.list.Value); err != nil || c.Width != 8 || c.Train[0].Count().Boxes != 2 {
		t.Errorf("made %+v, %v", c, err)
	}

	h = h.Restart()
	again := window.Show[*View](h.Shell).form.data
	if h.Settle(); again.list.Value != data.list.Value {
		t.Errorf("after a restart the data is %q, not %q", again.list.Value, data.list.Value)
	}
}

func TestTrainFormServesEveryPreset(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	for _, preset := range puzzles.Presets() {
		h.Set("Preset", preset.Name)
		_, got, err := v.form.read()
		want := preset.Settings()
		if preset.Name == "sokoban-design" {
			want.From = preset.Name // it is offered for fine-tuning
		}
		if want.Data = got.Data; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the form gives %+v, %v; want %+v", got, err, want)
		}
	}
	h.Set("Batch size", "0")
	h.Tap("Start training")
	if problem := h.SettleProblem(); problem == "" || len(train.List(userdir.Runs())) > 0 {
		t.Errorf("a batch of 0 gave %q", problem)
	}
}

func TestASmallMazeRunIsChartedAndUsedAtItsOwnSize(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.TinyMazeTraining()
	h.Tap("Start training")
	h.Settle()
	h.Tap("Score")
	h.FileHolds(h.Exported("Export the score chart…", "score.svg").Name(), "training accuracy", "valid and shortest")
	h.NoneCut("a maze run")

	model := window.Find[*View](h.Shell).panel.model()
	h.Tap("Solve mazes")
	h.Settle()
	h.Sees(", 8×8")
	if got := h.Control("Model").(*widget.Select).Selected; got != modelfile.Label(model) {
		t.Errorf("the maze is given to %s, not to %s", got, model)
	}
}

func TestAPresetThatGrowsAModelOffersTheShippedOne(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	h.Set("Preset", "sokoban-large")
	h.Set("Start from", "sokoban-small")
	if _, settings, err := v.form.read(); err != nil || settings.From != "sokoban-small" {
		t.Errorf("the run starts from %q, %v", settings.From, err)
	}
}
