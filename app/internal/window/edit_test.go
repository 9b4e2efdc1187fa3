package window

import (
	"slices"
	"testing"

	"unmask/model/sokoban"
)

func TestEditByHandAndWithTheModel(t *testing.T) {
	h := newHarness(t)
	v := show[*editView](h.shell)
	h.settle()
	h.sees("Solvable in")
	h.tap("Pieces")
	before, locked := v.editor.Board(), v.editor.Locked()
	h.tap("Regenerate")
	h.until("a suggestion is tried", v.editor.Changed)
	h.screenshot("edit")
	h.tap("Keep")
	kept := viewOf[*packView](h.shell).project.Entries[0]
	if slices.ContainsFunc(locked, func(cell int) bool { return kept.Board.Tiles[cell] != before.Tiles[cell] }) || kept.Origin == nil {
		t.Errorf("kept %+v", kept)
	}

	h.paste("Paste a level", "#############\n#@$        .#\n#############")
	h.sees("Solvable in 9 pushes")
	h.sees("this level is 13×3")
	v.pad.OnPress(13+5, false)
	v.pad.OnRelease(13 + 5)
	h.settle()
	h.sees("Removing the marked wall fixes it")
	h.tap("Fix it")
	h.settle()
	h.sees("Solvable in 9 pushes")
	if h.menu("Undo"); v.editor.Board().Tiles[13+5] != sokoban.Wall {
		t.Error("undo did not put the wall back")
	}
}
