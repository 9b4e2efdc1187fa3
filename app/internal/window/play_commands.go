package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/play"
)

func (v *playView) commands() []command {
	return []command{
		{menu: fileMenu, label: "Export this position as a picture…", do: func() { v.shell.exportPNG(levelFileName(v.level), canvas.Scene{Board: v.game.Board()}) }},
		{menu: fileMenu, label: "Export these moves as a GIF…", do: v.exportGIF},
		{menu: editMenu, label: "Undo", key: &fyne.ShortcutUndo{}, do: v.undo.OnTapped},
		{menu: editMenu, label: "Redo", key: &fyne.ShortcutRedo{}, do: v.redo.OnTapped},
		{menu: editMenu},
		{menu: editMenu, label: "Copy the level", key: &fyne.ShortcutCopy{}, do: func() { v.shell.copyLevel(v.level) }},
		{menu: editMenu, label: "Copy this position", do: func() { v.shell.copyLevel(level.Level{Board: v.game.Board()}) }},
		{menu: editMenu, label: "Copy the moves", key: ctrlShift(fyne.KeyC), do: v.copyMoves},
		{menu: editMenu, label: "Paste a level or moves", key: &fyne.ShortcutPaste{}, do: v.paste},
		{menu: ownMenu, label: "Hint", key: ctrl(fyne.KeyI), do: v.hint},
		{menu: ownMenu, label: "Solve from here", key: ctrl(fyne.KeyReturn), do: v.solve},
		{menu: ownMenu, label: "Restart", key: ctrl(fyne.KeyR), do: v.restart.OnTapped},
		{menu: ownMenu},
		{menu: ownMenu, label: "Previous level", do: func() { v.turn(-1) }},
		{menu: ownMenu, label: "Next level", do: func() { v.turn(1) }},
		{menu: ownMenu},
		{menu: ownMenu, label: "Keep in the pack", key: ctrl(fyne.KeyK), do: v.keep},
		{menu: ownMenu, label: "Edit this level", key: ctrl(fyne.KeyE), do: v.edit},
	}
}

// turn goes to the nearest level of the pack, in a direction, that can be played.
func (v *playView) turn(step int) {
	if e := viewOf[*packView](v.shell).playableNear(v.source, step); e != nil {
		v.loadFrom(e.Level, e.ID)
	} else {
		v.shell.say("There is no other level of the pack that way")
	}
	v.takeKeyboard()
}

func (v *playView) hint() {
	v.advise(func(solution string) {
		moves, after, left := play.Hint(v.game.Board(), solution)
		v.advice = playAdvice{after, ui.Plural(left, "more push solves", "more pushes solve") + " it from here."}
		v.travel(moves)
	})
}

func (v *playView) solve() {
	v.advise(func(solution string) {
		_, _ = v.game.PlanPushes(solution) // a solution is legal
		v.showLine()
		v.scrubber.Play()
	})
}

// advise finds a solution from the present position. Any move cancels it.
func (v *playView) advise(then func(solution string)) {
	v.act(func(*play.Game) {})()
	if v.game.Solved() {
		return
	}
	position, l := v.game.Board(), v.level
	var r sokoban.Result
	v.advising = v.shell.run("Looking for a solution", func(ctx context.Context, _ *job) error {
		known, _ := l.Solution()
		r = play.Advise(ctx, position, l.Board, known)
		return ctx.Err()
	}, func(err error) {
		switch {
		case err != nil:
		case r.Status == sokoban.Solved:
			then(r.Solution)
		case r.Status == sokoban.Unsolvable:
			v.advice = playAdvice{position, "There is no solution from here. Z undoes, R restarts."}
			v.draw()
		default:
			v.shell.fail(fmt.Errorf("the solver found no solution within its %v and 1 GB, though there may be one", play.Patience))
		}
	})
}

// watch plays one of the level's saved games.
func (v *playView) watch(index int) {
	if index < 0 {
		return
	}
	played, solves := v.level.Games[index].Replay(v.level.Board)
	if played == "" {
		v.shell.fail(errors.New("that game is played in reverse, or does not fit this level"))
		return
	}
	if !solves {
		v.shell.say("That game does not finish the level")
	}
	v.act(func(g *play.Game) {
		g.Seek(0)
		_, _ = g.PlanPushes(played) // they were just replayed
	})()
	v.scrubber.Play()
}

func (v *playView) keep() {
	v.arrive()
	l := v.level
	if v.game.Solved() {
		l.AddSolution(v.game.Played())
	}
	e := viewOf[*packView](v.shell).put(l, v.source)
	v.level, v.source = e.Level, e.ID
	v.showLevel()
	v.takeKeyboard()
}

func (v *playView) edit() { show[*editView](v.shell).loadFrom(v.level, v.source) }

func (v *playView) copyMoves() {
	if moves := cmp.Or(v.game.Played(), v.game.Line()); moves != "" {
		v.shell.copyText(ui.Plural(len(moves), "move", "moves"), moves)
	} else {
		v.shell.say("There are no moves to copy yet")
	}
}

func (v *playView) paste() {
	v.shell.pasteLevels(func(p *level.Pack) { v.load(p.Levels[0]) }, func(moves string) {
		var end int
		var err error
		v.act(func(g *play.Game) { end, err = g.Paste(moves) })()
		if v.shell.fail(err); end > v.game.Moves() {
			v.scrubber.Play()
		}
	})
}

func (v *playView) exportGIF() {
	if v.game.Len() == 0 {
		v.shell.fail(errors.New("there are no moves to film yet: play, or press Solve"))
		return
	}
	v.shell.exportGIF(levelFileName(v.level), canvas.Playthrough(canvas.Scene{Board: v.level.Board}, v.game.Line()))
}
