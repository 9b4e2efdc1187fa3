package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Scroll is a vertical scroller that brings a field into sight when Tab reaches it.
func Scroll(content fyne.CanvasObject) fyne.CanvasObject {
	scroll := container.NewVScroll(content)
	scroll.OnScrolled = func(fyne.Position) { tip(scroll, "") } // its label has moved away
	w := &wheel{scroll: scroll}
	w.ExtendBaseWidget(w)
	return container.NewStack(container.New(&follower{scroll: scroll}, scroll), w)
}

// wheel lies over a scroller and takes only the wheel, which an entry under the
// pointer would otherwise swallow.
type wheel struct {
	widget.BaseWidget
	scroll *container.Scroll
}

func (w *wheel) Scrolled(e *fyne.ScrollEvent) { w.scroll.Scrolled(e) }

func (w *wheel) CreateRenderer() fyne.WidgetRenderer {
	return Compose(w, container.NewWithoutLayout())
}

// Fyne announces no change of focus, but it asks for every minimum size before
// it paints one. So that is where follower looks.
type follower struct {
	scroll *container.Scroll
	last   fyne.Focusable
}

func (f *follower) Layout(_ []fyne.CanvasObject, size fyne.Size) { f.scroll.Resize(size) }

func (f *follower) MinSize([]fyne.CanvasObject) fyne.Size {
	if c := fyne.CurrentApp().Driver().CanvasForObject(f.scroll); c != nil && c.Focused() != f.last {
		f.last = c.Focused()
		if o, ok := f.last.(fyne.CanvasObject); ok {
			f.reveal(o)
		}
	}
	return f.scroll.MinSize()
}

func (f *follower) reveal(o fyne.CanvasObject) {
	if top, inside := depthOf(o, f.scroll.Content); inside {
		y := max(f.scroll.Offset.Y, top+o.Size().Height+Gap-f.scroll.Size().Height)
		f.scroll.ScrollToOffset(fyne.NewPos(0, max(0, min(y, top-3*Gap))))
	}
}

// depthOf is how far below the top of parent an object lies, if it is inside.
func depthOf(o, parent fyne.CanvasObject) (y float32, inside bool) {
	var children []fyne.CanvasObject
	switch p := parent.(type) {
	case *fyne.Container:
		children = p.Objects
	case *Field:
		children = []fyne.CanvasObject{p.body}
	case *Slider:
		children = []fyne.CanvasObject{p.bar}
	}
	for _, child := range children {
		if y, inside := depthOf(o, child); inside {
			return child.Position().Y + y, true
		}
	}
	return 0, o == parent
}
