package window

import (
	"slices"

	"fyne.io/fyne/v2"

	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

var shiftLabels = [4]string{"Shift everything left", "Shift everything up", "Shift everything right", "Shift everything down"}

func (v *editView) commands() []command {
	var shifts []command
	for d, label := range shiftLabels {
		shifts = append(shifts, command{label: label, do: func() { v.shift(sokoban.Direction(d)) }})
	}
	return slices.Concat([]command{
		{menu: fileMenu, label: "Export the level as a picture…", do: func() {
			v.shell.exportPNG(levelFileName(v.editor.Level()), canvas.Scene{Board: v.editor.Board()})
		}},
		{menu: editMenu, label: "Undo", key: &fyne.ShortcutUndo{}, do: v.undo},
		{menu: editMenu, label: "Redo", key: &fyne.ShortcutRedo{}, do: v.redo},
		{menu: editMenu},
		{menu: editMenu, label: "Copy the level", key: &fyne.ShortcutCopy{}, do: func() { v.shell.copyLevel(v.editor.Level()) }},
		{menu: editMenu, label: "Copy its solution", key: ctrlShift(fyne.KeyC), do: func() {
			if moves := v.finding.Before.Solution; moves != "" {
				v.shell.copyText("the solution", moves)
			} else {
				v.shell.fail(errNoSolution)
			}
		}},
		{menu: editMenu, label: "Paste a level", key: &fyne.ShortcutPaste{}, wants: holdsLevels, do: func() {
			v.shell.pasteLevels(func(p *level.Pack) { v.load(p.Levels[0]) }, nil)
		}},
		{menu: editMenu},
		{menu: editMenu, label: "Start an empty room", key: ctrlShift(fyne.KeyN), do: v.clear},
	}, v.brush.commands(), v.model.commands(), []command{
		{menu: ownMenu, label: "Remove a wall that fixes it", key: ctrl(fyne.KeyF), do: v.applyFix},
		{menu: ownMenu},
	}, symmetryCommands(v.transform), []command{
		{menu: ownMenu, label: "Shift", sub: shifts},
		{menu: ownMenu, label: "Trim the margins", do: v.trim},
		{menu: ownMenu},
		{menu: ownMenu, label: "Play this level", key: ctrl(fyne.KeyP), do: v.play},
		{menu: ownMenu, label: "Let the arena's agent try it", do: func() { show[*arenaView](v.shell).tryEdited() }},
		{menu: ownMenu, label: "Keep in the pack", key: ctrl(fyne.KeyK), do: v.keeper.OnTapped},
		{menu: ownMenu, label: "Keep as a new level", key: ctrlShift(fyne.KeyK), do: func() { v.keep(0) }},
	})
}

func (v *editView) undo() {
	v.shell.hush()
	if !v.editor.Undo() {
		v.shell.say("There is nothing to undo")
	}
	v.apply(nil)
}

func (v *editView) redo() {
	v.shell.hush()
	if !v.editor.Redo() {
		v.shell.say("There is nothing to redo")
	}
	v.apply(nil)
}

func (v *editView) transform(s sokoban.Symmetry) {
	v.editor.Transform(s)
	v.apply(nil)
}

func (v *editView) shift(d sokoban.Direction) { v.apply(v.editor.Shift(d)) }

func (v *editView) trim() { v.apply(v.editor.Trim()) }

func (v *editView) resize() {
	width, err := v.width.Int()
	if v.shell.fail(err) {
		return
	}
	if height, err := v.height.Int(); !v.shell.fail(err) {
		v.apply(v.editor.Resize(width, height))
	}
}

func (v *editView) clear() {
	v.load(level.Level{Board: sokoban.NewBoard(v.model.gridSize())})
	v.apply(nil)
}

func (v *editView) applyFix() {
	if len(v.finding.Removed) == 0 {
		v.shell.say("There is no wall to remove")
		return
	}
	v.editor.RemoveWalls(v.finding.Removed...)
	v.apply(nil)
}

// level is the level with the solver's solution, if it has none of its own.
func (v *editView) level() level.Level {
	l := v.editor.Level()
	if _, has := l.Solution(); !has {
		l.AddSolution(v.finding.Before.Solution)
	}
	return l
}

func (v *editView) play() {
	source := v.editor.Source()
	if v.editor.Changed() {
		source = 0
	}
	v.shell.playLevel(v.editor.Level(), source)
}

func (v *editView) keep(source int) {
	e := viewOf[*packView](v.shell).put(v.level(), source)
	v.editor.MarkKept(e.Level, e.ID)
	v.apply(nil)
}
