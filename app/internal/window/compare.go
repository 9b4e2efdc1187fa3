package window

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
	"unmask/model/compare"
)

// compareView runs comparisons and evaluations.
type compareView struct {
	shell   *shell
	forms   []*compareForm // one for each puzzle
	form    *compareForm
	side    *fyne.Container // holds the form
	puzzle  *ui.Tabs
	results *compareResults
	job     *job

	start, exportAll *ui.Button
}

func newCompareView(s *shell) *compareView {
	v := &compareView{shell: s, side: container.NewStack()}
	var names []string
	for _, p := range compare.Puzzles() {
		v.forms, names = append(v.forms, newCompareForm(s, p)), append(names, p.Label)
	}
	v.puzzle = ui.NewTabs(func(i int) {
		v.form = v.forms[i]
		v.side.Objects = []fyne.CanvasObject{v.form.box}
		v.side.Refresh()
		s.updateMenus()
	}, names...)
	v.puzzle.Choose(0)
	v.start = ui.Primary("Compare", ui.BarsIcon, v.compare)
	v.exportAll = ui.NewButton("Export all…", theme.DownloadIcon(), v.saveAll).WithTip("Save every chart and table in a folder")
	v.exportAll.Disable()
	file := ui.NewButton("Evaluate a file…", theme.FileIcon(), v.chooseFile).WithTip("Measure the levels in a file")
	v.results = newCompareResults(s, file, v.exportAll)
	return v
}

func (v *compareView) page() page {
	paper := ui.NewButton("Run the paper's ablation", nil, func() { v.reproduce(v.form.puzzle.Experiments[0]) }).
		WithTip("Its settings on this model, with the published figures beside ours")
	return page{
		sidebar: []fyne.CanvasObject{v.puzzle, v.side},
		action:  container.NewVBox(paper, v.start),
		content: v.results.box, focus: v.start, terms: compareTerms, commands: v.commands, shown: v.preview, drop: v.drop,
	}
}

func (v *compareView) commands() []command {
	list := []command{{menu: ownMenu, label: "Compare", key: ctrl(fyne.KeyReturn), do: v.compare}, {menu: ownMenu}}
	for _, e := range v.form.puzzle.Experiments {
		list = append(list, command{menu: ownMenu, label: "Paper: " + e.Label, do: func() { v.reproduce(e) }})
	}
	r := v.results.result
	return append(list,
		command{menu: ownMenu, label: "Compare a run's checkpoints…", do: func() { v.shell.openFolder("Open a run", v.compareRun) }},
		command{menu: ownMenu, label: "Evaluate the model", do: v.evaluateModel},
		command{menu: ownMenu, label: "Evaluate a level file…", do: v.chooseFile},
		command{menu: ownMenu},
		command{menu: ownMenu, label: "Previous chart", key: ctrl(fyne.KeyLeftBracket), do: when(r != nil, func() { v.results.turn(-1) })},
		command{menu: ownMenu, label: "Next chart", key: ctrl(fyne.KeyRightBracket), do: when(r != nil, func() { v.results.turn(1) })},
		command{menu: fileMenu, label: "Export all charts and tables…", key: ctrl(fyne.KeyE), do: when(r != nil, v.saveAll)},
		command{menu: fileMenu, label: "Export the chosen chart…", key: ctrlShift(fyne.KeyE), do: when(r != nil, v.results.large.export)},
		command{menu: fileMenu, label: "Export the table…", do: when(r != nil, v.saveTable)},
		command{menu: fileMenu, label: "Export the boards…", do: when(r != nil, v.saveBoards)},
	)
}

// preview fills the view the first time that it is shown.
func (v *compareView) preview() {
	const few = 16
	if study, err := v.form.study(); v.job == nil && err == nil {
		study.N = few
		v.run(study, "This is a first look, at a few boards. Press Compare for the whole sample.")
	}
}

func (v *compareView) compare() {
	if study, err := v.form.study(); !v.shell.fail(err) {
		v.run(study, "Finished measuring")
	}
}

func (v *compareView) run(study compare.Study, finished string) {
	v.job.drop()
	v.shell.hush()
	study.Device = v.shell.device()
	v.job = v.shell.run("Measuring", func(ctx context.Context, j *job) error {
		_, err := compare.Run(ctx, study, func(r *compare.Result) {
			shown := prepareComparison(r)
			done, total := r.Progress()
			j.progress(done, total, "")
			j.latest(func() {
				first := v.results.result == nil
				v.results.set(shown)
				if first {
					v.exportAll.Enable()
					v.shell.updateMenus()
				}
			})
		})
		return err
	}, func(err error) {
		if err == nil {
			v.shell.say("%s", finished)
		} else if errors.Is(err, context.Canceled) {
			v.shell.say("Stopped. The figures are those of the sample so far.")
		}
	})
}

func (v *compareView) reproduce(e compare.Experiment) {
	for axis, value := range e.Fixed {
		v.form.input(axis).fix(value)
	}
	v.form.varyOnly(e.Vary)
	v.compare()
}

func (v *compareView) evaluateModel() {
	v.form.varyOnly(compare.Variation{})
	v.compare()
}

// compareValues varies one axis of a puzzle, and starts.
func (v *compareView) compareValues(puzzle, axis string, values ...string) {
	p, err := compare.FindPuzzle(puzzle)
	if v.shell.fail(err) {
		return
	}
	v.puzzle.Choose(slices.Index(compare.Puzzles(), p))
	v.form.varyOnly(compare.Variation{Axis: axis, Values: values})
	v.compare()
}

// compareModels compares model files of a puzzle.
func (v *compareView) compareModels(puzzle string, paths ...string) {
	v.compareValues(puzzle, compare.ModelAxis, paths...)
}

func (v *compareView) compareRun(dir string) {
	v.shell.findCheckpoints(dir, func(puzzle string, files []string) { v.compareModels(puzzle, files...) })
}

func (v *compareView) chooseFile() {
	v.shell.openFile("Evaluate a level file", levelFiles, v.evaluateFile)
}

func (v *compareView) evaluateFile(path string) {
	v.compareValues(compare.Sokoban.Name, compare.FileAxis, path)
}

// drop evaluates a level file that is dropped on this view.
func (v *compareView) drop(path string) bool {
	mine := v.shell.showing(v) && levelFiles.matches(path)
	if mine {
		v.evaluateFile(path)
	}
	return mine
}

func (v *compareView) saveAll() {
	r := v.results.result
	v.shell.openFolder("Choose a folder for the charts and tables", func(parent string) {
		var dir string
		v.shell.run("Saving the charts and tables", func(ctx context.Context, _ *job) error {
			dir = report.NewFolder(parent)
			return report.Save(ctx, dir, r)
		}, func(err error) {
			if err == nil {
				v.shell.say("Saved in %s", dir)
			}
		})
	})
}

func (v *compareView) saveTable() {
	r := v.results.result
	v.shell.export("Export the table", "table.csv", fileKind("CSV table", "csv"), func(_ context.Context, w io.Writer, _ string) error {
		return r.Table().WriteCSV(w)
	})
}

func (v *compareView) saveBoards() {
	r := v.results.result
	v.shell.export("Export the boards", "boards.png", pngFiles, func(_ context.Context, w io.Writer, _ string) error {
		return report.WriteBoards(w, r)
	})
}
