package play

import (
	"time"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/model/sokoban"
	"unmask/model/sokoban/play"
)

const (
	travelFrame = 35 * time.Millisecond
	// travelFrames is the most that a walk or a drag takes, however long it is.
	travelFrames = 25
)

// hand is what the pointer is doing.
type hand struct {
	box     int // the box that is held, or -1
	dragged bool
	trail   []int

	goal int    // the position that a journey is bound for
	halt func() // set during a journey

	// The last position that was looked at for deadlocks.
	seen       sokoban.Board
	seenPushes int
}

func (h *hand) letGo() {
	h.box = -1
	h.dragged = false
	h.trail = nil
}

func (v *View) key(key fyne.KeyName) {
	if d, moves := view.ArrowKeys[key]; moves {
		v.act(func(g *play.Game) {
			// A key held a moment too long should not spoil the result.
			if !g.Solved() || g.Pushes() == 0 {
				g.Move(d)
			}
		})()
		return
	}
	undo, restart := v.undo.OnTapped, v.restart.OnTapped
	next, previous := v.next.OnTapped, v.previous.OnTapped
	if ui.IsEnter(key) && v.game.Solved() {
		next()
	}
	ui.Call(map[fyne.KeyName]func(){
		fyne.KeyZ: undo, fyne.KeyU: undo, fyne.KeyBackspace: undo, fyne.KeyY: v.redo.OnTapped,
		fyne.KeyR: restart, fyne.KeyHome: restart, fyne.KeyEnd: v.act(func(g *play.Game) { g.Seek(len(g.Line())) }),
		fyne.KeyN: next, fyne.KeyPageDown: next, fyne.KeyP: previous, fyne.KeyPageUp: previous,
		fyne.KeyH: v.hint, fyne.KeySpace: v.scrubber.Toggle, fyne.KeyEscape: v.settle,
	}[key])
}

func (v *View) press(cell int, secondary bool) {
	if secondary {
		v.undo.OnTapped()
		return
	}
	held := v.hand.box
	before := v.game.Moves()
	v.settle()
	switch hasBox := v.game.Board().Tiles[cell].HasBox(); {
	case hasBox && cell != held:
		v.hand.box = cell
		v.draw()
	case hasBox:
	case held >= 0 && v.game.Moves() == before:
		v.push(held, cell)
	default:
		if moves, ok := v.game.WalkTo(cell); ok {
			v.travel(moves)
		} else {
			v.shell.Say("The player cannot walk there")
		}
	}
}

func (v *View) drag(cell int) {
	if v.hand.box >= 0 {
		moves, _ := v.game.PushTo(v.hand.box, cell)
		v.hand.dragged = true
		v.hand.trail = v.game.Trail(moves)
		v.draw()
	}
}

// release ends a drag. After a plain click the box stays held, for a second click.
func (v *View) release(cell int) {
	if box := v.hand.box; v.hand.dragged {
		v.hand.letGo()
		v.draw()
		if cell != box {
			v.push(box, cell)
		}
	}
}

func (v *View) push(box, cell int) {
	if moves, ok := v.game.PushTo(box, cell); ok {
		v.travel(moves)
	} else {
		v.shell.Say("That box cannot be pushed there without moving another")
	}
}

// travel makes legal moves as one step of undo, slowly enough to follow.
func (v *View) travel(moves string) {
	v.hand.goal, _ = v.game.Plan(moves)
	stride := 1 + len(moves)/travelFrames
	v.hand.halt = v.shell.Every(travelFrame, func() {
		v.game.Seek(min(v.hand.goal, v.game.Moves()+stride))
		if v.game.Moves() == v.hand.goal {
			v.arrive()
		} else {
			v.showLine()
		}
	})
}

// arrive ends a journey at once, if one is under way.
func (v *View) arrive() {
	if v.hand.halt != nil {
		v.hand.halt()
		v.hand.halt = nil
		v.game.Seek(v.hand.goal)
		v.showLine()
	}
}
