package pack

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/pack"
)

func (v *View) commands() []window.Command {
	history := func(travel func(*pack.Pack) bool, verb string) func() {
		return func() {
			if travel(v.project) {
				v.changed()
			} else {
				v.shell.Say("There is nothing to %s", verb)
			}
		}
	}
	some := len(v.project.Entries) > 0
	with := func(do func(*pack.Entry)) func() { return window.When(some, v.withSelected(do)) }
	turns := view.SymmetryCommands(v.transform)
	for i := range turns {
		turns[i].Menu = window.EditMenu // or Pack's own is too long for a small screen
	}
	return slices.Concat([]window.Command{
		{Menu: window.FileMenu, Label: "Export the level as a picture…", Do: with(func(e *pack.Entry) {
			view.ExportPNG(v.shell, view.LevelFileName(e.Level), canvas.Scene{Board: e.Board})
		})},
		{Menu: window.FileMenu, Label: "Export its solution as a GIF…", Do: with(func(e *pack.Entry) {
			if moves := e.KnownSolution(); view.Known(v.shell, moves) {
				view.ExportGIF(v.shell, view.LevelFileName(e.Level), canvas.Playthrough(canvas.Scene{Board: e.Board}, moves))
			}
		})},
		{Menu: window.EditMenu, Label: "Undo", Key: &fyne.ShortcutUndo{}, Do: history((*pack.Pack).Undo, "undo")},
		{Menu: window.EditMenu, Label: "Redo", Key: &fyne.ShortcutRedo{}, Do: history((*pack.Pack).Redo, "redo")},
		{Menu: window.EditMenu},
		{Menu: window.EditMenu, Label: "Cut the level", Key: &fyne.ShortcutCut{}, Do: with(func(*pack.Entry) {
			if v.copy() {
				v.remove()
			}
		})},
		{Menu: window.EditMenu, Label: "Copy the level", Key: &fyne.ShortcutCopy{}, Do: with(func(*pack.Entry) { v.copy() })},
		{Menu: window.EditMenu, Label: "Copy its solution", Key: window.CtrlShift(fyne.KeyC), Do: with(func(e *pack.Entry) { view.CopySolution(v.shell, e.KnownSolution()) })},
		{Menu: window.EditMenu, Label: "Paste levels or a solution", Key: &fyne.ShortcutPaste{}, Do: v.paste, Wants: level.HoldsBoards},
		{Menu: window.EditMenu, Label: "Duplicate the level", Key: window.Ctrl(fyne.KeyD), Do: with(func(e *pack.Entry) { v.insert(e.Level) })},
		{Menu: window.EditMenu, Label: "Remove the level", Do: window.When(some, v.remove)},
		{Menu: window.EditMenu},
		{Menu: window.EditMenu, Label: "Select all levels", Key: &fyne.ShortcutSelectAll{}, Do: window.When(some, v.selectAll)},
		{Menu: window.EditMenu, Label: "Find", Key: window.Ctrl(fyne.KeyF), Do: func() { v.shell.Focus(v.find) }},
		{Menu: window.OwnMenu, Label: "Play the level", Key: window.Ctrl(fyne.KeyReturn), Do: with(v.play)},
		{Menu: window.OwnMenu, Label: "Edit the level", Key: window.Ctrl(fyne.KeyE), Do: with(v.edit)},
		{Menu: window.OwnMenu, Label: "Restore its settings in Generate", Key: window.Ctrl(fyne.KeyG), Do: with(v.restoreSettings)},
		{Menu: window.OwnMenu, Label: "Rename the level", Key: window.Ctrl(fyne.KeyL), Do: with(func(*pack.Entry) { v.shell.FocusText(v.detail.title) })},
		{Menu: window.OwnMenu, Label: "Retitle by a pattern…", Key: window.CtrlShift(fyne.KeyL), Do: with(v.retitle)},
		{Menu: window.OwnMenu, Label: "Tidy the selection", Key: window.Ctrl(fyne.KeyU), Do: window.When(some, v.tidySelection)},
		{Menu: window.OwnMenu, Label: "Wall up needless floor and boxes…", Do: window.When(some, v.offerWallUp)},
		{Menu: window.EditMenu},
		{Menu: window.EditMenu, Label: "Move earlier", Key: window.Ctrl(fyne.KeyLeftBracket), Do: window.When(some, v.moveEarlier)},
		{Menu: window.EditMenu, Label: "Move later", Key: window.Ctrl(fyne.KeyRightBracket), Do: window.When(some, v.moveLater)},
	}, turns, []window.Command{
		{Menu: window.OwnMenu},
		{Menu: window.OwnMenu, Label: "Make a rising pack…", Key: window.Ctrl(fyne.KeyB), Do: v.askRising},
		{Menu: window.OwnMenu, Label: "Fill a gap", Key: window.CtrlShift(fyne.KeyB), Do: window.When(some, v.fillGap)},
		{Menu: window.OwnMenu, Label: "Draw the level again", Do: window.When(some, v.drawAgain)},
		{Menu: window.OwnMenu, Label: "More like this pack", Do: window.When(some, v.moreLikeIt)},
		{Menu: window.OwnMenu, Label: "Order by difficulty", Key: window.CtrlShift(fyne.KeyD), Do: window.When(some, v.sort)},
		{Menu: window.OwnMenu, Label: "Number the unnamed levels", Do: window.When(some, func() { v.did("Numbered %s", countLevels(v.project.Renumber())) })},
		{Menu: window.OwnMenu, Label: "Tidy all", Key: window.CtrlShift(fyne.KeyU), Do: window.When(some, v.tidyAll)},
		{Menu: window.OwnMenu, Label: "Check for faults", Do: window.When(some, v.check)},
		{Menu: window.OwnMenu, Label: "Add missing solutions", Do: window.When(some, v.addSolutions)},
	})
}

func (v *View) play(e *pack.Entry) { window.Find[view.Player](v.shell).PlayLevel(e.Level, e.ID) }
func (v *View) edit(e *pack.Entry) { window.Show[view.Editor](v.shell).EditLevel(e.Level, e.ID) }
func (v *View) moreLikeIt()        { window.Show[view.Generator](v.shell).GenerateLikePack() }

func (v *View) restoreSettings(e *pack.Entry) {
	if e.Origin == nil {
		v.shell.Say("No model made this level")
	} else {
		window.Show[view.Generator](v.shell).Restore(*e.Origin)
	}
}

// alter changes the selected level. See Pack.Replace for field.
func (v *View) alter(field string, change func(*level.Level)) {
	if i := v.project.Index(v.selected); i >= 0 {
		l := v.project.Entries[i].Level
		change(&l)
		v.project.Replace(i, l, field)
		v.changed()
	}
}

func (v *View) transform(s sokoban.Symmetry) {
	v.alter("", func(l *level.Level) { *l = l.Transform(s) })
}

// copy puts the selection on the clipboard, and reports whether it could.
func (v *View) copy() bool {
	var text strings.Builder
	levels := pack.Snapshot{Entries: v.project.Selected(v.chosen)}.Pack()
	if len(levels.Levels) == 1 {
		view.CopyLevel(v.shell, levels.Levels[0])
		return true
	}
	if v.shell.Fail(level.Write(&text, level.XSB, levels)) {
		return false
	}
	v.shell.CopyText(countLevels(len(levels.Levels)), text.String())
	return true
}

// insert adds levels after the selected one.
func (v *View) insert(levels ...level.Level) {
	v.insertAt(cmp.Or(v.project.Index(v.selected)+1, len(v.project.Entries)), levels)
}

func (v *View) insertAt(at int, levels []level.Level) {
	v.project.Insert(at, levels...)
	v.selected = v.project.Entries[at].ID
	v.showAll()
	v.did("Added %s", countLevels(len(levels)))
}

func (v *View) paste() {
	view.PasteLevels(v.shell, func(p *level.Pack) {
		v.insert(p.Credited()...)
		v.shell.Focus(v.gallery)
	}, func(moves string) {
		e := v.project.Entry(v.selected)
		if e == nil {
			v.shell.Fail(errors.New("the clipboard holds moves, and no level is selected for them"))
		} else if played, solves := (level.Game{Moves: moves}).Replay(e.Board); !solves {
			v.shell.Fail(errors.New("the moves on the clipboard do not solve this level"))
		} else {
			v.alter("", func(l *level.Level) { l.AddSolution(played) })
			v.shell.Say("Added the solution")
		}
	})
}

func (v *View) remove() {
	i := v.project.Index(v.selected)
	if i < 0 {
		return
	}
	what := view.LevelTitle(v.project.Entries[i].Level, i) + "; Undo brings it back"
	if len(v.chosen) > 1 {
		what = countLevels(len(v.chosen)) + "; Undo brings them back"
	}
	v.gallery.Point(v.firstChosen()) // what follows is selected next
	v.project.Remove(slices.Collect(maps.Keys(v.chosen))...)
	v.did("Removed %s", what)
}

func (v *View) retitle(*pack.Entry) {
	ids := v.chosen
	preview := ui.NewText("")
	pattern := newEntry(1, func(text string) {
		if titles, err := v.project.Titles(ids, text); err != nil {
			preview.Set(err.Error(), ui.Bad)
		} else if len(titles) > 2 {
			preview.Set(titles[0]+", "+titles[1]+" … "+titles[len(titles)-1], ui.Accent)
		} else {
			preview.Set(strings.Join(titles, ", "), ui.Accent)
		}
	})
	pattern.SetText(v.pattern)
	body := container.NewVBox(ui.Row("Pattern", pack.PatternHelp, pattern), preview, ui.NewNote(pack.PatternHelp))
	v.shell.Confirm("Retitle "+countLevels(len(ids)), ui.Wide(480, body), "Retitle", func() error {
		v.pattern = pattern.Text
		n, err := v.project.Retitle(ids, pattern.Text)
		if err == nil {
			v.did("Retitled %s", countLevels(n))
		}
		return err
	})
	v.shell.FocusText(pattern)
}
