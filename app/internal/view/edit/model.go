package edit

import (
	"cmp"
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/generate"
	"unmask/model/modelfile"
	"unmask/model/sokoban/edit"
)

const (
	settingsKey = "edit"
	suggestions = 8
)

type remembered struct {
	Strength  float64 `json:"strength"`
	MinPushes string  `json:"min_pushes"`
	MaxPushes string  `json:"max_pushes"`
}

// suggester is the part of the Edit view that asks a model for levels.
type suggester struct {
	view          *View
	width, height int // of the model's grid; 0 until it is known
	measured      string
	samples       []generate.Sample

	measuring, drawing *window.Job

	picker                 *view.ModelPicker
	strength               *ui.Slider
	least, most            *ui.Number
	pushes                 fyne.CanvasObject
	fill, regenerate, vary *ui.Button
	gallery                *ui.Gallery
	note                   *ui.Note
}

func newSuggester(v *View) *suggester {
	own := remembered{Strength: 0.3}
	v.shell.Settings.Get(settingsKey, &own)
	m := &suggester{
		view: v, picker: view.NewModelPicker(v.shell, modelfile.Sokoban), note: ui.NewNote(""),
		strength: ui.NewSlider(max(0.05, min(own.Strength, 1)), 0.05, 1, 0.05, "%.2f"),
	}
	m.least, m.most, m.pushes = view.NewRange("pushes", 10_000)
	m.least.Text, m.most.Text = own.MinPushes, own.MaxPushes
	m.picker.Changed = m.measure
	m.fill = ui.NewButton("Fill", nil, func() { m.ask(edit.Fill) }).WithTip("Draw the erased cells, and change no other")
	m.regenerate = ui.NewButton("Regenerate", nil, func() { m.ask(edit.Regenerate) }).WithTip("Draw every cell that is not locked")
	m.vary = ui.Primary("Variations", ui.SparkIcon, func() { m.ask(edit.Vary) }).WithTip("Draw a share of the unlocked cells again, as Strength says")
	m.gallery = ui.NewGallery(112, func(i int) ui.Item {
		s := m.samples[i]
		return ui.Item{Picture: canvas.Scene{Board: s.Board}, Caption: ui.Plural(s.Result.Pushes, "push", "pushes")}
	})
	m.gallery.OnSelected = m.adopt
	return m
}

func (m *suggester) section() fyne.CanvasObject {
	return ui.Section("Model", m.picker.Field,
		ui.Row("Strength", "The share of the unlocked cells that a variation draws again.", m.strength),
		ui.Row("Pushes", "Suggest only levels whose shortest solution is in this range. Either end may be empty.", m.pushes),
		ui.Advanced(m.view.shell.DevicePicker()))
}

func (m *suggester) actions() fyne.CanvasObject {
	return container.NewVBox(container.NewGridWithColumns(2, m.fill, m.regenerate), m.vary)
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
		{Menu: window.OwnMenu, Label: "Try the next suggestion", Key: window.Ctrl(fyne.KeyRightBracket), Do: func() { m.gallery.Select(m.gallery.Selected() + 1) }},
		{Menu: window.OwnMenu, Label: "Try the previous suggestion", Key: window.Ctrl(fyne.KeyLeftBracket), Do: func() { m.gallery.Select(m.gallery.Selected() - 1) }},
	}
}

// measure learns the size of the chosen model's grid.
func (m *suggester) measure() {
	name := m.picker.Name()
	if name == m.measured {
		return
	}
	m.measured, m.width, m.height = name, 0, 0
	var width, height int
	m.measuring.Drop()
	m.measuring = m.view.shell.Run("", func(context.Context, *window.Job) (err error) {
		width, height, err = generate.GridSize(name)
		return err
	}, func(error) {
		m.width, m.height = width, height
		m.refresh()
	})
}

func (m *suggester) misfit() error {
	if m.width == 0 {
		return nil
	}
	return m.view.editor.Fits(m.width, m.height)
}

func (m *suggester) refresh() {
	err, erased := m.misfit(), m.view.editor.Board().Count().Masked > 0
	ui.Enable(err == nil, m.regenerate, m.vary)
	ui.Enable(err == nil && erased, m.fill)
	for button, main := range map[*ui.Button]bool{m.fill: erased, m.vary: !erased} {
		if was := button.Importance == widget.HighImportance; was != main {
			button.Importance = map[bool]widget.Importance{true: widget.HighImportance, false: widget.MediumImportance}[main]
			button.Refresh()
		}
	}
	switch {
	case err != nil:
		m.note.Set(ui.Sentence(err.Error()), ui.Warn)
	case len(m.samples) > 0:
		m.note.Set("All are solvable. Click one to try it.", ui.Muted)
	default:
		m.note.Set("Ask for Variations; or erase some cells and Fill them; or lock what you like and Regenerate the rest.", ui.Muted)
	}
}

// forget drops the suggestions, which were for another level.
func (m *suggester) forget() {
	m.drawing.Drop()
	m.samples = nil
	m.gallery.Reload(0, -1)
}

func (m *suggester) settings(task edit.Task) (s generate.Settings, err error) {
	s = generate.Defaults()
	s.Seed, s.Variation = view.FreshSeed(), m.strength.Value()
	if err := cmp.Or(ui.Read(m.least, &s.MinPushes), ui.Read(m.most, &s.MaxPushes), m.misfit()); err != nil {
		return s, err
	}
	return m.view.editor.Ask(task, s)
}

func (m *suggester) ask(task edit.Task) {
	v := m.view
	settings, err := m.settings(task)
	if v.shell.Fail(err) {
		return
	}
	v.shell.Remember(settingsKey, remembered{m.strength.Value(), m.least.Text, m.most.Text})
	m.forget()
	v.shell.Hush()
	v.shell.Focus(v.pad)
	name, open, asked, rejected := m.picker.Name(), v.shell.Device(), v.editor.Board(), 0
	m.drawing = v.shell.Run("Drawing suggestions", func(ctx context.Context, j *window.Job) error {
		return view.WithModel(ctx, name, open, generate.Open, func(g *generate.Generator) error {
			return edit.Suggest(ctx, g, settings, suggestions, func(s generate.Sample) {
				j.Progress(s.Index+1, suggestions, "")
				j.Post(func() {
					m.samples, rejected = append(m.samples, s), rejected+s.Unsolved+s.OutOfRange
					m.gallery.Grow(len(m.samples))
					if m.refresh(); len(m.samples) == 1 && task != edit.Vary && asked.Equal(v.editor.Board()) {
						m.gallery.Select(0)
					}
				})
			})
		})
	}, func(err error) {
		if m.refresh(); err == nil {
			v.shell.Say("%s, with %s rejected", ui.Plural(len(m.samples), "different suggestion", "different suggestions"), ui.Plural(rejected, "draw", "draws"))
		}
	})
}

func (m *suggester) adopt(i int) {
	if !m.view.editor.Adopt(m.samples[i].Level()) {
		m.view.shell.Fail(errors.New("that suggestion would change a cell that you have locked since"))
	}
	m.view.changed()
}
