// Package train is the view that starts training runs and follows them.
package train

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/files/userdir"
	"unmask/model/nn/modelfile"
	"unmask/model/puzzles"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/level"
	"unmask/model/train"
)

var terms = append([]window.Term{
	{Name: "Validation loss", Meaning: "The loss on boards that the run never trains on. If it rises while the training loss falls, the model is memorising."},
	{Name: "Score", Meaning: "The share of an evaluation's boards that come out right, with its 95% interval and their number, n."},
	{Name: "Training accuracy", Meaning: "For mazes, the share of the training cells that the network labels rightly. If it rises while the score falls, the model is memorising."},
	{Name: "JSD", Meaning: "How far the 3×3 patterns of an evaluation's boards are from those of the training levels. The floor is the same figure for as many held-out levels: a model can do no better without copying."},
	{Name: "Checkpoint", Meaning: "The model as it was at one evaluation. The slider above the boards chooses one."},
}, view.VerdictTerms...)

// View shows a run by reading its folder,
// so one of its own looks the same as one from the command line.
type View struct {
	shell *window.Shell
	form  *form
	runs  *runList
	panel *panel
	start *ui.Button

	// The window trains one run at a time.
	training *window.Job
	ownDir   string
	pause    atomic.Bool
}

func New(s *window.Shell) *View {
	v := &View{shell: s, form: newForm(s)}
	v.runs = newRunList(s, v.refresh)
	v.panel = newPanel(v)
	v.start = ui.Primary("Start training", theme.MediaPlayIcon(), v.startRun)
	v.refresh()
	return v
}

func (v *View) Page() window.Page {
	return window.Page{
		Sidebar: v.form.sections, Action: v.start, Content: v.panel.content, Focus: v.start, Terms: terms, Commands: v.commands,
		Started: v.runs.announce,
		Shown: func() {
			v.form.data.scan()
			v.runs.watch()
		},
		Hidden: v.runs.unwatch,
		Drop: func(path string) bool {
			if filepath.Base(path) == train.ManifestFile {
				path = filepath.Dir(path)
			}
			if _, err := train.ReadManifest(path); err != nil {
				return false
			}
			window.Show[*View](v.shell).runs.open(path)
			return true
		},
	}
}

func (v *View) commands(m window.Menus) {
	run := v.runs.shown()
	model := v.panel.model()
	m.File.Add("Open a run…", v.runs.browse)
	m.File.Add("Export the "+strings.ReplaceAll(v.panel.main.Name, "-", " ")+" chart…", v.panel.main.Export)
	m.File.Add("Export the wall count chart…", v.panel.counts.Export).If(v.panel.counts.Visible())
	m.File.Add("Export the JSD chart…", v.panel.jsd.Export).If(v.panel.jsd.Visible())
	m.Edit.Add("Copy the run's command", func() { v.shell.CopyText("the command", run.Command) }).If(run.Command != "")
	m.Edit.Add("Copy the run's folder", func() { v.shell.CopyText(run.Dir, run.Dir) }).If(run.Dir != "")
	m.Own.Add("Start training", v.startRun).Ctrl(fyne.KeyReturn).If(!v.training.Running())
	m.Own.Add("Pause", v.togglePause).Ctrl(fyne.KeyP).Ticked(v.paused()).If(v.training.Running())
	m.Own.Add("Stop training", v.stop).If(v.training.Running())
	m.Own.Add("Resume this run", v.resume).Ctrl(fyne.KeyR).If(v.canResume())
	m.Own.Divide()
	m.Own.Add("Overlay runs…", v.runs.chooseOverlays).If(len(v.runs.dirs) > 1)
	m.Own.Add("Use this checkpoint", v.useModel).Ctrl(fyne.KeyG).If(v.canUse())
	m.Own.Add("Fine-tune this checkpoint", v.fineTune).If(model != "")
	m.Own.Add("Compare checkpoints…", v.compare).Ctrl(fyne.KeyK).If(v.canCompare())
	m.Own.Divide()
	m.Own.Add("Download Boxoban", v.form.data.fetch).If(!v.form.data.job.Running())
	m.Own.Add("Make levels…", v.form.data.askRecipe).If(!v.form.data.job.Running())
}

func (v *View) refresh() {
	ui.Enable(!v.training.Running(), v.start)
	v.panel.refresh()
}

func (v *View) paused() bool { return v.training.Running() && v.pause.Load() }

// showsOwn reports whether the run in sight is the one that this window is training.
func (v *View) showsOwn() bool { return v.training.Running() && v.runs.shown().Dir == v.ownDir }

func (v *View) canResume() bool {
	run := v.runs.shown()
	return !v.training.Running() && run.Settings.Preset != "" && !run.Running && !run.Finished
}

func (v *View) startRun() {
	preset, settings, err := v.form.read()
	if v.shell.Fail(err) {
		return
	}
	var pack *level.Pack
	if settings.Data == openPack {
		if pack, err = v.form.data.pack(); v.shell.Fail(err) {
			return
		}
	}
	dir, err := train.NewDir(userdir.Runs(), strings.TrimSpace(v.form.name), preset.Name)
	if v.shell.Fail(err) {
		return
	}
	v.train(dir, func(ctx context.Context, j *window.Job) (train.Preset, train.Settings, error) {
		if pack != nil {
			var err error
			settings.Data, err = corpus.Snapshot(pack)
			return preset, settings, err
		}
		r := corpus.DefaultRecipe()
		return preset, settings, r.Provide(ctx, settings.Data, func(made int) { j.Progress(made, r.Count, "making levels") })
	})
}

func (v *View) resume() {
	dir := v.runs.shown().Dir
	v.train(dir, func(context.Context, *window.Job) (train.Preset, train.Settings, error) {
		return puzzles.Resolve("", dir, "")
	})
}

func (v *View) train(dir string, prepare func(context.Context, *window.Job) (train.Preset, train.Settings, error)) {
	s := v.shell
	s.Hush()
	v.ownDir = dir
	v.pause.Store(false)
	work := train.Job{Dir: dir, Paused: &v.pause}
	v.training = s.Run("Training "+filepath.Base(dir), func(ctx context.Context, j *window.Job) (err error) {
		if work.Preset, work.Settings, err = prepare(ctx, j); err != nil {
			return err
		}
		j.Progress(0, 0, "loading")
		if work.Device, err = j.Device(); err != nil {
			return err
		}
		var told time.Time
		work.Progress = func(r train.Record) {
			if time.Since(told) >= pollTime && !v.pause.Load() { // painting takes time from training
				told = time.Now()
				j.Progress(int(1000*r.Done), 1000, "step "+ui.Count(r.Step))
			}
		}
		_, err = work.Run(ctx)
		return err
	}, func(err error) {
		switch {
		case err == nil:
			s.Say("Finished training %s", filepath.Base(dir))
		case errors.Is(err, context.Canceled):
			s.Say("Stopped training %s", filepath.Base(dir))
		}
		v.runs.expected = ""
		v.form.data.scan()
		v.runs.poll()
		v.refresh()
	})
	v.runs.expected = dir
	v.runs.open(dir)
}

func (v *View) stop() { v.training.Stop() }

func (v *View) togglePause() {
	v.pause.Store(!v.pause.Load())
	if v.pause.Load() {
		v.training.Progress(0, 0, "paused")
	} else {
		v.training.Progress(0, 0, "continuing")
	}
	v.refresh()
}

// use says what one does with the model in sight, and does it. The verb is empty if no view takes the model.
func (v *View) use() (verb string, do func()) {
	model := v.panel.model()
	switch puzzle := v.runs.shown().Puzzle; {
	case puzzles.Find(puzzle).Open != nil:
		return "Generate", func() { window.Show[view.TileGenerator](v.shell).GenerateTiles(model) }
	case puzzle == modelfile.Sokoban || puzzle == modelfile.Design:
		return "Generate", func() { window.Show[view.Generator](v.shell).GenerateFrom(model) }
	case puzzle == modelfile.Maze:
		return "Solve mazes", func() { window.Show[view.MazeSolver](v.shell).SolveWith(model) }
	case puzzle == modelfile.Arena:
		return "Play", func() { window.Show[view.Arena](v.shell).PlayWith(model) }
	}
	return "", nil
}

func (v *View) canUse() bool {
	_, do := v.use()
	return do != nil && v.panel.model() != ""
}

func (v *View) useModel() {
	_, do := v.use()
	do()
}

// TrainFor sets the form to the preset for a puzzle's model: the one that made it, or else the puzzle's first.
func (v *View) TrainFor(puzzle, model string) {
	window.Get(v.shell, "", func(context.Context) (train.Preset, error) { return puzzles.PresetFor(puzzle, model) }, func(p train.Preset) {
		v.shell.Fail(v.form.startFrom(p.Name, ""))
	})
}

// TrainOn sets the form to a puzzle's first preset, and to some data.
func (v *View) TrainOn(puzzle, data string) {
	v.form.data.pick(puzzle, data)
	v.TrainFor(puzzle, "")
}

func (v *View) fineTune() {
	run := v.runs.shown()
	if !v.shell.Fail(v.form.startFrom(run.Settings.Preset, v.panel.model())) {
		v.shell.Say("The next run starts from this checkpoint of %s", run.Name())
		v.shell.Focus(v.start)
	}
}

func (v *View) canCompare() bool {
	return puzzles.Find(v.runs.shown().Puzzle).Study != nil && len(v.runs.checkpoints()) > 1
}

// compare asks which checkpoints, offering the first and the one in sight.
func (v *View) compare() {
	puzzle := v.runs.shown().Puzzle
	items := v.runs.checkpoints()
	first := items[0].Value
	second := v.panel.model()
	if second == first || second == "" {
		second = items[len(items)-1].Value
	}
	view.AskForSome(v.shell, "Compare checkpoints", "Compare", items, []string{first, second}, func(paths []string) {
		if len(paths) > 0 {
			window.Show[view.Comparer](v.shell).CompareModels(puzzle, paths...)
		}
	})
}
