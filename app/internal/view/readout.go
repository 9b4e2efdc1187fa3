package view

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/charts"
)

// Readout lies over a chart, and shows the values under the pointer.
type Readout struct {
	widget.BaseWidget
	probe      charts.Probe
	pointer    *fyne.Position // nil while it is elsewhere
	rule       fyne.CanvasObject
	box, lines *fyne.Container
}

func newReadout() *Readout {
	r := &Readout{rule: ui.Fill(ui.Muted, 0), lines: container.New(layout.NewCustomPaddedVBoxLayout(0))}
	r.box = container.NewStack(ui.Frame(ui.Surface, ui.Line, 6), ui.Pad(6, 4, r.lines))
	ui.Show(false, r.rule, r.box)
	r.ExtendBaseWidget(r)
	return r
}

func (r *Readout) show() {
	var values []string
	if r.pointer != nil {
		values = r.probe.At(float64(r.pointer.X))
	}
	ui.Show(len(values) > 0, r.rule, r.box)
	if len(values) == 0 {
		return
	}
	for len(r.lines.Objects) < len(values) {
		line := ui.Caption("")
		line.Tone = ui.Plain
		line.Whole = true
		r.lines.Objects = append(r.lines.Objects, line)
	}
	r.lines.Objects = r.lines.Objects[:len(values)]
	for i, value := range values {
		r.lines.Objects[i].(*ui.Text).SetText(value)
	}
	const gap = 12
	room := r.Size()
	size := r.box.MinSize()
	at := *r.pointer
	r.rule.Move(fyne.NewPos(at.X, 0))
	r.rule.Resize(fyne.NewSize(1, room.Height))
	left := at.X + gap
	if left+size.Width > room.Width {
		left = max(0, at.X-gap-size.Width)
	}
	r.box.Move(fyne.NewPos(left, max(0, min(at.Y+gap, room.Height-size.Height))))
	r.box.Resize(size.Min(room))
	r.box.Refresh()
}

// MouseIn implements desktop.Hoverable.
func (r *Readout) MouseIn(e *desktop.MouseEvent) { r.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (r *Readout) MouseMoved(e *desktop.MouseEvent) {
	r.pointer = new(e.Position)
	r.show()
}

// MouseOut implements desktop.Hoverable.
func (r *Readout) MouseOut() {
	r.pointer = nil
	r.show()
}

// MinSize is nothing, so that a reading never moves the layout.
func (*Readout) MinSize() fyne.Size { return fyne.Size{} }

// CreateRenderer implements fyne.Widget.
func (r *Readout) CreateRenderer() fyne.WidgetRenderer {
	return ui.Compose(r, container.NewWithoutLayout(r.rule, r.box))
}
