package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Composite is the base of a widget that is made of other objects. They outlive
// its renderer, which Fyne drops once the widget has been hidden for a minute.
type Composite struct {
	widget.BaseWidget
	body fyne.CanvasObject
}

// Compose makes self, which embeds c, show a body.
func (c *Composite) Compose(self fyne.Widget, body fyne.CanvasObject) {
	c.body = body
	c.ExtendBaseWidget(self)
}

func (c *Composite) inside() fyne.CanvasObject { return c.body }

// CreateRenderer implements fyne.Widget.
func (c *Composite) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.body) }

// Clickable is a Composite that shows a hand, and takes clicks, while OnTapped is set.
type Clickable struct {
	Composite
	OnTapped func(at fyne.Position)
}

// Tapped implements fyne.Tappable.
func (c *Clickable) Tapped(e *fyne.PointEvent) {
	if c.OnTapped != nil {
		c.OnTapped(e.Position)
	}
}

// Cursor implements desktop.Cursorable.
func (c *Clickable) Cursor() desktop.Cursor {
	if c.OnTapped == nil {
		return desktop.DefaultCursor
	}
	return desktop.PointerCursor
}

// Hover tells moved where the pointer is over content, and gives it nil when that leaves.
func Hover(content fyne.CanvasObject, moved func(at *fyne.Position)) fyne.CanvasObject {
	h := &hover{moved: moved}
	h.Compose(h, content)
	return h
}

type hover struct {
	Composite
	moved func(*fyne.Position)
}

func (h *hover) MouseIn(e *desktop.MouseEvent)    { h.moved(new(e.Position)) }
func (h *hover) MouseMoved(e *desktop.MouseEvent) { h.moved(new(e.Position)) }
func (h *hover) MouseOut()                        { h.moved(nil) }

// Enable turns controls on or off.
func Enable(on bool, controls ...fyne.Disableable) {
	for _, c := range controls {
		if on && c.Disabled() {
			c.Enable()
		} else if !on && !c.Disabled() {
			c.Disable()
		}
	}
}

// Show shows or hides objects.
func Show(on bool, objects ...fyne.CanvasObject) {
	for _, o := range objects {
		if on && !o.Visible() {
			o.Show()
			o.Refresh()
			// Fyne knows no window for what it has never painted, and so would repaint none.
			for _, w := range fyne.CurrentApp().Driver().AllWindows() {
				w.Canvas().Refresh(o)
			}
		} else if !on && o.Visible() {
			o.Hide()
		}
	}
}

// canvasOf is nil for an object that is in no window.
func canvasOf(o fyne.CanvasObject) fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(o) }
