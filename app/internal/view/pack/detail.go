package pack

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/project"
)

// detail is the panel for the pack's selected level.
type detail struct {
	pack                        *View
	card, body                  *fyne.Container
	board                       *tiles.View
	verdict, facts, origin      *ui.Text
	title, author, notes, place *ui.Entry
	restore                     *ui.Button
}

func newDetail(v *View) *detail {
	d := &detail{pack: v, board: tiles.NewView(80), verdict: ui.NewText(""), facts: ui.Caption(""), origin: ui.Caption("")}
	d.verdict.Bold = true
	d.title = v.newEntry(1, func() { v.alter("title", func(l *level.Level) { l.Title = d.title.Text }) })
	d.author = v.newEntry(1, func() { v.alter("author", func(l *level.Level) { l.Author = d.author.Text }) })
	d.notes = v.newEntry(2, func() { v.alter("notes", func(l *level.Level) { l.Comment = d.notes.Text }) })
	d.place = v.newEntry(1, func() {})
	leave := func(string) { v.shell.Focus(v.gallery) }
	d.title.OnSubmitted, d.author.OnSubmitted = leave, leave
	d.place.OnSubmitted = func(text string) {
		if place, err := strconv.Atoi(strings.TrimSpace(text)); err == nil {
			v.moveTo(place - 1)
		} else {
			v.shell.Fail(fmt.Errorf("the place has to be a number from 1 to %d", len(v.project.Entries)))
		}
		leave(text)
	}
	d.restore = ui.Tool("Restore its model, seed and settings in Generate", ui.SparkIcon, v.withSelected(func(e *project.Entry) {
		if e.Origin == nil {
			v.shell.Say("No model made this level")
		} else {
			window.Show[view.Generator](v.shell).Restore(*e.Origin)
		}
	}))
	places := container.NewBorder(nil, nil, nil, container.NewHBox(
		ui.Tool("Move earlier", theme.NavigateBackIcon(), func() { v.move(-1) }),
		ui.Tool("Move later", theme.NavigateNextIcon(), func() { v.move(1) })), d.place)
	tools := container.NewGridWithRows(1, append(view.SymmetryTools(v.transform), d.restore, ui.Tool("Remove from the pack", theme.DeleteIcon(), v.remove))...)
	d.body = ui.Rows([]float32{1, 0}, d.board, container.NewVBox(
		d.verdict, d.facts, d.origin,
		ui.Stacked("Title", "The level's name.", d.title),
		ui.Row("Author", "Leave it empty to credit the pack's author.", d.author),
		ui.Row("Notes", "Saved with the level.", d.notes),
		ui.Row("Place", "Type a number and press Enter to move the level there.", places),
		tools,
		container.NewGridWithColumns(2, ui.NewButton("Edit", theme.DocumentCreateIcon(), v.edit), ui.NewButton("Play", theme.MediaPlayIcon(), v.play))))
	d.card = ui.Card(d.body)
	return d
}

func (d *detail) show() {
	v := d.pack
	i := v.project.Index(v.selected)
	if d.body.Visible() != (i >= 0) {
		ui.Show(i >= 0, d.body)
		d.card.Refresh()
	}
	if i < 0 {
		return
	}
	e := v.project.Entries[i]
	d.board.Set(canvas.Scene{Board: e.Board})
	v.fill(d.title, e.Title)
	v.fill(d.author, e.Author)
	v.fill(d.notes, e.Comment)
	v.fill(d.place, strconv.Itoa(i+1))

	facts := view.LevelSize(e.Board)
	switch r := e.Rating; r.Status {
	case sokoban.Solved:
		d.verdict.Set("Solvable in "+ui.Plural(r.Pushes, "push", "pushes"), ui.Good)
		facts += " · effort " + ui.Count(r.Nodes)
	case sokoban.Unsolvable:
		d.verdict.Set("Unsolvable", ui.Bad)
	case sokoban.Invalid:
		d.verdict.Set("Malformed: "+e.Board.Validate().Error(), ui.Bad)
	case sokoban.Unknown:
		d.verdict.Set("Unknown after a short search", ui.Warn)
		if moves, ok := e.Solution(); ok {
			d.verdict.Set("Has a solution of "+ui.Plural(sokoban.CountPushes(moves), "push", "pushes"), ui.Good)
		}
	default:
		d.verdict.Set("Not checked yet", ui.Muted)
	}
	if len(e.Games) > 0 {
		facts += " · " + ui.Plural(len(e.Games), "saved game", "saved games")
	}
	d.facts.SetText(facts)
	d.origin.SetText(originText(e.Origin))
	ui.Enable(e.Origin != nil, d.restore)
}

func originText(o *level.Origin) string {
	if o == nil {
		return ""
	}
	text := fmt.Sprintf("%s, seed %d, board %d", modelfile.Label(o.Model), o.Seed, o.Index)
	if o.Edited {
		text += ", edited"
	}
	return text
}

func (d *detail) rename() {
	if d.body.Visible() {
		d.pack.shell.Focus(d.title)
		d.title.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}
