// Package compare is the view that runs comparisons and evaluations.
package compare

import (
	"context"
	"errors"
	"io"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/report"
	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/puzzles"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

var terms = append([]window.Term{
	{Name: "JSD", Meaning: "The Jensen–Shannon divergence between the 3×3 patterns of a sample and those of the corpus. Lower is closer."},
	{Name: "Floor", Meaning: "The JSD of as many real, held-out levels. At a JSD ÷ floor of 1, a sample is as close to the corpus as they are."},
	{Name: "Within one wall", Meaning: "Solvable as drawn, or once one wall is removed."},
	{Name: "Nats", Meaning: "A bound on the negative log-likelihood that the model gives a real board. Lower is better."},
	{Name: "Twin test AUC", Meaning: "How well a classifier tells levels from a pack's of like size, boxes and depth. At 0.5 it cannot."},
	{Name: "Published", Meaning: "The paper's own figures, for its own network."},
	view.EffortTerm, view.DepthTerm,
}, view.VerdictTerms...)

type View struct {
	shell   *window.Shell
	forms   []*form // one for each puzzle
	form    *form
	side    *fyne.Container // holds the form
	puzzle  *ui.Tabs
	results *results
	job     *window.Job

	start, standard, exportAll *ui.Button
}

func New(s *window.Shell) *View {
	v := &View{shell: s, side: container.NewStack()}
	var names []string
	for _, p := range puzzles.Studies() {
		v.forms = append(v.forms, newForm(s, p))
		names = append(names, p.Label)
	}
	v.standard = ui.NewButton("", nil, func() { v.reproduce(v.form.puzzle.Experiments[0]) })
	v.puzzle = ui.NewTabs(func(i int) {
		v.form = v.forms[i]
		label := "Run the paper's ablation"
		tip := "Its settings on this model, with the published figures beside ours"
		if e := v.form.puzzle.Experiments[0]; e.Unpublished {
			label = e.Label
			tip = "Runs the standard comparison, with the other settings as they are"
		}
		v.standard.WithTip(tip).SetText(label)
		v.side.Objects = []fyne.CanvasObject{v.form.box}
		v.side.Refresh()
		s.UpdateMenus()
	}, names...)
	v.puzzle.Wrap(2) // one row is wider than the sidebar
	v.puzzle.Choose(0)
	v.start = ui.Primary("Compare", ui.BarsIcon, v.compare)
	v.exportAll = ui.NewButton("Export all…", theme.DownloadIcon(), v.saveAll).WithTip("Save every chart and table in a folder")
	v.exportAll.Disable()
	file := ui.NewButton("Evaluate a file…", theme.FileIcon(), v.chooseFile).WithTip("Measure the levels in a file")
	v.results = newResults(s, file, v.exportAll)
	return v
}

func (v *View) Page() window.Page {
	return window.Page{
		Sidebar: []fyne.CanvasObject{v.puzzle, v.side},
		Action:  container.NewVBox(v.standard, v.start),
		Content: v.results.box, Focus: v.start, Terms: terms, Commands: v.commands, Shown: v.preview, Drop: v.drop,
		Everywhere: func(file *window.Menu) {
			file.Add("Size of exported figures…", func() { view.AskFigureSize(v.shell) })
		},
	}
}

func (v *View) commands(m window.Menus) {
	r := v.results.result
	filmed := v.results.unmasking.rows != nil
	m.Own.Add("Compare", v.compare).Ctrl(fyne.KeyReturn)
	m.Own.Divide()
	for _, e := range v.form.puzzle.Experiments {
		label := e.Label
		if !e.Unpublished {
			label = "Paper: " + label
		}
		m.Own.Add(label, func() { v.reproduce(e) })
	}
	m.Own.Add("Compare a run's checkpoints…", func() { v.shell.OpenFolder("Open a run", v.compareRun) })
	m.Own.Add("Evaluate the model", v.evaluateModel)
	m.Own.Add("Evaluate a level file…", v.chooseFile)
	m.Own.Divide()
	m.Own.Add("Previous chart", func() { v.results.turn(-1) }).Ctrl(fyne.KeyLeftBracket).If(r != nil)
	m.Own.Add("Next chart", func() { v.results.turn(1) }).Ctrl(fyne.KeyRightBracket).If(r != nil)
	m.File.Add("Export all charts and tables…", v.saveAll).Ctrl(fyne.KeyE).If(r != nil)
	m.File.Add("Export the chosen chart…", v.results.large.Export).CtrlShift(fyne.KeyE).If(r != nil)
	m.File.Add("Export the table…", v.saveTable).If(r != nil)
	m.File.Add("Export the unmasking as a GIF…", v.results.unmasking.exportGIF).If(filmed)
	m.File.Add("Export this step of the unmasking…", v.results.unmasking.exportPicture).If(filmed)
	m.File.Add("Export the boards…", v.saveBoards).If(r != nil)
}

// preview fills the view the first time that it is shown.
func (v *View) preview() {
	if s, err := v.form.read(); v.job == nil && err == nil {
		s.N = study.Shown
		v.run(s, func() {
			if v.shell.Showing(v) {
				v.shell.Say("This is a first look, at a few boards. Press Compare for the whole sample.")
			}
		})
	}
}

func (v *View) compare() {
	if s, err := v.form.read(); !v.shell.Fail(err) {
		v.run(s, func() { v.shell.Say("Finished measuring") })
	}
}

func (v *View) run(s study.Study, finished func()) {
	v.job.Drop()
	v.shell.Hush()
	// Only a comparison of ways to sample is worth watching first.
	watched := s.Puzzle == studies.Boards && s.Varies(study.OrderingAxis) >= 0 && len(s.Vary) == 1
	if !watched && v.results.tabs.Chosen() == unmaskingTab {
		v.results.tabs.Choose(overviewTab)
	}
	v.results.unmasking.clear("The boards are being drawn…")
	v.job = v.shell.Run("Measuring", func(ctx context.Context, j *window.Job) error {
		s.Device = j.Device
		_, err := study.Run(ctx, s, func(r *study.Result) {
			shown := prepareComparison(r)
			done, total := r.Progress()
			j.Progress(done, total, "")
			j.Latest(func() {
				v.results.set(shown)
				ui.Enable(true, v.exportAll)
				v.shell.UpdateMenus()
			})
		})
		return err
	}, func(err error) {
		if err != nil && v.results.unmasking.rows == nil {
			v.results.unmasking.clear("Not every sample has a board.")
		}
		if err == nil {
			finished()
		} else if errors.Is(err, context.Canceled) {
			v.shell.Say("Stopped. The figures are those of the sample so far.")
		}
	})
}

func (v *View) reproduce(e study.Experiment) {
	for axis, value := range e.Fixed {
		v.form.input(axis).fix(value)
	}
	v.form.varyOnly(e.Vary...)
	v.results.tabs.Choose(overviewTab) // which has the published figures
	v.compare()
}

func (v *View) evaluateModel() {
	v.form.varyOnly()
	v.compare()
}

// choose shows the form of a puzzle, if it has one.
func (v *View) choose(puzzle string) bool {
	p, err := study.Find(puzzles.Studies(), puzzle)
	if err == nil {
		v.puzzle.Choose(slices.Index(puzzles.Studies(), p))
	}
	return !v.shell.Fail(err)
}

// compareValues varies one axis of a puzzle, and starts.
func (v *View) compareValues(puzzle, axis string, values ...string) {
	if v.choose(puzzle) {
		v.form.varyOnly(study.Variation{Axis: axis, Values: values})
		v.compare()
	}
}

// CompareModels compares model files of a puzzle.
func (v *View) CompareModels(puzzle string, paths ...string) {
	v.compareValues(puzzle, study.ModelAxis, paths...)
}

// CompareOrderings runs a puzzle's standard comparison on a model.
func (v *View) CompareOrderings(puzzle, model string) {
	if v.choose(puzzle) {
		v.form.input(study.ModelAxis).fix(model)
		v.reproduce(v.form.puzzle.Experiments[0])
	}
}

func (v *View) compareRun(dir string) {
	findCheckpoints(v.shell, dir, func(puzzle string, files []string) { v.CompareModels(puzzle, files...) })
}

func (v *View) chooseFile() {
	v.shell.OpenFile("Evaluate a level file", view.LevelFiles, v.evaluateFile)
}

func (v *View) evaluateFile(path string) {
	v.compareValues(studies.Boards.Name, study.FileAxis, path)
}

// drop evaluates a level file that is dropped on this view.
func (v *View) drop(path string) bool {
	mine := v.shell.Showing(v) && view.LevelFiles.Matches(path)
	if mine {
		v.evaluateFile(path)
	}
	return mine
}

func (v *View) saveAll() {
	r := v.results.result
	size := view.FigureSize(v.shell)
	v.shell.OpenFolder("Choose a folder for the charts and tables", func(parent string) {
		window.Get(v.shell, "Saving the charts and tables", func(ctx context.Context) (string, error) {
			dir := report.NewFolder(parent)
			return dir, report.Save(ctx, dir, r, size)
		}, func(dir string) { v.shell.Say("Saved in %s", dir) })
	})
}

func (v *View) saveTable() {
	r := v.results.result
	v.shell.Export("Export the table", "table.csv", window.Kind("CSV table", "csv"), func(_ context.Context, w io.Writer, _ string) error {
		return r.Table().WriteCSV(w)
	})
}

func (v *View) saveBoards() {
	r := v.results.result
	size := view.FigureSize(v.shell)
	v.shell.Export("Export the boards", "boards.png", view.PngFiles, func(_ context.Context, w io.Writer, _ string) error {
		return report.WriteBoards(w, r, size)
	})
}
