package play

import (
	"testing"

	"fyne.io/fyne/v2"

	"unmask/app/internal/view"
	packview "unmask/app/internal/view/pack"
	"unmask/app/internal/window"
	"unmask/app/internal/window/windowtest"
)

var views = []window.Entry{
	windowtest.View("Pack", packview.New),
	windowtest.View("Play", New),
}

func TestPlayWithKeysPointerAndHints(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.OpenPack(windowtest.ThreeLevels)
	h.Tap("Play")
	v := window.Find[*View](h.Shell)
	h.Press(fyne.KeyDown, fyne.KeyD, fyne.KeyW)
	h.Settle()
	h.Sees("Deadlock")
	h.Screenshot("play-deadlock")
	h.Press(fyne.KeyR, fyne.KeyY, fyne.KeyZ)

	const box, goal = 2*8 + 3, 2*8 + 6
	v.pad.OnPress(box, false)
	v.pad.OnDrag(box + 1)
	v.pad.OnRelease(box + 1)
	h.Until("the box arrives", func() bool { return v.game.Played() == "R" })
	v.pad.OnPress(goal, false)
	h.Until("the player arrives", func() bool { return v.game.Board().Player() == goal })
	h.Tap("Hint")
	h.Until("the hint is made", func() bool { return v.game.Pushes() == 2 })
	h.Tap("Solve")
	h.Until("the solution ends", v.game.Solved)
	h.Sees("the fewest pushes there can be")
	h.Tap("Keep")
	if moves, _ := window.Find[view.Pack](h.Shell).Project().Entries[0].Solution(); moves != v.game.Played() {
		t.Errorf("the pack holds the solution %q", moves)
	}

	h.Press(fyne.KeyReturn)
	h.Sees("2 of 3 in Trial")
	h.Paste("Paste a level or moves", "Solution 1/1\nr\n")
	h.Until("the pasted moves end", v.game.Solved)
	h.Menu("Copy the moves")
	if got := h.App.Clipboard().Content(); got != "R" {
		t.Errorf("copied %q", got)
	}
}

func TestAHintCountsWhatIsLeftAfterItAndOnlyThere(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.OpenPack(windowtest.ThreeLevels)
	h.Tap("Play")
	v := window.Find[*View](h.Shell)
	for pushes, want := range []string{"2 more pushes solve it", "1 more push solves it"} {
		h.Tap("Hint")
		h.Until("the hint is made", func() bool { return v.game.Pushes() == pushes+1 })
		h.Sees(want)
	}
	h.Press(fyne.KeyR)
	h.Lacks("more push")
	v.pad.OnPress(0, false)
	h.Sees("cannot walk there")
	h.Press(fyne.KeyDown)
	h.Lacks("cannot walk there")
}

func TestMovesCountAgainstParAndAGameOutlivesTheWindow(t *testing.T) {
	h := windowtest.Open(t, views...)
	h.OpenPack(windowtest.ThreeLevels)
	h.Tap("Play")
	h.Settle()
	h.Sees("3\npar")
	h.Press(fyne.KeyUp, fyne.KeyDown, fyne.KeyRight)

	h = h.Restart()
	h.Settle()
	h.Menu("Play")
	h.Settle()
	h.Sees("Long")
	h.Sees("unfinished game is back")
	h.Press(fyne.KeyRight, fyne.KeyRight)
	h.Sees("Solved in 5 moves and 3 pushes: 2 over par")

	h = h.Restart()
	h.Settle()
	h.Menu("Play")
	h.Lacks("Long")
}
