package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Scroll is a vertical scroller that brings a field into sight when Tab reaches it.
func Scroll(content fyne.CanvasObject) fyne.CanvasObject {
	scroll := container.NewVScroll(content)
	scroll.OnScrolled = func(fyne.Position) { tip(scroll, "") } // its label has moved away
	w := &wheel{Scrollable: scroll}
	w.Compose(w, &fyne.Container{})
	// Fyne announces no change of focus, but it asks for every minimum size before it paints one.
	var focused fyne.Focusable
	least := func() fyne.Size {
		if c := canvasOf(scroll); c != nil && c.Focused() != focused {
			focused = c.Focused()
			if o, ok := focused.(fyne.CanvasObject); ok {
				reveal(o, scroll)
			}
		}
		return scroll.MinSize()
	}
	return container.NewStack(Arranged(least, scroll.Resize, scroll), w)
}

// wheel lies over a scroller and takes only the wheel, which an entry under the
// pointer would otherwise swallow.
type wheel struct {
	Composite
	fyne.Scrollable
}

func reveal(o fyne.CanvasObject, scroll *container.Scroll) {
	if top, inside := depthOf(o, scroll.Content); inside {
		y := max(scroll.Offset.Y, top+o.Size().Height+Gap-scroll.Size().Height)
		scroll.ScrollToOffset(fyne.NewPos(0, max(0, min(y, top-3*Gap))))
	}
}

// depthOf is how far below the top of parent an object lies, if it is inside.
func depthOf(o, parent fyne.CanvasObject) (y float32, inside bool) {
	var children []fyne.CanvasObject
	switch p := parent.(type) {
	case *fyne.Container:
		children = p.Objects
	case interface{ inside() fyne.CanvasObject }:
		children = []fyne.CanvasObject{p.inside()}
	}
	for _, child := range children {
		if y, inside := depthOf(o, child); inside {
			return child.Position().Y + y, true
		}
	}
	return 0, o == parent
}
