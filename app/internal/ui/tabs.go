package ui

import (
	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// Tabs is a row of a few choices, one of them chosen.
type Tabs struct {
	Composite
	chosen  int
	row     *fyne.Container
	marks   [][]fyne.CanvasObject
	panes   []fyne.CanvasObject
	changed func(int)
}

// NewTabs returns tabs with the first chosen. Changed may be nil.
func NewTabs(changed func(index int), names ...string) *Tabs {
	t := &Tabs{changed: changed, row: container.NewGridWithRows(1)}
	for i, name := range names {
		back := Fill(selected, 6)
		edge := &fynecanvas.Rectangle{StrokeColor: Accent, StrokeWidth: 1, CornerRadius: 6} // over the button, where hovering cannot hide it
		t.marks = append(t.marks, []fyne.CanvasObject{back, edge})
		t.row.Add(container.NewStack(back, Quiet(name, nil, func() { t.Choose(i) }), edge))
	}
	t.mark()
	t.Compose(t, container.NewStack(Fill(Tone(theme.ColorNameInputBackground), 6), t.row))
	return t
}

// Wrap sets so many tabs in a row, and returns them.
func (t *Tabs) Wrap(across int) *Tabs {
	t.row.Layout = layout.NewGridLayoutWithColumns(across)
	return t
}

// Panes holds an object for each tab, of which the chosen one shows.
func (t *Tabs) Panes(panes ...fyne.CanvasObject) *fyne.Container {
	t.panes = panes
	t.mark()
	return container.NewStack(panes...)
}

// Chosen is the index of the chosen tab.
func (t *Tabs) Chosen() int { return t.chosen }

// Choose chooses a tab, as a click on it does.
func (t *Tabs) Choose(index int) {
	t.chosen = index
	t.mark()
	if t.changed != nil {
		t.changed(index)
	}
}

func (t *Tabs) mark() {
	for i, marks := range t.marks {
		Show(i == t.chosen, marks...)
	}
	for i, pane := range t.panes {
		Show(i == t.chosen, pane)
	}
}
