package window

import (
	"testing"

	"fyne.io/fyne/v2"
)

func TestPlayWithKeysPointerAndHints(t *testing.T) {
	h := newHarness(t)
	h.openPack(threeLevels)
	h.tap("Play")
	v := viewOf[*playView](h.shell)
	h.press(fyne.KeyDown, fyne.KeyD, fyne.KeyW)
	h.settle()
	h.sees("Deadlock")
	h.screenshot("play-deadlock")
	h.press(fyne.KeyR, fyne.KeyY, fyne.KeyZ)

	const box, goal = 2*8 + 3, 2*8 + 6
	v.pad.OnPress(box, false)
	v.pad.OnDrag(box + 1)
	v.pad.OnRelease(box + 1)
	h.until("the box arrives", func() bool { return v.game.Played() == "R" })
	v.pad.OnPress(goal, false)
	h.until("the player arrives", func() bool { return v.game.Board().Player() == goal })
	h.tap("Hint")
	h.until("the hint is made", func() bool { return v.game.Pushes() == 2 })
	h.tap("Solve")
	h.until("the solution ends", v.game.Solved)
	h.sees("the fewest pushes there can be")
	h.tap("Keep")
	if moves, _ := viewOf[*packView](h.shell).project.Entries[0].Solution(); moves != v.game.Played() {
		t.Errorf("the pack holds the solution %q", moves)
	}

	h.press(fyne.KeyReturn)
	h.sees("2 of 3 in Trial")
	h.paste("Paste a level or moves", "Solution 1/1\nr\n")
	h.until("the pasted moves end", v.game.Solved)
	h.menu("Copy the moves")
	if got := h.App.Clipboard().Content(); got != "R" {
		t.Errorf("copied %q", got)
	}
}

func TestAHintCountsWhatIsLeftAfterItAndOnlyThere(t *testing.T) {
	h := newHarness(t)
	h.openPack(threeLevels)
	h.tap("Play")
	v := viewOf[*playView](h.shell)
	for pushes, want := range []string{"2 more pushes solve it", "1 more push solves it"} {
		h.tap("Hint")
		h.until("the hint is made", func() bool { return v.game.Pushes() == pushes+1 })
		h.sees(want)
	}
	h.press(fyne.KeyR)
	h.lacks("more push")
	v.pad.OnPress(0, false)
	h.sees("cannot walk there")
	h.press(fyne.KeyDown)
	h.lacks("cannot walk there")
}
