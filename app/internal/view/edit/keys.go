package edit

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/model/sokoban"
	"unmask/model/sokoban/edit"
)

func (b *brush) key(key fyne.KeyName) {
	v := b.view
	if !v.editor.Has(b.cursor) {
		b.cursor = max(v.editor.Board().Player(), 0)
	}
	if b.optionKey(key) {
		v.refresh()
		return
	}
	ends := ui.IsEnter(key) || key == fyne.KeyEscape
	switch d, arrow := view.ArrowKeys[key]; {
	case arrow:
		b.arrow(d)
	case b.penDown && ends:
		b.lift()
		v.shell.Hush()
	case v.selecting() && ends:
		v.editor.Deselect()
	case ui.IsEnter(key):
		b.begin(b.tool)
		b.penDown = true
		v.shell.Say("The arrows now drag; Enter ends the stroke")
	case key == fyne.KeySpace:
		b.dab(b.tool)
	case key != fyne.KeyDelete && key != fyne.KeyBackspace:
		return
	case v.selecting():
		v.editor.Delete()
	default:
		b.dab(edit.Floor)
	}
	b.visible = true
	v.changed()
}

// optionKey reports whether a key chose a tool or an option.
func (b *brush) optionKey(key fyne.KeyName) bool {
	switch {
	case len(key) == 1 && '1' <= key[0] && int(key[0]-'1') < len(brushTools):
		b.choose(edit.Tool(key[0] - '1'))
	case key == fyne.KeyR:
		b.rectangle.SetChecked(!b.rectangle.Checked)
	case key == fyne.KeyX:
		b.dead.SetChecked(!b.dead.Checked)
	case key == fyne.KeyM:
		b.mirror.SetSelectedIndex((b.mirror.SelectedIndex() + 1) % len(edit.Mirrors))
	default:
		return false
	}
	return true
}

// arrow moves the selection if there is one, and otherwise the cursor. With Shift it selects.
func (b *brush) arrow(d sokoban.Direction) {
	e := &b.view.editor
	shift := ui.HeldKeys()&fyne.KeyModifierShift != 0 && !b.penDown
	if b.view.selecting() && !shift && !b.penDown {
		b.view.shift(d)
		return
	}
	anchor := b.cursor
	if shift {
		anchor, b.cursor = e.Corners(b.cursor)
	}
	if next := e.Board().Neighbour(b.cursor, d); next >= 0 {
		b.cursor = next
	}
	switch {
	case shift:
		b.choose(edit.Select)
		e.Select(anchor, b.cursor)
	case b.penDown:
		e.Extend(b.cursor)
	}
}

func (b *brush) dab(tool edit.Tool) {
	b.begin(tool)
	b.lift()
}

// lift ends a stroke.
func (b *brush) lift() {
	b.penDown = false
	b.view.editor.End()
}
