package edit

import (
	"errors"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/generate/design"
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

	picker                 *view.ModelPicker
	strength               *ui.Slider
	least, boxes           *ui.Number
	changes, budget        *ui.Number
	fill, regenerate, vary *ui.Button
	deepen, furnish        *ui.Button
	gallery                *ui.Gallery
	note                   *ui.Note
}

func newSuggester(v *View) *suggester {
	own := remembered{Strength: 0.3}
	v.shell.Settings.Get(settingsKey, &own)
	m := &suggester{
		view: v, picker: view.NewModelPicker(v.shell, modelfile.Design, modelfile.Sokoban), note: ui.NewNote(""),
		boxes: ui.NewNumber("", 1, design.MaxBoxes).Optional("automatic"), budget: ui.NewNumber("", 1, design.MaxBudget).Optional("a few seconds"),
		strength: ui.NewSlider(max(0.05, min(own.Strength, 1)), 0.05, 1, 0.05, "%.2f"),
	}
	m.least = ui.NewNumber(own.MinPushes, 0, 10_000).Optional("any")
	m.changes = ui.NewNumber("", 1, design.MaxSide*design.MaxSide).Optional(strconv.Itoa(design.DefaultChanges))
	m.fill = ui.NewButton("Fill", nil, func() { m.ask(edit.Fill) }).WithTip("Draw the erased cells, and change no other")
	m.regenerate = ui.NewButton("Regenerate", nil, func() { m.ask(edit.Regenerate) }).WithTip("Draw every cell that is not locked")
	m.vary = ui.Primary("Variations", ui.SparkIcon, func() { m.ask(edit.Vary) }).WithTip("Draw a share of the unlocked cells again, as Strength says")
	m.deepen = ui.NewButton("Deepen", nil, func() { m.ask(edit.Deepen) }).WithTip("Change a few unlocked cells to make the level deeper")
	m.furnish = ui.NewButton("Furnish", nil, func() { m.ask(edit.Furnish) }).WithTip("Keep the walls, and place goals, boxes and the player. An open hall also gets inner walls")
	m.gallery = ui.NewGallery(112, m.card)
	m.gallery.OnSelected = m.adopt
	return m
}

func (m *suggester) section() fyne.CanvasObject {
	return ui.Section("Suggestions",
		ui.Row("Strength", "The share of the unlocked cells that a variation draws again.", m.strength),
		ui.Row("Boxes", "How many boxes Furnish, Fill and Regenerate place. Left empty, it is as many as the level has, or what suits an empty room. Deepen and Variations keep the number.", m.boxes),
		ui.Advanced(
			ui.Row("Changes", "The most cells that Deepen may change.", m.changes),
			ui.Row("Min pushes", "Suggests only levels that cannot be solved in fewer pushes.", m.least),
			ui.Row("Budget", "The most rooms that the search tries for one suggestion. More take longer, and reach deeper.", m.budget),
			m.picker.Field, m.view.shell.DevicePicker()))
}

func (m *suggester) actions() fyne.CanvasObject {
	return container.NewVBox(container.NewGridWithColumns(2, m.deepen, m.furnish, m.fill, m.regenerate), m.vary)
}

func (m *suggester) panel() fyne.CanvasObject {
	return ui.Wide(244, ui.Rows([]float32{0, 1}, container.NewVBox(ui.Title("Suggestions"), m.note), m.gallery))
}

func (m *suggester) commands() []window.Command {
	return []window.Command{
		{Menu: window.OwnMenu, Label: "Fill the erased cells, or vary", Key: window.Ctrl(fyne.KeyReturn), Do: func() {
			if m.view.editor.Board().Count().Masked > 0 {
				m.ask(edit.Fill)
			} else {
				m.ask(edit.Vary)
			}
		}},
		{Menu: window.OwnMenu, Label: "Regenerate around the locks", Key: window.Ctrl(fyne.KeyG), Do: m.regenerate.OnTapped},
		{Menu: window.OwnMenu, Label: "Deepen the level", Key: window.Ctrl(fyne.KeyD), Do: m.deepen.OnTapped},
		{Menu: window.OwnMenu, Label: "Furnish the walls", Key: window.CtrlShift(fyne.KeyD), Do: m.furnish.OnTapped},
		{Menu: window.OwnMenu, Label: "Try the next suggestion", Key: window.Ctrl(fyne.KeyRightBracket), Do: func() { m.gallery.Select(m.gallery.Selected() + 1) }},
		{Menu: window.OwnMenu, Label: "Try the previous suggestion", Key: window.Ctrl(fyne.KeyLeftBracket), Do: func() { m.gallery.Select(m.gallery.Selected() - 1) }},
	}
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
	for button, main := range map[*ui.Button]bool{m.fill: erased, m.vary: !erased} {
		if was := button.Importance == widget.HighImportance; was != main {
			button.Importance = map[bool]widget.Importance{true: widget.HighImportance, false: widget.MediumImportance}[main]
			button.Refresh()
		}
	}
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
