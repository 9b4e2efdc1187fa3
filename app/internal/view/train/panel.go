package train

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/charts"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

// stepCharts take turns as the main chart.
var stepCharts = []struct {
	tab, name string
	draw      func(log bool, runs ...train.History) charts.Chart
}{
	{"Progress", "progress", charts.TrainingProgress},
	{"Loss", "loss", charts.TrainingLoss},
	{"Score", "score", charts.TrainingScore},
	{"Rate", "learning-rate", charts.TrainingRate},
	{"Gradient", "gradient-norm", charts.TrainingNorm},
	{"Speed", "throughput", charts.TrainingSpeed},
}

// panel shows the runs in sight: figures, charts, and one evaluation's boards.
type panel struct {
	view    *View
	content fyne.CanvasObject

	state, detail                             *ui.Text
	problem                                   *ui.Note
	step, validation, share, speed, time, cpu *ui.Stat
	overlay, pause, stop, resume              *ui.Button
	problemRow                                *fyne.Container

	main, counts, jsd *view.Chart
	curves            *ui.Tabs // chooses among stepCharts
	logScale          bool
	differences       *ui.Text

	// pinned is the evaluation that the user went back to, or -1 for the result or the newest.
	pinned             int
	pinnedDir          string
	heading, empty     *ui.Text
	slider             *widget.Slider
	use, tune, compare *ui.Button
	boards             [train.ShownSamples]*view.SampleCell
}

func newPanel(v *View) *panel {
	p := &panel{
		view: v, state: ui.NewText("", ui.Bold), detail: ui.Caption(""), problem: ui.NewNote(""), differences: ui.Caption(""),
		step: ui.NewStat("steps"), validation: ui.NewStat("validation loss"), share: ui.NewStat("score"),
		speed: ui.NewStat("boards a second"), time: ui.NewStat("time left"), cpu: ui.NewStat("CPU time"),
		overlay: ui.NewButton("Overlay…", theme.ContentAddIcon(), v.runs.chooseOverlays).WithTip("Draw other runs in the same charts"),
		pause:   ui.NewButton("Pause", theme.MediaPauseIcon(), v.togglePause),
		stop:    ui.NewButton("Stop", theme.MediaStopIcon(), v.stop).WithTip("Save and stop; the run can be resumed later"),
		resume:  ui.NewButton("Resume", theme.MediaPlayIcon(), v.resume).WithTip("Go on from the last checkpoint"),
		main:    view.NewChart(v.shell, "progress"), counts: view.NewChart(v.shell, "walls"), jsd: view.NewChart(v.shell, "jsd"),
		heading: ui.Title(""), empty: ui.NewText("", ui.Muted, ui.Centred), slider: widget.NewSlider(0, 1), pinned: -1,
		use:     ui.NewButton("Generate", ui.SparkIcon, v.useModel).WithTip("Use the model as it was at this step"),
		tune:    ui.NewButton("Fine-tune", ui.CurveIcon, v.fineTune).WithTip("Start the next run from this step"),
		compare: ui.NewButton("Compare…", ui.BarsIcon, v.compare).WithTip("Measure checkpoints side by side"),
	}
	p.problemRow = ui.Tall(32, p.problem) // two lines: a hidden note does not know its height
	controls := container.NewHBox(p.overlay, p.pause, p.stop, p.resume)
	top := container.NewVBox(
		ui.Columns([]float32{0, 1, 0}, ui.Wide(190, v.runs.list.Select), ui.Tight(ui.Rows([]float32{1, 1}, p.state, p.detail)), controls),
		ui.Columns([]float32{5, 4, 8, 4, 4, 4}, p.step, p.validation, p.share, p.speed, p.time, p.cpu), p.differences, p.problemRow)

	logField := new(ui.Form).Check("Log scale", "Spread out the small changes late in a run.", &p.logScale, p.refresh)
	var tabs []string
	for _, c := range stepCharts {
		tabs = append(tabs, c.tab)
	}
	p.curves = ui.NewTabs(func(int) { p.refresh() }, tabs...)
	p.main.Readout.Show()
	p.jsd.Readout.Show()
	middle := ui.Rows([]float32{0, 1}, container.NewHBox(p.curves, logField), ui.Columns([]float32{8, 5, 5}, p.main, p.counts, p.jsd))

	strip := container.NewGridWithColumns(train.ShownSamples)
	for i := range p.boards {
		p.boards[i] = view.NewSampleCell(60)
		strip.Add(p.boards[i])
	}
	p.slider.OnChanged = func(at float64) {
		p.pinned = int(at)
		if at == p.slider.Max && !v.runs.shown().Finished {
			p.pinned = -1
		}
		p.refresh()
	}
	bottom := ui.Rows([]float32{0, 1},
		ui.Columns([]float32{3, 2, 0}, p.heading, container.NewStack(p.slider), container.NewHBox(p.use, p.tune, p.compare)),
		container.NewStack(strip, p.empty))

	p.content = ui.Rows([]float32{0, 5, 3}, ui.Card(top), middle, ui.Card(bottom))
	return p
}

func (p *panel) refresh() {
	run := p.view.runs.shown()
	p.showState(run)
	p.showFigures(run)
	p.showBoards(run)
	p.showDifferences()
	p.showCharts(run)
	p.view.shell.UpdateMenus()
	p.content.Refresh()
}

func (p *panel) showCharts(run train.History) {
	inSight := p.view.runs.inSight
	curve := stepCharts[p.curves.Chosen()]
	p.main.Name = curve.name
	if run.Dir == "" {
		p.main.Set(charts.PublishedTraining())
	} else {
		p.main.Set(curve.draw(p.logScale, inSight...))
	}
	p.counts.Set(charts.TrainingCounts(run, p.evaluation()))
	p.jsd.Set(charts.TrainingJSD(inSight...))
	// A model that solves puzzles draws no boards to count.
	draws := run.Puzzle != modelfile.Maze && run.Puzzle != modelfile.Arena
	if len(run.Evals) > 0 {
		draws = run.Evals[len(run.Evals)-1].Eval.Counts != nil
	}
	ui.Show(draws, p.counts, p.jsd)
}

func (p *panel) showDifferences() {
	var names, parts []string
	var read []train.Manifest
	for _, run := range p.view.runs.inSight {
		if run.Command != "" {
			names = append(names, run.Name())
			read = append(read, run.Manifest)
		}
	}
	for i, values := range train.Differences(read...) {
		if len(values) > 0 {
			parts = append(parts, names[i]+": "+strings.Join(values, ", "))
		}
	}
	p.differences.SetText("Settings that differ.  " + strings.Join(parts, "  ·  "))
	if parts == nil {
		p.differences.SetText("The runs have the same settings.")
	}
	ui.Show(len(read) > 1, p.differences)
}

func (p *panel) showState(run train.History) {
	v := p.view
	own := p.view.showsOwn()
	switch {
	case run.Dir == "":
		p.state.Set("Teach a model of your own", ui.Plain)
	case own && v.paused():
		p.state.Set("Paused", ui.Warn)
	case own && run.Last.Step == 0:
		p.state.Set("Starting…", ui.Accent)
	case own:
		p.state.Set("Training", ui.Accent)
	case run.Running:
		p.state.Set("Training in another program", ui.Accent)
	case run.Finished && run.Last.Done < 1:
		p.state.Set("Finished early, as it began to overfit", ui.Good)
	case run.Finished:
		p.state.Set("Finished", ui.Good)
	case run.Failure != "":
		p.state.Set("Failed", ui.Bad)
	case run.Command != "":
		p.state.Set("Stopped", ui.Plain)
	default:
		p.state.Set("Reading…", ui.Muted)
	}
	switch {
	case run.Dir == "":
		p.detail.SetText("Press Start training, or open a run that the command line began.")
	case run.Command == "":
		p.detail.SetText("")
	default:
		p.detail.SetText(fmt.Sprintf("%s · %s parameters · %s", run.Settings.Preset, ui.Count(run.Parameters), run.Data))
	}
	if run.Failure != "" && !own {
		p.problem.Set(fmt.Sprintf("%.270s", ui.Sentence(run.Failure)), ui.Bad)
	} else {
		p.problem.Set(fmt.Sprintf("%.270s", ui.Sentence(strings.Join(run.Warnings, "; "))), ui.Warn)
	}
	ui.Show(p.problem.Text() != "", p.problemRow)

	if v.paused() {
		p.pause.Text = "Continue"
		p.pause.Icon = theme.MediaPlayIcon()
	} else {
		p.pause.Text = "Pause"
		p.pause.Icon = theme.MediaPauseIcon()
	}
	ui.Show(own, p.pause, p.stop)
	ui.Show(v.canResume(), p.resume)
	ui.Show(run.Dir != "" && len(v.runs.list.Items) > 1, p.overlay)
}

func (p *panel) showFigures(run train.History) {
	set := func(s *ui.Stat, known bool, value, name string) {
		if !known {
			value = "–"
		}
		s.Set(value, name)
	}
	began := run.Last.Step > 0
	evaluated := len(run.Evals) > 0
	var e train.Evaluation
	if evaluated {
		e = *run.Evals[p.evaluation()].Eval
	}
	length := "steps"
	share := "score"
	if b := run.Settings.Budget; b.Steps > 0 {
		length = "of " + ui.Plural(b.Steps, "step", "steps")
	} else if run.Command != "" {
		length = fmt.Sprintf("steps; %d%% of the time used", int(100*run.Last.Done))
	}
	if s := e.Score; s.Name != "" {
		share = fmt.Sprintf("%s (%.0f–%.0f%%, n = %s)", charts.ScoreName(s.Name), 100*s.Low, 100*s.High, ui.Count(s.N))
	}
	set(p.step, began, ui.Count(run.Last.Step), length)
	set(p.validation, evaluated, fmt.Sprintf("%.4g", e.Loss), "validation loss")
	set(p.share, e.Score.Name != "", fmt.Sprintf("%.1f%%", 100*e.Score.Value), share)
	left, paced := run.Pace.Left()
	set(p.speed, paced, run.Pace.Boards(run.Settings.Batch), "boards a second")
	if run.Finished {
		set(p.time, true, train.Span(run.Last.Seconds), "time taken")
	} else {
		set(p.time, paced, train.Span(left.Seconds()), "time left")
	}
	set(p.cpu, began, train.Span(run.Last.CPUSeconds), "CPU time")
}
