package window

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/project"
)

func (v *packView) commands() []command {
	history := func(travel func(*project.Project) bool, none string) func() {
		return func() {
			if travel(v.project) {
				v.changed()
			} else {
				v.shell.say("%s", none)
			}
		}
	}
	some := len(v.project.Entries) > 0
	with := func(do func(*project.Entry)) func() { return when(some, v.withSelected(do)) }
	return slices.Concat([]command{
		{menu: fileMenu, label: "Export the level as a picture…", do: with(func(e *project.Entry) {
			v.shell.exportPNG(levelFileName(e.Level), canvas.Scene{Board: e.Board})
		})},
		{menu: fileMenu, label: "Export its solution as a GIF…", do: with(func(e *project.Entry) {
			if moves, ok := v.solution(e); ok {
				v.shell.exportGIF(levelFileName(e.Level), canvas.Playthrough(canvas.Scene{Board: e.Board}, moves))
			}
		})},
		{menu: editMenu, label: "Undo", key: &fyne.ShortcutUndo{}, do: history((*project.Project).Undo, "There is nothing to undo")},
		{menu: editMenu, label: "Redo", key: &fyne.ShortcutRedo{}, do: history((*project.Project).Redo, "There is nothing to redo")},
		{menu: editMenu},
		{menu: editMenu, label: "Cut the level", key: &fyne.ShortcutCut{}, do: with(func(e *project.Entry) {
			v.shell.copyLevel(e.Level)
			v.remove()
		})},
		{menu: editMenu, label: "Copy the level", key: &fyne.ShortcutCopy{}, do: with(func(e *project.Entry) { v.shell.copyLevel(e.Level) })},
		{menu: editMenu, label: "Copy its solution", key: ctrlShift(fyne.KeyC), do: with(func(e *project.Entry) {
			if moves, ok := v.solution(e); ok {
				v.shell.copyText("the solution", moves)
			}
		})},
		{menu: editMenu, label: "Paste levels or a solution", key: &fyne.ShortcutPaste{}, do: v.paste, wants: holdsLevels},
		{menu: editMenu, label: "Duplicate the level", key: ctrl(fyne.KeyD), do: with(func(e *project.Entry) { v.insert(e.Level) })},
		{menu: editMenu, label: "Remove the level", do: when(some, v.remove)},
		{menu: editMenu},
		{menu: editMenu, label: "Find", key: ctrl(fyne.KeyF), do: func() { v.shell.focus(v.find) }},
		{menu: ownMenu, label: "Play the level", key: ctrl(fyne.KeyReturn), do: when(some, v.play)},
		{menu: ownMenu, label: "Edit the level", key: ctrl(fyne.KeyE), do: when(some, v.edit)},
		{menu: ownMenu, label: "Restore its settings in Generate", key: ctrl(fyne.KeyG), do: when(some, v.detail.restore.OnTapped)},
		{menu: ownMenu, label: "Rename the level", key: ctrl(fyne.KeyL), do: when(some, v.detail.rename)},
		{menu: ownMenu},
		{menu: ownMenu, label: "Move earlier", key: ctrl(fyne.KeyLeftBracket), do: when(some, func() { v.move(-1) })},
		{menu: ownMenu, label: "Move later", key: ctrl(fyne.KeyRightBracket), do: when(some, func() { v.move(1) })},
	}, symmetryCommands(v.transform), []command{
		{menu: ownMenu},
		{menu: ownMenu, label: "Order by difficulty", key: ctrlShift(fyne.KeyD), do: when(some, v.order)},
		{menu: ownMenu, label: "Number the unnamed levels", do: when(some, func() {
			v.shell.say("Numbered %s", ui.Plural(v.project.Renumber(), "level", "levels"))
			v.changed()
		})},
		{menu: ownMenu, label: "Find duplicates", do: when(some, v.offerDuplicates)},
		{menu: ownMenu, label: "Add missing solutions", do: when(some, v.addSolutions)},
	})
}

func (v *packView) withSelected(do func(*project.Entry)) func() {
	return func() {
		if e := v.entry(v.selected); e != nil {
			do(e)
		}
	}
}

// solution returns the level's own best solution, or else the solver's.
func (v *packView) solution(e *project.Entry) (string, bool) {
	moves, ok := e.Solution()
	if !ok {
		moves = e.Rating.Solution
	}
	if moves == "" {
		v.shell.fail(errNoSolution)
	}
	return moves, moves != ""
}

func (v *packView) play() {
	v.withSelected(func(e *project.Entry) { v.shell.playLevel(e.Level, e.ID) })()
}

func (v *packView) edit() {
	v.withSelected(func(e *project.Entry) { show[*editView](v.shell).loadFrom(e.Level, e.ID) })()
}

// alter changes the selected level. See Project.Replace for field.
func (v *packView) alter(field string, change func(*level.Level)) {
	if i := v.project.Index(v.selected); i >= 0 {
		l := v.project.Entries[i].Level
		change(&l)
		v.project.Replace(i, l, field)
		v.changed()
	}
}

func (v *packView) transform(s sokoban.Symmetry) {
	v.alter("", func(l *level.Level) { *l = l.Transform(s) })
}

// move takes the selected level past its neighbour in the gallery.
func (v *packView) move(step int) {
	if at := v.gallery.Selected(); at >= 0 && at+step >= 0 && at+step < len(v.listed) {
		v.moveTo(v.listed[at+step])
	}
}

func (v *packView) moveTo(index int) {
	if from := v.project.Index(v.selected); from >= 0 {
		v.project.Move(from, index)
		v.changed()
	}
}

func (v *packView) remove() {
	if i := v.project.Index(v.selected); i >= 0 {
		v.shell.say("Removed %s; Undo brings it back", levelTitle(v.project.Entries[i].Level, i))
		v.project.Remove(v.selected)
		v.changed()
	}
}

// insert adds levels after the selected one.
func (v *packView) insert(levels ...level.Level) {
	at := v.project.Index(v.selected) + 1
	if at == 0 {
		at = len(v.project.Entries)
	}
	v.insertAt(at, levels)
}

func (v *packView) insertAt(at int, levels []level.Level) {
	v.project.Insert(at, levels...)
	v.selected = v.project.Entries[at].ID
	v.showAll()
	v.changed()
	v.shell.say("Added %s", ui.Plural(len(levels), "level", "levels"))
}

func (v *packView) paste() {
	v.shell.pasteLevels(func(p *level.Pack) {
		v.insert(p.Credited()...)
		v.shell.focus(v.gallery)
	}, func(moves string) {
		e := v.entry(v.selected)
		if e == nil {
			v.shell.fail(errors.New("the clipboard holds moves, and no level is selected for them"))
		} else if played, solves := (level.Game{Moves: moves}).Replay(e.Board); !solves {
			v.shell.fail(errors.New("the moves on the clipboard do not solve this level"))
		} else {
			v.alter("", func(l *level.Level) { l.AddSolution(played) })
			v.shell.say("Added the solution")
		}
	})
}
