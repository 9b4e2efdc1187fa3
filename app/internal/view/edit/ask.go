package edit

import (
	"cmp"
	"context"
	"slices"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/generate/request"
)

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
	machine := request.Machine{Device: v.shell.Device()}
	m.drawing = v.shell.Run(cmp.Or(taskLabels[task], "Drawing suggestions"), func(ctx context.Context, j *window.Job) error {
		g, err := r.Open(ctx, machine)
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
