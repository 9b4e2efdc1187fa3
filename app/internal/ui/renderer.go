package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Fyne drops the renderer of a widget that has been out of sight for a minute,
// and does not lay out the next one, since the widget's size has not changed.
// So every renderer here starts at its widget's size, through Compose or begin.

// Compose is the renderer of a widget that is made of other objects.
func Compose(w fyne.Widget, content fyne.CanvasObject) fyne.WidgetRenderer {
	content.Resize(w.Size())
	return widget.NewSimpleRenderer(content)
}

// renderer spares each small widget a type of its own.
type renderer struct {
	objects []fyne.CanvasObject
	minSize func() fyne.Size
	layout  func(fyne.Size)
	refresh func()
}

func (r *renderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *renderer) MinSize() fyne.Size           { return r.minSize() }
func (r *renderer) Layout(size fyne.Size)        { r.layout(size) }
func (r *renderer) Refresh()                     { r.refresh() }
func (r *renderer) Destroy()                     {}

func (r *renderer) refreshObjects() {
	for _, o := range r.objects {
		o.Refresh()
	}
}

// begin returns r laid out for its widget, and with the theme applied.
func (r *renderer) begin(w fyne.Widget) *renderer {
	r.layout(w.Size())
	r.refresh()
	return r
}

func place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}

func focus(o interface {
	fyne.CanvasObject
	fyne.Focusable
},
) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(o); c != nil {
		c.Focus(o)
	}
}
