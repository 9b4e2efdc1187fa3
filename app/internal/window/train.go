package window

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/model/modelfile"
	"unmask/model/presets"
	"unmask/model/train"
	"unmask/model/userdir"
)

// trainView starts runs and shows them. It shows a run by reading its folder,
// so one of its own looks the same as one from the command line.
type trainView struct {
	shell *shell
	form  *trainForm
	runs  *trainRuns
	panel *trainPanel
	start *ui.Button

	// The window trains one run at a time.
	training *job
	ownDir   string
	pause    *train.Pause
}

func newTrainView(s *shell) *trainView {
	v := &trainView{shell: s, form: newTrainForm(s)}
	v.runs = newTrainRuns(s, v.refresh)
	v.panel = newTrainPanel(v)
	v.start = ui.Primary("Start training", theme.MediaPlayIcon(), v.startRun)
	v.refresh()
	return v
}

func (v *trainView) page() page {
	return page{
		sidebar: v.form.sections, action: v.start, content: v.panel.content, focus: v.start, terms: trainTerms, commands: v.commands,
		shown:  func() { v.form.data.scan(); v.runs.watch() },
		hidden: v.runs.unwatch,
		drop: func(path string) bool {
			if filepath.Base(path) == train.ManifestFile {
				path = filepath.Dir(path)
			}
			if _, err := train.ReadManifest(path); err != nil {
				return false
			}
			show[*trainView](v.shell).runs.open(path)
			return true
		},
	}
}

func (v *trainView) commands() []command {
	run, model := v.runs.shown(), v.panel.model()
	return []command{
		{menu: fileMenu, label: "Open a run…", do: v.runs.browse},
		{menu: fileMenu, label: "Export the loss chart…", do: when(run.Dir != "", v.panel.loss.export)},
		{menu: fileMenu, label: "Export the score chart…", do: v.panel.score.export},
		{menu: editMenu, label: "Copy the run's command", do: when(run.Command != "", func() { v.shell.copyText("the command", run.Command) })},
		{menu: editMenu, label: "Copy the run's folder", do: when(run.Dir != "", func() { v.shell.copyText(run.Dir, run.Dir) })},
		{menu: ownMenu, label: "Start training", key: ctrl(fyne.KeyReturn), do: when(!v.training.running(), v.startRun)},
		{menu: ownMenu, label: "Pause", key: ctrl(fyne.KeyP), checked: v.paused(), do: when(v.training.running(), v.togglePause)},
		{menu: ownMenu, label: "Stop training", do: when(v.training.running(), v.stop)},
		{menu: ownMenu, label: "Resume this run", key: ctrl(fyne.KeyR), do: when(v.canResume(), v.resume)},
		{menu: ownMenu},
		{menu: ownMenu, label: "Overlay runs…", do: when(len(v.runs.dirs) > 1, v.runs.chooseOverlays)},
		{menu: ownMenu, label: "Use this checkpoint", key: ctrl(fyne.KeyG), do: when(v.canUse(), v.useModel)},
		{menu: ownMenu, label: "Fine-tune this checkpoint", do: when(model != "", v.fineTune)},
		{menu: ownMenu, label: "Compare checkpoints…", key: ctrl(fyne.KeyK), do: when(v.canCompare(), v.compare)},
		{menu: ownMenu},
		{menu: ownMenu, label: "Download Boxoban", do: when(!v.form.data.job.running(), v.form.data.fetch)},
		{menu: ownMenu, label: "Make levels…", do: when(!v.form.data.job.running(), v.form.data.askRecipe)},
	}
}

func (v *trainView) refresh() {
	ui.Enable(!v.training.running(), v.start)
	v.panel.refresh()
}

func (v *trainView) paused() bool { return v.training.running() && v.pause.On() }

// showsOwn reports whether the run in sight is the one that this window is training.
func (v *trainView) showsOwn() bool { return v.training.running() && v.runs.shown().Dir == v.ownDir }

func (v *trainView) canResume() bool {
	run := v.runs.shown()
	return !v.training.running() && run.Settings.Preset != "" && !run.Running && !run.Finished
}

func (v *trainView) startRun() {
	preset, settings, err := v.form.read()
	if v.shell.fail(err) {
		return
	}
	dir, err := train.NewDir(userdir.Runs(), v.form.runName(), preset.Name)
	if v.shell.fail(err) {
		return
	}
	v.train(dir, func(ctx context.Context, j *job) (train.Preset, train.Settings, error) {
		return preset, settings, v.form.data.provide(ctx, j, settings.Data)
	})
}

func (v *trainView) resume() {
	dir := v.runs.shown().Dir
	v.train(dir, func(context.Context, *job) (train.Preset, train.Settings, error) { return presets.Resolve("", dir, "") })
}

func (v *trainView) train(dir string, prepare func(context.Context, *job) (train.Preset, train.Settings, error)) {
	s, openDevice := v.shell, v.shell.device()
	s.hush()
	v.ownDir, v.pause = dir, new(train.Pause)
	work := train.Job{Dir: dir, Pause: v.pause}
	v.training = s.run("Training "+filepath.Base(dir), func(ctx context.Context, j *job) (err error) {
		if work.Preset, work.Settings, err = prepare(ctx, j); err != nil {
			return err
		}
		j.progress(0, 0, "loading")
		if work.Device, err = openDevice(); err != nil {
			return err
		}
		var told time.Time
		work.Progress = func(r train.Record) {
			if time.Since(told) >= trainPoll { // painting takes time from training
				told = time.Now()
				j.progress(int(1000*r.Done), 1000, "step "+ui.Count(r.Step))
			}
		}
		_, err = work.Run(ctx)
		return err
	}, func(err error) {
		switch {
		case err == nil:
			s.say("Finished training %s", filepath.Base(dir))
		case errors.Is(err, context.Canceled):
			s.say("Stopped training %s", filepath.Base(dir))
		}
		v.runs.expected = ""
		v.form.data.scan()
		v.runs.poll()
		v.refresh()
	})
	v.runs.expected = dir
	v.runs.open(dir)
}

func (v *trainView) stop() { v.training.stop() }

func (v *trainView) togglePause() {
	v.pause.Set(!v.pause.On())
	if v.pause.On() {
		v.training.progress(0, 0, "paused")
	} else {
		v.training.progress(0, 0, "continuing")
	}
	v.refresh()
}

// trainUses names what one does with a model of each puzzle.
var trainUses = map[string]string{modelfile.Sokoban: "Generate", modelfile.Maze: "Solve mazes", modelfile.Arena: "Play"}

func (v *trainView) canUse() bool {
	return v.panel.model() != "" && trainUses[v.runs.shown().Puzzle] != ""
}

func (v *trainView) useModel() {
	switch model := v.panel.model(); v.runs.shown().Puzzle {
	case modelfile.Sokoban:
		show[*generateView](v.shell).generateFrom(model)
	case modelfile.Maze:
		show[*mazeView](v.shell).solveWith(model)
	case modelfile.Arena:
		show[*arenaView](v.shell).playWith(model)
	}
}

func (v *trainView) fineTune() {
	run := v.runs.shown()
	if !v.shell.fail(v.form.startFrom(run.Settings.Preset, v.panel.model())) {
		v.shell.say("The next run starts from this checkpoint of %s", run.Name())
		v.shell.focus(v.start)
	}
}

func (v *trainView) canCompare() bool {
	return v.runs.shown().Puzzle != modelfile.Arena && len(v.runs.checkpoints()) > 1
}

// compare asks which checkpoints, offering the first and the one in sight.
func (v *trainView) compare() {
	puzzle, items := v.runs.shown().Puzzle, v.runs.checkpoints()
	first, second := items[0].value, v.panel.model()
	if second == first || second == "" {
		second = items[len(items)-1].value
	}
	v.shell.askForSome("Compare checkpoints", "Compare", items, []string{first, second}, func(paths []string) {
		if len(paths) > 0 {
			show[*compareView](v.shell).compareModels(puzzle, paths...)
		}
	})
}
