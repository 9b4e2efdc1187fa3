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
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/pack"
	"unmask/model/sokoban/solver"
)

// detail is the panel for the pack's selected level.
type detail struct {
	pack                        *View
	card, body                  *fyne.Container
	one, actions, many          *fyne.Container // for one level, or for several
	picked                      *ui.Text
	reasons                     *ui.Note
	board                       *tiles.View
	verdict, facts, origin      *ui.Text
	title, author, notes, place *ui.Entry
	restore                     *ui.Button
}

func newDetail(v *View) *detail {
	d := &detail{
		pack: v, board: tiles.NewView(80), picked: ui.Title(""), reasons: ui.NewNote(""),
		verdict: ui.NewText("", ui.Bold), facts: ui.Caption(""), origin: ui.Caption(""),
		restore: ui.Tool("Restore its model, seed and settings in Generate", ui.SparkIcon, v.withSelected(v.restoreSettings)),
	}
	leave := func() { v.shell.Focus(v.gallery) }
	d.title = newEntry(1, func(text string) { v.alter("title", func(l *level.Level) { l.Title = text }) }).Submits(leave)
	d.author = newEntry(1, func(text string) { v.alter("author", func(l *level.Level) { l.Author = text }) }).Submits(leave)
	d.notes = newEntry(2, func(text string) { v.alter("notes", func(l *level.Level) { l.Comment = text }) })
	d.place = ui.NewEntry(1).Submits(func() {
		if place, err := strconv.Atoi(strings.TrimSpace(d.place.Text)); err == nil {
			v.project.Gather(v.chosen, place-1)
			v.changed()
		} else {
			v.shell.Fail(fmt.Errorf("the place has to be a number from 1 to %d", len(v.project.Entries)))
		}
		leave()
	})
	places := container.NewBorder(nil, nil, nil, container.NewHBox(
		ui.Tool("Move earlier", theme.NavigateBackIcon(), v.moveEarlier),
		ui.Tool("Move later", theme.NavigateNextIcon(), v.moveLater)), d.place)
	tools := container.NewGridWithRows(1, append(view.Symmetric(v.transform).Tools(), ui.Tool("Tidy the level", ui.BroomIcon, v.tidySelection), d.restore, ui.Tool("Remove from the pack", theme.DeleteIcon(), v.remove))...)
	d.many = container.NewVBox(d.picked,
		ui.NewButton("Retitle…", theme.DocumentCreateIcon(), v.withSelected(v.retitle)),
		ui.NewButton("Tidy", ui.BroomIcon, v.tidySelection),
		ui.NewButton("Remove", theme.DeleteIcon(), v.remove))
	d.one = container.NewVBox(
		d.verdict, d.reasons, d.facts, d.origin,
		ui.Row("Title", "The level's name.", d.title),
		ui.Row("Author", "Leave it empty to credit the pack's author.", d.author),
		ui.Row("Notes", "Saved with the level.", d.notes),
	)
	d.actions = container.NewVBox(tools,
		container.NewGridWithColumns(2, ui.NewButton("Edit", theme.DocumentCreateIcon(), v.withSelected(v.edit)),
			ui.NewButton("Play", theme.MediaPlayIcon(), v.withSelected(v.play))))
	d.body = ui.Rows([]float32{1, 0}, d.board, container.NewVBox(d.one, d.many,
		ui.Row("Place", "Type a number and press Enter to move the selection there.", places), d.actions))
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
	d.title.Set(e.Title)
	d.author.Set(e.Author)
	d.notes.Set(e.Comment)
	d.place.Set(strconv.Itoa(v.listed[v.firstChosen()] + 1))
	d.picked.SetText(ui.Count(len(v.chosen)) + " levels selected")
	ui.Show(len(v.chosen) == 1, d.one, d.actions)
	ui.Show(len(v.chosen) > 1, d.many)
	d.verdict.Set(verdict(e))
	d.reasons.SetText(v.reasons(i, e))
	ui.Show(d.reasons.Text() != "", d.reasons)
	d.facts.SetText(v.facts(e))
	d.origin.SetText(originText(e.Origin))
	ui.Enable(e.Origin != nil, d.restore)
	d.body.Refresh() // the reasons may take more lines, or fewer
}

// verdict is a level's difficulty, or else what the solver found.
func verdict(e *pack.Entry) (string, ui.Tone) {
	switch r, moves := e.Rating, e.KnownSolution(); {
	case e.Verdict.Status == solver.Invalid:
		return "Malformed: " + e.Board.Validate().Error(), ui.Bad
	case e.Verdict.Status == solver.Unsolvable:
		return "Unsolvable", ui.Bad
	case r.Rated() && (r.Status == solver.Solved || moves != ""):
		return fmt.Sprintf("Difficulty %s, %s · depth %s", r.Figure(), r.Word(), r.DepthFigure()), ui.Good
	case e.Verdict.Status == solver.Solved:
		return "Solvable in " + ui.Plural(e.Verdict.Pushes, "push", "pushes"), ui.Good
	case e.Verdict.Status != solver.Unknown:
		return "Not checked yet", ui.Muted
	case moves != "":
		return "Has a solution of " + ui.Plural(sokoban.CountPushes(moves), "push", "pushes"), ui.Good
	}
	return "Unknown after a short search", ui.Warn
}

func (v *View) reasons(i int, e *pack.Entry) (text string) {
	if e.Rating.Rated() && !e.Broken() {
		text = e.Rating.Explanation()
	}
	if rise := v.project.Rise(i); rise >= pack.Jump {
		text += fmt.Sprintf(" A jump of %.0f from the level before.", rise)
	}
	if twin := v.project.Index(v.curve.twins[e.ID]); twin >= 0 {
		text += fmt.Sprintf(" A near-twin of no. %d.", twin+1)
	}
	return strings.TrimSpace(text)
}

func (v *View) facts(e *pack.Entry) string {
	text := view.LevelSize(e.Board)
	if solved := e.Verdict.Status == solver.Solved; solved && v.by.Selected == byEffort {
		text += " · effort " + ui.Count(e.Verdict.Nodes)
	} else if solved && e.Rating.Rated() {
		text += " · " + ui.Plural(e.Verdict.Pushes, "push", "pushes")
	}
	if len(e.Games) > 0 {
		text += " · " + ui.Plural(len(e.Games), "saved game", "saved games")
	}
	return text
}

func originText(o *level.Origin) string {
	if o == nil {
		return ""
	}
	model := "a random room"
	if o.Model != "" {
		model = modelfile.Label(o.Model)
	}
	text := fmt.Sprintf("%s, seed %d, board %d", model, o.Seed, o.Index)
	if o.Edited {
		text += ", edited"
	}
	return text
}
