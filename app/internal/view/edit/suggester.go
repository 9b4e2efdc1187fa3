package edit

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
)

const (
	settingsKey = "edit"
	suggestions = 8
)

type remembered struct {
	Strength  float64 `json:"strength"`
	MinPushes string  `json:"min_pushes"`
}

// suggester is the part of the Edit view that asks a model for levels.
type suggester struct {
	view    *View
	samples []edit.Suggestion // the best first
	task    edit.Task         // that they are for
	drawing *window.Job

	form    ui.Form
	asked   request.Request // as the form was last read
	least   *ui.Number
	picker  *view.ModelPicker
	fill    *ui.Button
	vary    *ui.Button
	gallery *ui.Gallery
	note    *ui.Note
}

func newSuggester(v *View) *suggester {
	m := &suggester{view: v, picker: view.NewModelPicker(v.shell, modelfile.Design, modelfile.Sokoban), note: ui.NewNote("")}
	m.fill = ui.NewButton("Fill", nil, m.asking(edit.Fill)).WithTip("Draw the erased cells, and change no other")
	m.vary = ui.Primary("Variations", ui.SparkIcon, m.asking(edit.Vary)).WithTip("Draw a share of the unlocked cells again, as Strength says")
	m.gallery = ui.NewGallery(112, m.card)
	m.gallery.OnSelected = m.adopt
	return m
}

func (m *suggester) asking(task edit.Task) func() { return func() { m.ask(task) } }

func (m *suggester) section() fyne.CanvasObject {
	own := remembered{Strength: 0.3}
	m.view.shell.Settings.Get(settingsKey, &own)
	f, r := &m.form, &m.asked
	*r = request.Request{Variation: max(0.05, min(own.Strength, 1)), Sampler: request.Fast}
	m.least = f.Int(&r.MinPushes, 0, 10_000).Optional("any")
	m.least.Set(own.MinPushes)
	return ui.Section("Suggestions",
		ui.Row("Strength", "The share of the unlocked cells that a variation draws again.", f.Slider(&r.Variation, 0.05, 1, 0.05, "%.2f")),
		ui.Row("Boxes", "How many boxes Furnish, Fill and Regenerate place. Left empty, it is as many as the level has, or what suits an empty room. Deepen and Variations keep the number.",
			f.Int(&r.Boxes, 1, design.MaxBoxes).Optional("automatic")),
		ui.Advanced(
			ui.Row("Changes", "The most cells that Deepen may change.", f.Int(&r.Changes, 1, design.MaxSide*design.MaxSide).Optional(strconv.Itoa(design.DefaultChanges))),
			ui.Row("Min pushes", "Suggests only levels that cannot be solved in fewer pushes.", m.least),
			ui.Row("Budget", "The most rooms that the search tries for one suggestion. More take longer, and reach deeper.",
				f.Int(&r.Budget, 1, design.MaxBudget).Optional("a few seconds")),
			m.picker.Field, m.view.shell.DevicePicker()))
}

func (m *suggester) actions() fyne.CanvasObject {
	return container.NewVBox(container.NewGridWithColumns(2,
		ui.NewButton("Deepen", nil, m.asking(edit.Deepen)).WithTip("Change a few unlocked cells to make the level deeper"),
		ui.NewButton("Furnish", nil, m.asking(edit.Furnish)).WithTip("Keep the walls, and place goals, boxes and the player. An open hall also gets inner walls"),
		m.fill, ui.NewButton("Regenerate", nil, m.asking(edit.Regenerate)).WithTip("Draw every cell that is not locked")), m.vary)
}

func (m *suggester) panel() fyne.CanvasObject {
	return ui.Wide(244, ui.Rows([]float32{0, 1}, container.NewVBox(ui.Title("Suggestions"), m.note), m.gallery))
}

func (m *suggester) addTo(menu *window.Menu) {
	menu.Add("Fill the erased cells, or vary", func() {
		if m.view.editor.Board().Count().Masked > 0 {
			m.ask(edit.Fill)
		} else {
			m.ask(edit.Vary)
		}
	}).Ctrl(fyne.KeyReturn)
	menu.Add("Regenerate around the locks", m.asking(edit.Regenerate)).Ctrl(fyne.KeyG)
	menu.Add("Deepen the level", m.asking(edit.Deepen)).Ctrl(fyne.KeyD)
	menu.Add("Furnish the walls", m.asking(edit.Furnish)).CtrlShift(fyne.KeyD)
	menu.Add("Try the next suggestion", func() { m.gallery.Select(m.gallery.Selected() + 1) }).Ctrl(fyne.KeyRightBracket)
	menu.Add("Try the previous suggestion", func() { m.gallery.Select(m.gallery.Selected() - 1) }).Ctrl(fyne.KeyLeftBracket)
}

func (m *suggester) card(i int) ui.Item {
	s := m.samples[i]
	scene := canvas.Scene{Board: s.Board}
	item := ui.Item{Caption: ui.Plural(s.Result.Pushes, "push", "pushes"), Lead: ui.Good}
	if s.Depth > 0 {
		item.Caption = s.DepthText()
	}
	if m.task == edit.Deepen {
		scene = scene.With(canvas.MarkChanged, s.Changed...)
		item.Badge = ui.Plural(len(s.Changed), "cell", "cells")
	}
	item.Picture = scene
	return item
}

// changedCells lists what Deepen changed, while the level is as it was suggested.
func (m *suggester) changedCells() []int {
	i := m.gallery.Selected()
	if m.task != edit.Deepen || i < 0 || !m.samples[i].Board.Equal(m.view.editor.Board()) {
		return nil
	}
	return m.samples[i].Changed
}

func (m *suggester) refresh() {
	erased := m.view.editor.Board().Count().Masked > 0
	ui.Enable(erased, m.fill)
	m.fill.SetPrimary(erased)
	m.vary.SetPrimary(!erased)
	switch {
	case len(m.samples) > 0 && m.task == edit.Deepen:
		m.note.Set("The deepest first, with changes marked.", ui.Muted)
	case len(m.samples) > 0:
		m.note.Set("All solvable, best first. Click one to try it.", ui.Muted)
	case m.drawing.Running():
		m.note.Set("Searching…", ui.Muted)
	default:
		m.note.Set("Deepen the level, Furnish its walls or ask for Variations; erase some cells and Fill them; or lock what you like and Regenerate the rest.", ui.Muted)
	}
}

// forget drops the suggestions, which were for another level.
func (m *suggester) forget() {
	m.drawing.Drop()
	m.samples = nil
	m.gallery.Reload(0, -1)
}

func (m *suggester) adopt(i int) {
	if !m.view.editor.Adopt(m.samples[i].Level()) {
		m.view.shell.Fail(errors.New("that suggestion would change a cell that you have locked since"))
	}
	m.view.changed()
}

var taskLabels = map[edit.Task]string{edit.Deepen: "Deepening", edit.Furnish: "Furnishing"}

// ask fills the gallery with suggestions. But for variations, the best is then tried on the level.
func (m *suggester) ask(task edit.Task) {
	v := m.view
	if v.shell.Fail(m.form.Read()) {
		return
	}
	m.asked.Model = m.picker.Name()
	m.asked.Seed = view.FreshSeed()
	r, err := v.editor.Request(task, m.asked)
	if v.shell.Fail(err) {
		return
	}
	v.shell.Remember(settingsKey, remembered{m.asked.Variation, m.least.Text})
	m.forget()
	m.task = task
	v.shell.Hush()
	v.shell.Focus(v.pad)
	n := suggestions
	if task == edit.Deepen {
		n = edit.DeepenTries
	}
	asked := v.editor.Board()
	m.drawing = v.shell.Run(cmp.Or(taskLabels[task], "Drawing suggestions"), func(ctx context.Context, j *window.Job) error {
		g, err := r.Open(ctx, request.Machine{Device: j.Device})
		if err != nil {
			return err
		}
		defer g.Close()
		j.Progress(0, n, "")
		return r.Suggest(ctx, g, n, func(s edit.Suggestion) {
			j.Progress(s.Index+1, n, "")
			j.Post(func() { m.offer(s) })
		})
	}, func(err error) {
		m.refresh()
		if task != edit.Vary && len(m.samples) > 0 && asked.Equal(v.editor.Board()) {
			m.gallery.Select(0)
		}
		if err == nil {
			v.shell.Say("%s", ui.Plural(len(m.samples), "different suggestion", "different suggestions"))
		}
	})
	m.refresh()
}

// offer puts a suggestion in its place, and keeps the selected one selected.
func (m *suggester) offer(s edit.Suggestion) {
	at, _ := slices.BinarySearchFunc(m.samples, s, edit.Better)
	m.samples = slices.Insert(m.samples, at, s)
	selected := m.gallery.Selected()
	if selected >= at {
		selected++
	}
	m.gallery.Reload(len(m.samples), selected)
	m.refresh()
}
