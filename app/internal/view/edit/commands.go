package edit

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

var shiftLabels = [4]string{"Shift left", "Shift up", "Shift right", "Shift down"}

func (v *View) commands() []window.Command {
	var shifts, locks []window.Command
	for _, kind := range lockKinds {
		locks = append(locks, window.Command{Menu: window.EditMenu, Label: kind.label, Do: func() { v.lockOnly(kind.tiles) }})
	}
	for d, label := range shiftLabels {
		shifts = append(shifts, window.Command{Label: label, Do: func() { v.shift(sokoban.Direction(d)) }})
	}
	return slices.Concat([]window.Command{
		{Menu: window.FileMenu, Label: "Export the level as a picture…", Do: func() {
			view.ExportPNG(v.shell, view.LevelFileName(v.editor.Level()), canvas.Scene{Board: v.editor.Board()})
		}},
		{Menu: window.EditMenu, Label: "Undo", Key: &fyne.ShortcutUndo{}, Do: v.undo},
		{Menu: window.EditMenu, Label: "Redo", Key: &fyne.ShortcutRedo{}, Do: v.redo},
		{Menu: window.EditMenu},
		{Menu: window.EditMenu, Label: "Cut the selection", Key: &fyne.ShortcutCut{}, Do: v.cut},
		{Menu: window.EditMenu, Label: "Copy the selection or level", Key: &fyne.ShortcutCopy{}, Do: v.copy},
		{Menu: window.EditMenu, Label: "Copy the solution", Key: window.CtrlShift(fyne.KeyC), Do: func() { view.CopySolution(v.shell, v.finding.Before.Solution) }},
		{Menu: window.EditMenu, Label: v.pasteLabel(), Key: &fyne.ShortcutPaste{}, Wants: v.wants, Do: v.paste},
		{Menu: window.EditMenu, Label: "Paste into this level", Key: window.CtrlShift(fyne.KeyV), Do: v.pasteInto},
		{Menu: window.EditMenu, Label: "Select all", Key: &fyne.ShortcutSelectAll{}, Do: v.selectAll},
		{Menu: window.EditMenu},
		{Menu: window.EditMenu, Label: "Start an empty room", Key: window.CtrlShift(fyne.KeyN), Do: v.clear},
	}, locks, v.model.commands(), []window.Command{
		{Menu: window.OwnMenu, Label: "Remove a wall that fixes it", Key: window.Ctrl(fyne.KeyF), Do: v.applyFix},
		{Menu: window.OwnMenu},
	}, view.SymmetryCommands(v.transform), []window.Command{
		{Menu: window.OwnMenu, Label: "Shift", Sub: shifts},
		{Menu: window.OwnMenu, Label: "Trim the margins", Do: v.trim},
		{Menu: window.OwnMenu},
		{Menu: window.OwnMenu, Label: "Play this level", Key: window.Ctrl(fyne.KeyP), Do: v.play},
		{Menu: window.OwnMenu, Label: "Let the arena's agent try it", Do: func() { window.Show[view.Arena](v.shell).TryEdited() }},
		{Menu: window.OwnMenu, Label: "Keep in the pack", Key: window.Ctrl(fyne.KeyK), Do: v.keeper.OnTapped},
		{Menu: window.OwnMenu, Label: "Keep as a new level", Key: window.CtrlShift(fyne.KeyK), Do: func() { v.keep(0) }},
	})
}

func (v *View) undo() { v.travel(v.editor.Undo, "undo") }
func (v *View) redo() { v.travel(v.editor.Redo, "redo") }

func (v *View) travel(step func() bool, verb string) {
	moved := step()
	v.apply(nil)
	if !moved {
		v.shell.Say("There is nothing to %s", verb)
	}
}

func (v *View) transform(s sokoban.Symmetry) {
	v.editor.Transform(s)
	v.apply(nil)
}

func (v *View) lockOnly(tiles []sokoban.Tile) {
	v.editor.LockOnly(tiles...)
	v.apply(nil)
}

func (v *View) shift(d sokoban.Direction) { v.apply(v.editor.Shift(d)) }

func (v *View) trim() { v.apply(v.editor.Trim()) }

func (v *View) resize() {
	var width, height int
	if !v.shell.Fail(cmp.Or(ui.Read(v.width, &width), ui.Read(v.height, &height))) {
		v.apply(v.editor.Resize(width, height))
	}
}

// clear starts an empty room of a size that every shipped model can fill.
func (v *View) clear() {
	v.EditLevel(level.Level{Board: sokoban.NewBoard(10, 10)}, 0)
	v.shell.Focus(v.pad)
}

func (v *View) applyFix() {
	if len(v.finding.Removed) == 0 {
		v.shell.Say("There is no wall to remove")
		return
	}
	v.editor.MakeFloor(v.finding.Removed...)
	v.apply(nil)
}

func (v *View) play() {
	source := v.editor.Source()
	if v.editor.Changed() {
		source = 0
	}
	window.Find[view.Player](v.shell).PlayLevel(v.editor.Level(), source)
}

func (v *View) keep(source int) {
	l := v.editor.Level()
	if _, has := l.Solution(); !has {
		l.AddSolution(v.finding.Before.Solution)
	}
	e := window.Find[view.Pack](v.shell).Put(l, source)
	v.editor.MarkKept(e.Level, e.ID)
	v.changed()
	v.shell.Focus(v.pad)
}
