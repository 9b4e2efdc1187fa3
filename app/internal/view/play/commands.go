package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/play"
	"unmask/model/sokoban/solver"
)

func (v *View) commands(m window.Menus) {
	m.File.Add("Export this position as a picture…", func() { view.ExportBoard(v.shell, v.level, v.game.Board()) })
	m.File.Add("Export these moves as a GIF…", v.exportGIF)
	m.Edit.Add("Undo", v.undo.OnTapped).Key(&fyne.ShortcutUndo{})
	m.Edit.Add("Redo", v.redo.OnTapped).Key(&fyne.ShortcutRedo{})
	m.Edit.Divide()
	m.Edit.Add("Copy the level", func() { view.CopyLevel(v.shell, v.level) }).Key(&fyne.ShortcutCopy{})
	m.Edit.Add("Copy this position", func() { view.CopyLevel(v.shell, level.Level{Board: v.game.Board()}) })
	m.Edit.Add("Copy the moves", v.copyMoves).CtrlShift(fyne.KeyC)
	m.Edit.Add("Paste a level or moves", v.paste).Key(&fyne.ShortcutPaste{})
	m.Own.Add("Hint", v.hint).Ctrl(fyne.KeyI)
	m.Own.Add("Solve from here", v.solve).Ctrl(fyne.KeyReturn)
	m.Own.Add("Restart", v.restart.OnTapped).Ctrl(fyne.KeyR)
	m.Own.Divide()
	m.Own.Add("Previous level", func() { v.turn(-1) })
	m.Own.Add("Next level", func() { v.turn(1) })
	m.Own.Divide()
	m.Own.Add("Keep in the pack", v.keep).Ctrl(fyne.KeyK)
	m.Own.Add("Edit this level", v.edit).Ctrl(fyne.KeyE)
}

// turn goes to the nearest level of the pack, in a direction, that can be played.
func (v *View) turn(step int) {
	if e := window.Find[view.Pack](v.shell).PlayableNear(v.source, step); e != nil {
		v.load(e.Level, e.ID)
	} else {
		v.shell.Say("There is no other level of the pack that way")
	}
	v.takeKeyboard()
}

func (v *View) hint() {
	v.advise((*play.Guide).Hint, func(a play.Advice) {
		after, _, _ := v.game.Board().Replay(a.FirstPush()) // a solution is legal
		v.advice = advice{after, ui.Plural(a.Pushes-1, "more push solves", "more pushes solve") + " it from here."}
		v.travel(a.FirstPush())
	})
}

func (v *View) solve() {
	v.advise((*play.Guide).Finish, func(a play.Advice) { v.playOut((*play.Game).PlanPushes, a.Solution) })
}

// playOut plans some moves, and lets them play themselves.
func (v *View) playOut(plan func(*play.Game, string) (end int, err error), moves string) {
	v.settle()
	end, err := plan(v.game, moves)
	v.shell.Fail(err)
	v.showLine()
	if end > v.game.Moves() {
		v.scrubber.Play()
	}
}

// advise finds a solution from the present position. Any move cancels it.
func (v *View) advise(ask func(*play.Guide, context.Context, string) play.Advice, then func(play.Advice)) {
	v.settle()
	if v.game.Solved() {
		return
	}
	guide, played := v.guide, v.game.Played()
	v.advising = window.Get(v.shell, "Looking for a solution", func(ctx context.Context) (play.Advice, error) {
		return ask(guide, ctx, played), ctx.Err()
	}, func(a play.Advice) {
		back := "Z undoes, R restarts."
		if a.Undo > 0 {
			back = "Undo " + ui.Plural(a.Undo, "push", "pushes") + " to get back to one."
		}
		switch {
		case a.Status == solver.Solved:
			then(a)
		case a.Status == solver.Unsolvable:
			v.advice = advice{v.game.Board(), "There is no solution from here. " + back}
		case a.Undo > 0:
			v.advice = advice{v.game.Board(), "No solution is known from here. " + back}
		default:
			v.shell.Fail(fmt.Errorf("the solver found no solution within its %v and 1 GB, though there may be one", play.Patience))
		}
		v.draw()
	})
}

// watch plays one of the level's saved games.
func (v *View) watch(index int) {
	played, solves := v.level.Games[index].Replay(v.level.Board)
	if played == "" {
		v.shell.Fail(errors.New("that game is played in reverse, or does not fit this level"))
		return
	}
	v.restart.OnTapped()
	v.playOut((*play.Game).PlanPushes, played)
	if !solves {
		v.shell.Say("That game does not finish the level")
	}
}

func (v *View) keep() {
	v.arrive()
	l := v.level
	if v.game.Solved() {
		l.AddSolution(v.game.Played())
	}
	e := window.Find[view.Pack](v.shell).Put(l, v.source)
	v.level, v.source = e.Level, e.ID
	v.showLevel()
	v.takeKeyboard()
}

func (v *View) edit() { window.Show[view.Editor](v.shell).EditLevel(v.level, v.source) }

func (v *View) copyMoves() {
	if moves := cmp.Or(v.game.Played(), v.game.Line()); moves != "" {
		v.shell.CopyText(ui.Plural(len(moves), "move", "moves"), moves)
	} else {
		v.shell.Say("There are no moves to copy yet")
	}
}

func (v *View) paste() {
	view.PasteLevels(v.shell, func(p *level.Pack) { v.load(p.Levels[0], 0) }, func(moves string) { v.playOut((*play.Game).Paste, moves) })
}

func (v *View) exportGIF() {
	if v.game.Line() == "" {
		v.shell.Fail(errors.New("there are no moves to film yet: play, or press Solve"))
		return
	}
	view.ExportMoves(v.shell, v.level, v.game.Line())
}
