package edit

import (
	"cmp"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

var shiftLabels = [4]string{"Shift left", "Shift up", "Shift right", "Shift down"}

func (v *View) commands(m window.Menus) {
	m.File.Add("Export the level as a picture…", func() { view.ExportBoard(v.shell, v.editor.Level(), v.editor.Board()) })
	m.Edit.Add("Undo", v.undo).Key(&fyne.ShortcutUndo{})
	m.Edit.Add("Redo", v.redo).Key(&fyne.ShortcutRedo{})
	m.Edit.Divide()
	m.Edit.Add("Cut the selection", v.cut).Key(&fyne.ShortcutCut{})
	m.Edit.Add("Copy the selection or level", v.copy).Key(&fyne.ShortcutCopy{})
	m.Edit.Add("Copy the solution", func() { view.CopySolution(v.shell, v.finding.Before.Solution) }).CtrlShift(fyne.KeyC)
	m.Edit.Add(v.pasteLabel(), v.paste).Pastes(v.wants)
	m.Edit.Add("Paste into this level", v.pasteInto).CtrlShift(fyne.KeyV)
	m.Edit.Add("Select all", v.selectAll).Key(&fyne.ShortcutSelectAll{})
	m.Edit.Divide()
	m.Edit.Add("Start an empty room", v.clear).CtrlShift(fyne.KeyN)
	for _, kind := range lockKinds {
		m.Edit.Add(kind.label, func() { v.lockOnly(kind.tiles) })
	}
	v.model.addTo(m.Own)
	m.Own.Add("Remove a wall that fixes it", v.applyFix).Ctrl(fyne.KeyF)
	m.Own.Divide()
	view.Symmetric(v.transform).AddTo(m.Own)
	m.Own.Submenu("Shift", func(shifts *window.Menu) {
		for d, label := range shiftLabels {
			shifts.Add(label, func() { v.shift(sokoban.Direction(d)) })
		}
	})
	m.Own.Add("Trim the margins", v.trim)
	m.Own.Divide()
	m.Own.Add("Play this level", v.play).Ctrl(fyne.KeyP)
	m.Own.Add("Let the arena's agent try it", func() { window.Show[view.Arena](v.shell).TryEdited() })
	m.Own.Add("Keep in the pack", v.keeper.OnTapped).Ctrl(fyne.KeyK)
	m.Own.Add("Keep as a new level", func() { v.keep(0) }).CtrlShift(fyne.KeyK)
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
