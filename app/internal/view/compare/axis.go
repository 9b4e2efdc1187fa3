package compare

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/nn/modelfile"
	"unmask/model/study"
	"unmask/model/train"
)

// axisInput is an axis or an option in the sidebar: a field for one value while the axis is
// fixed, and an editor for several while it is varied.
type axisInput struct {
	study.Axis
	field *ui.Field // nil for an axis that is never fixed
	value func() string
	fix   func(string)

	editor    fyne.CanvasObject
	always    []string // the values that a checklist offers unasked
	values    func() []string
	setValues func([]string)
}

func newAxisInput(s *window.Shell, p *study.Puzzle, a study.Axis) *axisInput {
	in := &axisInput{Axis: a}
	switch a.Kind {
	case study.Number, study.Whole:
		in.number()
		in.typed("numbers")
	case study.Size:
		one := ui.NewEntry(1)
		in.holds(one, func() string { return one.Text }, one.SetText)
		in.typed("sizes")
	case study.Word:
		one := ui.Select(a.Options, "", nil)
		in.holds(one, func() string { return one.Selected }, one.SetSelected)
		in.always = a.Options
		in.checklist(2)
	case study.Switch:
		field, check := ui.Check(a.Label, a.Help, false, nil)
		in.field = field
		in.value = func() string { return strconv.FormatBool(check.Checked) }
		return in
	case study.Path:
		list := view.NewValueList(nil).Files(s, "Open a file", window.Kind(a.Label, a.Extensions...))
		if a.Folders {
			list.Folders(s, "Open a folder")
		}
		in.holds(list.Select, func() string { return list.Value }, func(string) { list.Add(view.Item{Label: a.Zero}) })
		return in
	case study.Model:
		one := view.NewModelPicker(s, p.Name)
		in.field = one.Field
		in.value = one.Name
		in.fix = one.Choose
		in.Suggested = modelfile.Shipped(p.Name)
		in.models(s, p, "Use the checkpoints of a training run", func(dir string) { in.useRun(s, p, dir) })
	case study.Trained:
		in.models(s, p, "Add the result of a training run", in.add)
	case study.File:
		in.checklist(1, ui.NewButton("Add a file…", theme.ContentAddIcon(), func() { s.OpenFile("Add a level file", view.LevelFiles, in.add) }))
	}
	in.setValues(in.Suggested)
	return in
}

// holds makes a control the field for one value, and sets it to the default.
func (in *axisInput) holds(control fyne.CanvasObject, value func() string, fix func(string)) {
	in.field = ui.Row(in.Label, in.Help, control)
	in.value = value
	in.fix = fix
	fix(in.Default)
}

func (in *axisInput) number() {
	one := ui.NewNumber("", in.Low, in.High).Optional(in.Zero)
	in.holds(one, func() string {
		var v float64
		if ui.Read(one, &v) != nil {
			return one.Text // the study says what is wrong with it
		}
		return fmt.Sprint(v)
	}, one.SetNumber)
}

// models is a checklist of the suggested models and the puzzle's finished runs.
func (in *axisInput) models(s *window.Shell, p *study.Puzzle, tip string, addRun func(dir string)) {
	if in.Kind == study.Trained {
		in.Help += " Those that differ only in their seed are pooled."
	}
	in.checklist(1,
		ui.NewButton("Model…", theme.ContentAddIcon(), func() { s.OpenFile("Add a model", view.ModelFiles, in.add) }).WithTip("Add a model file"),
		ui.NewButton("Run…", theme.ContentAddIcon(), func() { s.OpenFolder("Open a run", addRun) }).WithTip(tip))
	in.always = in.Suggested
	s.WatchTrained(func(runs []train.Trained) {
		in.always = slices.Clone(in.Suggested)
		for _, item := range view.TrainedItems(runs, func(run train.Trained) bool { return run.Puzzle == p.Name }) {
			in.always = append(in.always, item.Value)
		}
		in.setValues(in.values())
	})
}

// typed is an editor in which values are typed.
func (in *axisInput) typed(what string) {
	list := ui.NewEntry(1)
	in.editor = ui.Row("Values", "The "+what+" to compare, with commas between them. "+in.Help, list)
	in.values = func() []string { return in.Split(list.Text) }
	in.setValues = func(values []string) { list.SetText(strings.Join(values, ", ")) }
}

func (in *axisInput) add(value string) { in.setValues(append(in.values(), value)) }

func (in *axisInput) useRun(s *window.Shell, p *study.Puzzle, dir string) {
	findCheckpoints(s, dir, func(puzzle string, files []string) {
		if puzzle != p.Name {
			s.Fail(fmt.Errorf("that run trained for %s, not for %s", puzzle, p.Name))
			return
		}
		in.setValues(files)
	})
}

func findCheckpoints(s *window.Shell, dir string, then func(puzzle string, files []string)) {
	var puzzle string
	window.Get(s, "Opening the run", func(context.Context) (files []string, err error) {
		files, puzzle, err = study.Checkpoints(dir)
		return files, err
	}, func(files []string) { then(puzzle, files) })
}

// checklist is an editor with a box to tick for each value that is always on
// offer, and for each other value that was last set.
func (in *axisInput) checklist(columns int, buttons ...fyne.CanvasObject) {
	const longest = 28 // letters; a check box cannot shorten its own label
	box := container.NewGridWithColumns(columns)
	editor := container.NewVBox(box)
	if buttons != nil {
		editor.Add(container.NewGridWithRows(1, buttons...))
	}
	in.editor = ui.Bare(in.Label, in.Help, editor)
	var offered []string
	ticked := map[string]bool{}
	in.values = func() []string {
		return slices.DeleteFunc(slices.Clone(offered), func(value string) bool { return !ticked[value] })
	}
	in.setValues = func(values []string) {
		offered = slices.Clone(in.always)
		box.Objects = nil
		clear(ticked)
		for _, value := range values {
			ticked[value] = true
			if !slices.Contains(offered, value) {
				offered = append(offered, value)
			}
		}
		names := in.Names(offered)
		if in.Kind == study.Trained {
			names = study.Models("").Names(offered)
		}
		for i, name := range names {
			help := "Includes " + name + " in the comparison."
			name = canvas.Shorten(name, func(s string) bool { return len([]rune(s)) <= longest })
			field, _ := ui.Check(name, help, ticked[offered[i]], func(on bool) { ticked[offered[i]] = on })
			box.Objects = append(box.Objects, field)
		}
		ui.Show(len(offered) > 0, box)
		box.Refresh()
	}
}
