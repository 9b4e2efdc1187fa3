package edit

import (
	"slices"
	"strings"
	"testing"

	"unmask/app/internal/view"
	packview "unmask/app/internal/view/pack"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/edit"
)

var views = []window.Entry{
	windowtest.View("Pack", packview.New),
	windowtest.View("Edit", New),
}

func TestEditByHandAndWithTheModel(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	h.Settle()
	h.Sees("Solvable in")
	h.Tap("Advanced")
	h.Set("Model", "sokoban-small")
	h.Settle()
	h.Tap("Pieces")
	before, locked := v.editor.Board(), v.editor.Locked()
	h.Tap("Regenerate")
	h.Until("a suggestion is tried", v.editor.Changed)
	h.Screenshot("edit")
	h.Tap("Keep")
	kept := window.Find[view.Pack](h.Shell).Project().Entries[0]
	if slices.ContainsFunc(locked, func(cell int) bool { return kept.Board.Tiles[cell] != before.Tiles[cell] }) || kept.Origin == nil {
		t.Errorf("kept %+v", kept)
	}

	h.Paste("Paste a level", "#############\n#@$        .#\n#############")
	h.Sees("Solvable in 9 pushes")
	h.Tap("Variations")
	if got := h.SettleProblem(); !strings.Contains(got, "this level is 13×3") {
		t.Errorf("shows %q", got)
	}
	v.pad.OnPress(13+5, false)
	v.pad.OnRelease(13 + 5)
	h.Settle()
	h.Sees("Removing the marked wall fixes it")
	h.Tap("Fix it")
	h.Settle()
	h.Sees("Solvable in 9 pushes")
	if h.Menu("Undo"); v.editor.Board().Tiles[13+5] != sokoban.Wall {
		t.Error("undo did not put the wall back")
	}
}

func TestDeepenAndFurnishCanBeUndoneAndStopped(t *testing.T) {
	h := windowtest.Open(t, views...)
	v := window.Show[*View](h.Shell)
	h.Paste("Paste a level", "############\n#          #\n# @$     . #\n#  $     . #\n############")
	h.Sees("depth 2")
	before := v.editor.Board()
	h.Tap("Advanced")
	h.Set("Budget", "200")
	h.Tap("Deepen")
	h.Settle()
	if turns := v.finding.Difficulty.Depth; turns <= 2 || v.editor.Board().Count().Boxes != 2 {
		t.Errorf("deepened to %d:\n%s", turns, v.editor.Board())
	}
	best := v.model.samples[0]
	marked := v.pad.Picture().(canvas.Scene).Marks[canvas.MarkChanged]
	if !slices.IsSortedFunc(v.model.samples, edit.Better) || !best.Board.Equal(v.editor.Board()) || len(marked) == 0 || len(marked) > 8 {
		t.Errorf("cells %v are marked in\n%s\nand the best is\n%s", marked, v.editor.Board(), best.Board)
	}
	h.Menu("Undo")
	h.Set("Boxes", "3")
	h.Set("Budget", "50")
	h.Tap("Furnish")
	h.Settle()
	if got := v.editor.Board().Count(); got.Boxes != 3 || got.Walls < before.Count().Walls {
		t.Errorf("furnished:\n%s", v.editor.Board())
	}
	h.Menu("Undo")
	h.Set("Budget", "100,000,000")
	h.Tap("Deepen")
	h.Menu("Stop the newest job")
	if h.Settle(); !v.editor.Board().Equal(before) {
		t.Errorf("two undos and a stop leave\n%s", v.editor.Board())
	}
}
