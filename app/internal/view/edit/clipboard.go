package edit

import (
	"unmask/app/internal/view"
	"unmask/model/sokoban"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/level"
)

func (v *View) selecting() bool { return !v.editor.Selection().Empty() }

func (v *View) selectAll() {
	v.brush.choose(edit.Select)
	v.editor.Select(0, len(v.editor.Board().Tiles)-1)
	v.apply(nil)
}

func (v *View) copy() {
	if v.selecting() {
		v.copied = v.editor.Copy()
		v.shell.CopyText("the selection", v.copied)
	} else {
		v.copied = ""
		view.CopyLevel(v.shell, v.editor.Level())
	}
	v.shell.UpdateMenus()
}

func (v *View) cut() {
	if !v.selecting() {
		v.shell.Say("Select a region first")
		return
	}
	v.copy()
	v.editor.Delete()
	v.changed()
}

func (v *View) pasteLabel() string {
	if v.copied != "" {
		return "Paste the selection or a level"
	}
	return "Paste a level"
}

// isSelection reports whether the clipboard's text is the selection that was copied here.
func (v *View) isSelection(text string) bool { return v.copied != "" && text == v.copied }

func (v *View) wants(text string) bool { return v.isSelection(text) || level.HoldsBoards(text) }

// paste lays a copied selection on the level. Any other text is a level to edit instead.
func (v *View) paste() {
	if v.isSelection(v.shell.App.Clipboard().Content()) {
		v.pasteInto()
	} else {
		view.PasteLevels(v.shell, func(p *level.Pack) { v.EditLevel(p.Levels[0], 0) }, nil)
	}
}

// pasteInto lays the clipboard's tiles, or its first level, on the level at the cursor.
func (v *View) pasteInto() {
	lay := func(part sokoban.Board) {
		if !v.editor.Has(v.brush.cursor) {
			v.brush.cursor = 0
		}
		v.brush.choose(edit.Select)
		v.editor.Paste(part, v.brush.cursor)
		v.apply(nil)
	}
	if part, err := sokoban.Parse(v.shell.App.Clipboard().Content()); err == nil {
		lay(part)
	} else {
		view.PasteLevels(v.shell, func(p *level.Pack) { lay(p.Levels[0].Board) }, nil)
	}
}
