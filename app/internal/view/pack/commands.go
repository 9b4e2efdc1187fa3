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
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/pack"
)

func (v *View) commands(m window.Menus) {
	some := len(v.project.Entries) > 0
	with := v.withSelected
	m.File.Add("Export the level as a picture…", with(func(e *pack.Entry) { view.ExportBoard(v.shell, e.Level, e.Board) })).If(some)
	m.File.Add("Export its solution as a GIF…", with(v.exportSolution)).If(some)

	m.Edit.Add("Undo", func() { v.travel(v.project.Undo, "undo") }).Key(&fyne.ShortcutUndo{})
	m.Edit.Add("Redo", func() { v.travel(v.project.Redo, "redo") }).Key(&fyne.ShortcutRedo{})
	m.Edit.Divide()
	m.Edit.Add("Cut the level", with(v.cut)).Key(&fyne.ShortcutCut{}).If(some)
	m.Edit.Add("Copy the level", with(func(*pack.Entry) { v.copy() })).Key(&fyne.ShortcutCopy{}).If(some)
	m.Edit.Add("Copy its solution", with(func(e *pack.Entry) { view.CopySolution(v.shell, e.KnownSolution()) })).CtrlShift(fyne.KeyC).If(some)
	m.Edit.Add("Paste levels or a solution", v.paste).Pastes(level.HoldsBoards)
	m.Edit.Add("Duplicate the level", with(func(e *pack.Entry) { v.insert(e.Level) })).Ctrl(fyne.KeyD).If(some)
	m.Edit.Add("Remove the level", v.remove).If(some)
	m.Edit.Divide()
	m.Edit.Add("Select all levels", v.selectAll).Key(&fyne.ShortcutSelectAll{}).If(some)
	m.Edit.Add("Find", func() { v.shell.Focus(v.find) }).Ctrl(fyne.KeyF)
	m.Edit.Divide()
	m.Edit.Add("Move earlier", v.moveEarlier).Ctrl(fyne.KeyLeftBracket).If(some)
	m.Edit.Add("Move later", v.moveLater).Ctrl(fyne.KeyRightBracket).If(some)
	view.Symmetric(v.transform).AddTo(m.Edit) // Pack's own menu would be too long for a small screen

	m.Own.Add("Play the level", with(v.play)).Ctrl(fyne.KeyReturn).If(some)
	m.Own.Add("Edit the level", with(v.edit)).Ctrl(fyne.KeyE).If(some)
	m.Own.Add("Restore its settings in Generate", with(v.restoreSettings)).Ctrl(fyne.KeyG).If(some)
	m.Own.Add("Rename the level", with(func(*pack.Entry) { v.shell.FocusText(v.detail.title) })).Ctrl(fyne.KeyL).If(some)
	m.Own.Add("Retitle by a pattern…", with(v.retitle)).CtrlShift(fyne.KeyL).If(some)
	m.Own.Add("Tidy the selection", v.tidySelection).Ctrl(fyne.KeyU).If(some)
	m.Own.Add("Wall up needless floor and boxes…", v.offerWallUp).If(some)
	m.Own.Divide()
	m.Own.Add("Make a rising pack…", v.askRising).Ctrl(fyne.KeyB)
	m.Own.Add("Fill a gap", v.fillGap).CtrlShift(fyne.KeyB).If(some)
	m.Own.Add("Draw the level again", v.drawAgain).If(some)
	m.Own.Add("More like this pack", v.moreLikeIt).If(some)
	m.Own.Add("Order by difficulty", v.sort).CtrlShift(fyne.KeyD).If(some)
	m.Own.Add("Number the unnamed levels", func() { v.did("Numbered %s", countLevels(v.project.Renumber())) }).If(some)
	m.Own.Add("Tidy all", v.tidyAll).CtrlShift(fyne.KeyU).If(some)
	m.Own.Add("Check for faults", v.check).If(some)
	m.Own.Add("Add missing solutions", v.addSolutions).If(some)
}

func (v *View) travel(step func() bool, verb string) {
	if step() {
		v.changed()
	} else {
		v.shell.Say("There is nothing to %s", verb)
	}
}

func (v *View) exportSolution(e *pack.Entry) {
	if moves := e.KnownSolution(); view.Known(v.shell, moves) {
		view.ExportMoves(v.shell, e.Level, moves)
	}
}

func (v *View) cut(*pack.Entry) {
	if v.copy() {
		v.remove()
	}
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
