package pack

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
)

func titles(v *View) string {
	var all []string
	for _, e := range v.project.Entries {
		all = append(all, e.Title)
	}
	return strings.Join(all, "/")
}

func TestSeveralLevelsAreMovedRetitledAndRemoved(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.OpenPack(windowtest.ThreeLevels)
	v := window.Find[*View](h.Shell)
	held := fyne.KeyModifierShift
	v.keys = func() fyne.KeyModifier { return held }
	h.Press(fyne.KeyEnd)
	h.Sees("3 levels selected")
	held = fyne.KeyModifierShortcutDefault
	v.gallery.Select(1)
	h.Sees("2 levels selected")
	held = 0

	h.Menu("Retitle by a pattern…")
	h.Set("Pattern", "{oops}")
	h.Sees("has no {oops}")
	h.Set("Pattern", "Cellar {nn}")
	h.Tap("Retitle")
	v.moveOnto(1)
	if got := titles(v); got != "Short/Cellar 01/Cellar 02" {
		t.Errorf("got %s", got)
	}
	h.Tap("Move earlier")
	h.Tap("Remove")
	h.Lacks("levels selected")
	if h.Menu("Undo"); titles(v) != "Cellar 01/Cellar 02/Short" {
		t.Errorf("got %s", titles(v))
	}
}

func TestTheCurveMarksJumpsAndTwinsAndTakesClicks(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.Window.Resize(fyne.NewSize(1260, 680))
	h.OpenPack(windowtest.ThreeLevels + "\nHard\n#######\n#     #\n# $#$ #\n#@$.$.#\n#  .. #\n#     #\n#######\n")
	v := window.Find[*View](h.Shell)
	if got := v.curve.shown; len(got) != 4 || !got[0].Selected || got[1].NearTwin || !got[2].NearTwin || got[2].Jump || !got[3].Jump {
		t.Fatalf("the curve has %+v", got)
	}
	h.Window.Canvas().Capture() // which has the chart plotted
	h.Settle()
	v.curve.chart.Tapped(&fyne.PointEvent{Position: fyne.NewPos(v.curve.chart.Size().Width-20, 80)})
	h.Settle()
	h.Sees("A jump of")
	h.Set("Show", onlyTwins)
	h.Sees("like no. 2")
	h.Sees("2 shown of 4")
}

func TestTidyingSaysWhatItDroppedAndIsUndone(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.OpenPack("Hall\n########\n#@$  .##\n# *  ###\n########\n\nSnapshot\ndR\n")
	v := window.Find[*View](h.Shell)
	h.Tap("Tidy all")
	h.Settle()
	if e := v.project.Entries[0]; e.Board.Width != 7 || e.Board.Count().Boxes != 2 || len(e.Games) != 1 {
		t.Errorf("tidied to %+v", e)
	}
	h.Menu("Undo")
	h.Menu("Wall up needless floor and boxes…")
	h.Tap("Wall up")
	h.Settle()
	h.Sees(`"Snapshot" of level "Hall"`)
	if e := v.project.Entries[0]; e.Board.Height != 3 || len(e.Games) != 0 {
		t.Errorf("tidied to %+v", e)
	}
	if h.Tap("Undo the tidying"); len(v.project.Entries[0].Games) != 1 || v.project.Dirty() {
		t.Error("the game did not come back")
	}
}
