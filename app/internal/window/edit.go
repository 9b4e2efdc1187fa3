package window

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/sokoban"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/project"
)

type editView struct {
	shell  *shell
	editor *edit.Editor // nil until the view is first needed
	brush  *editBrush
	model  *editModel

	finding  edit.Finding
	checking *job
	// checked and checkedLocks are what finding is about.
	checked      sokoban.Board
	checkedLocks []bool

	pad           *tiles.Pad
	title, byline *ui.Text
	verdict       *ui.Text
	advice        *ui.Text
	fix, keeper   *ui.Button
	width, height *ui.Number
}

func newEditView(s *shell) *editView {
	v := &editView{shell: s, pad: tiles.NewPad(200), title: ui.Title(""), byline: ui.Caption(""), verdict: ui.NewText(""), advice: ui.Caption("")}
	v.verdict.Bold = true
	v.brush, v.model = newEditBrush(v), newEditModel(v)
	v.fix = ui.NewButton("Fix it", theme.ConfirmIcon(), v.applyFix).WithTip("Remove the first marked wall. To choose another, click it with the Wall or Floor tool.")
	v.keeper = ui.NewButton("Keep", theme.ContentAddIcon(), func() { v.keep(v.editor.Source()) })
	v.width = ui.NewNumber("", edit.MinSide, sokoban.MaxSide).Named("Width")
	v.height = ui.NewNumber("", edit.MinSide, sokoban.MaxSide).Named("Height")
	v.width.OnSubmitted = func(string) { v.resize() }
	v.height.OnSubmitted = v.width.OnSubmitted
	return v
}

func (v *editView) page() page {
	tools := container.NewHBox(
		ui.Tool("Undo", theme.ContentUndoIcon(), v.undo), ui.Tool("Redo", theme.ContentRedoIcon(), v.redo), layout.NewSpacer())
	for _, tool := range symmetryTools(v.transform) {
		tools.Add(tool)
	}
	tools.Add(layout.NewSpacer())
	for d, icon := range []fyne.Resource{theme.NavigateBackIcon(), theme.MoveUpIcon(), theme.NavigateNextIcon(), theme.MoveDownIcon()} {
		tools.Add(ui.Tool(shiftLabels[d], icon, func() { v.shift(sokoban.Direction(d)) }))
	}
	tools.Add(ui.Tool("Trim the margins", ui.TrimIcon, v.trim))
	tools.Add(layout.NewSpacer())
	tools.Add(ui.Tool("Start an empty room", theme.FileIcon(), v.clear))

	header := container.NewBorder(nil, nil, nil,
		container.NewCenter(container.NewHBox(ui.NewButton("Play", theme.MediaPlayIcon(), v.play), v.keeper)), container.NewVBox(v.title, v.byline))
	verdict := container.NewBorder(nil, nil, nil, container.NewCenter(v.fix), container.NewVBox(v.verdict, v.advice))
	size := container.NewBorder(nil, nil, nil, ui.Tool("Resize", theme.ConfirmIcon(), v.resize), container.NewGridWithColumns(2, v.width, v.height))
	return page{
		sidebar: []fyne.CanvasObject{
			v.brush.section(ui.Row("Size", "Columns and rows. They are added and removed on the right and at the bottom.", size)),
			v.model.section(),
		},
		action:   v.model.actions(),
		content:  ui.Columns([]float32{1, 0}, ui.Card(ui.Rows([]float32{0, 1, 0, 0}, header, v.pad, verdict, tools)), v.model.panel()),
		focus:    v.pad,
		commands: v.commands,
		shown: func() {
			pack := viewOf[*packView](v.shell)
			if v.editor == nil {
				v.loadFrom(pack.levelInHand())
			} else if e := pack.entry(v.editor.Source()); e != nil && !v.editor.Changed() && !e.Board.Equal(v.editor.Board()) {
				v.loadFrom(e.Level, e.ID) // it was turned in the pack
			}
			v.model.measure()
			v.refresh()
		},
	}
}

var shiftLabels = [4]string{"Shift everything left", "Shift everything up", "Shift everything right", "Shift everything down"}

func (v *editView) commands() []command {
	var shifts []command
	for d, label := range shiftLabels {
		shifts = append(shifts, command{label: label, do: func() { v.shift(sokoban.Direction(d)) }})
	}
	return slices.Concat([]command{
		{menu: fileMenu, label: "Export the level as a picture…", do: func() {
			v.shell.exportPNG(levelFileName(v.editor.Level()), canvas.Scene{Board: v.editor.Board()})
		}},
		{menu: editMenu, label: "Undo", key: &fyne.ShortcutUndo{}, do: v.undo},
		{menu: editMenu, label: "Redo", key: &fyne.ShortcutRedo{}, do: v.redo},
		{menu: editMenu},
		{menu: editMenu, label: "Copy the level", key: &fyne.ShortcutCopy{}, do: func() { v.shell.copyLevel(v.editor.Level()) }},
		{menu: editMenu, label: "Copy its solution", key: ctrlShift(fyne.KeyC), do: func() {
			if moves := v.finding.Before.Solution; moves != "" {
				v.shell.copyText("the solution", moves)
			} else {
				v.shell.fail(errors.New("no solution of this level is known"))
			}
		}},
		{menu: editMenu, label: "Paste a level", key: &fyne.ShortcutPaste{}, do: func() {
			v.shell.pasteLevels(func(p *level.Pack) { v.load(p.Levels[0]) }, nil)
		}},
		{menu: editMenu},
		{menu: editMenu, label: "Start an empty room", key: ctrlShift(fyne.KeyN), do: v.clear},
	}, v.brush.commands(), v.model.commands(), []command{
		{menu: ownMenu, label: "Remove a wall that fixes it", key: ctrl(fyne.KeyF), do: v.applyFix},
		{menu: ownMenu},
	}, symmetryCommands(v.transform), []command{
		{menu: ownMenu, label: "Shift", sub: shifts},
		{menu: ownMenu, label: "Trim the margins", do: v.trim},
		{menu: ownMenu},
		{menu: ownMenu, label: "Play this level", key: ctrl(fyne.KeyP), do: v.play},
		{menu: ownMenu, label: "Let the arena's agent try it", do: func() { show[*arenaView](v.shell).tryEdited() }},
		{menu: ownMenu, label: "Try it in the arena", do: func() { show[*arenaView](v.shell).try(v.editor.Level()) }},
		{menu: ownMenu, label: "Keep in the pack", key: ctrl(fyne.KeyK), do: v.keeper.OnTapped},
		{menu: ownMenu, label: "Keep as a new level", key: ctrlShift(fyne.KeyK), do: func() { v.keep(0) }},
	})
}

// load starts editing a level that is not from the pack.
func (v *editView) load(l level.Level) { v.loadFrom(l, 0) }

func (v *editView) loadFrom(l level.Level, source int) {
	if v.editor == nil {
		v.editor = edit.New(l)
		v.editor.MarkKept(l, source)
	} else if source != 0 && source != v.editor.Source() || !l.Board.Equal(v.editor.Board()) {
		if v.editor.Changed() {
			v.shell.say("Undo goes back to the level that you were editing")
		}
		v.editor.Load(l, source)
	}
	v.model.forget()
	v.changed()
}

// restore brings back a level that an earlier window did not keep.
func (v *editView) restore(d project.Draft) {
	if v.editor == nil {
		v.editor = edit.New(d.Level)
	}
	v.editor.Restore(d.Level, d.Locked)
	v.changed()
}

// changed follows every change to the level or its locks.
func (v *editView) changed() {
	var draft *project.Draft
	if locked := v.editor.Locked(); v.editor.Changed() || locked != nil {
		draft = &project.Draft{Level: v.editor.Level(), Locked: locked}
	}
	viewOf[*packView](v.shell).unsaved.setDraft(draft)
	v.refresh()
}

// apply follows a change that can fail, or alter the board's shape.
func (v *editView) apply(err error) {
	v.shell.fail(err)
	v.changed()
	v.shell.Window.Canvas().Focus(v.pad)
}

func (v *editView) refresh() {
	if !v.shell.showing(v) {
		return
	}
	b := v.editor.Board()
	if b.Width != v.checked.Width || b.Height != v.checked.Height {
		v.width.SetText(strconv.Itoa(b.Width))
		v.height.SetText(strconv.Itoa(b.Height))
	}
	v.check()
	index := viewOf[*packView](v.shell).project.Index(v.editor.Source())
	byline := levelSize(b)
	if n := len(v.editor.Locked()); n > 0 {
		byline += " · " + ui.Plural(n, "locked cell", "locked cells")
	}
	if v.editor.Changed() {
		byline += " · changes not kept yet"
	}
	v.title.SetText(levelTitle(level.Level{Title: v.editor.Title()}, index))
	v.byline.SetText(byline)
	if v.keeper.Tip = "Add the level to the pack"; index >= 0 {
		v.keeper.Tip = fmt.Sprintf("Update level %d of the pack. The Level menu can keep it as a new one.", index+1)
	}
	v.model.refresh()
	v.showFinding()
}

// check starts the solver on the board, unless it has been given that one already.
func (v *editView) check() {
	b, locks := v.editor.Board(), v.editor.Locks()
	same := b.Equal(v.checked)
	if same && (slices.Equal(locks, v.checkedLocks) || v.finding.Before.Status == sokoban.Solved) {
		return
	}
	v.checked, v.checkedLocks, v.finding = b, locks, edit.Finding{}
	v.checking.drop()
	if b.Validate() == nil {
		v.checking = v.shell.run("", func(ctx context.Context, j *job) error {
			edit.Check(ctx, b, locks, func(f edit.Finding) {
				j.post(func() {
					v.finding = f
					v.showFinding()
				})
			})
			return nil
		}, nil)
	}
}

func (v *editView) showFinding() {
	b, f := v.editor.Board(), v.finding
	advice := ""
	switch err := b.Validate(); {
	case b.Count().Masked > 0:
		v.verdict.Set(ui.Plural(b.Count().Masked, "cell is", "cells are")+" erased", ui.Accent)
		advice = "Paint them, or press Fill and the model will."
	case err != nil:
		v.verdict.Set(sentence(err.Error()), ui.Warn)
		advice = "A level needs one player, and a goal for each box."
	case f.Before.Status == sokoban.Solved && f.Before.Pushes == 0:
		v.verdict.Set("Every box starts on a goal", ui.Warn)
	case f.Before.Status == sokoban.Solved:
		v.verdict.Set("Solvable in "+ui.Plural(f.Before.Pushes, "push", "pushes"), ui.Good)
		advice = fmt.Sprintf("%s · search effort %s", ui.Plural(f.Before.Moves, "move", "moves"), ui.Count(f.Before.Nodes))
		if !b.Enclosed() {
			advice += " · the walls have a gap, which some programs refuse"
		}
	case f.Before.Status == sokoban.Unknown:
		v.verdict.Set("Undecided", ui.Warn)
		advice = fmt.Sprintf("The solver gave up after %s positions. The level may well be solvable.", ui.Count(f.Before.Nodes))
	case f.Before.Status == sokoban.Unsolvable:
		v.verdict.Set("Unsolvable", ui.Bad)
		advice = fixAdvice(f)
	default:
		v.verdict.Set("Solving…", ui.Muted)
	}
	v.advice.SetText(advice)
	if fixable := len(f.Removed) > 0; fixable != v.fix.Visible() {
		ui.Show(fixable, v.fix)
		v.shell.root.Relayout()
	}
	v.draw()
}

func fixAdvice(f edit.Finding) string {
	switch {
	case f.Searching:
		return "Looking for a wall to remove…"
	case len(f.Fixing) == 1:
		return "Removing the marked wall fixes it."
	case len(f.Fixing) > 1:
		return fmt.Sprintf("Removing any one of the %d marked walls fixes it.", len(f.Fixing))
	case len(f.Removed) > 0:
		return "Removing both marked walls fixes it."
	case f.Undecided:
		return "No fix turned up in the time allowed."
	}
	return "Removing one or two unlocked walls does not fix it."
}

func (v *editView) draw() {
	f := v.finding
	v.pad.Set(canvas.Scene{Board: v.editor.Board(), Grid: true, Marks: map[canvas.Mark][]int{
		canvas.MarkLock:   v.editor.Locked(),
		canvas.MarkFix:    slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Fixing, f.Removed)))),
		canvas.MarkStuck:  f.Stuck,
		canvas.MarkCursor: v.brush.cursorCells(),
	}})
}

func (v *editView) undo() {
	if !v.editor.Undo() {
		v.shell.say("There is nothing to undo")
	}
	v.apply(nil)
}

func (v *editView) redo() {
	if !v.editor.Redo() {
		v.shell.say("There is nothing to redo")
	}
	v.apply(nil)
}

func (v *editView) transform(s sokoban.Symmetry) {
	v.editor.Transform(s)
	v.apply(nil)
}

func (v *editView) shift(d sokoban.Direction) { v.apply(v.editor.Shift(d)) }

func (v *editView) trim() { v.apply(v.editor.Trim()) }

func (v *editView) resize() {
	width, err := v.width.Int()
	if v.shell.fail(err) {
		return
	}
	if height, err := v.height.Int(); !v.shell.fail(err) {
		v.apply(v.editor.Resize(width, height))
	}
}

func (v *editView) clear() {
	v.load(level.Level{Board: sokoban.NewBoard(v.model.gridSize())})
	v.apply(nil)
}

func (v *editView) applyFix() {
	if len(v.finding.Removed) == 0 {
		v.shell.say("There is no wall to remove")
		return
	}
	v.editor.RemoveWalls(v.finding.Removed...)
	v.apply(nil)
}

// level is the level with the solver's solution, if it has none of its own.
func (v *editView) level() level.Level {
	l := v.editor.Level()
	if _, has := l.Solution(); !has {
		l.AddSolution(v.finding.Before.Solution)
	}
	return l
}

func (v *editView) play() {
	source := v.editor.Source()
	if v.editor.Changed() {
		source = 0
	}
	v.shell.playLevel(v.editor.Level(), source)
}

func (v *editView) keep(source int) {
	e := viewOf[*packView](v.shell).put(v.level(), source)
	v.editor.MarkKept(e.Level, e.ID)
	v.apply(nil)
}
