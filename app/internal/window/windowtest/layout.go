package windowtest

import (
	"fmt"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/canvas/tiles"
)

// Walk visits what is in sight inside o, with its place in o's parent.
func Walk(o fyne.CanvasObject, at fyne.Position, visit func(fyne.CanvasObject, fyne.Position)) {
	if !o.Visible() {
		return
	}
	at = at.Add(o.Position())
	visit(o, at)
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		Walk(child, at, visit)
	}
}

// LayoutOf has a line for the place and size of each control, text and picture.
func LayoutOf(o fyne.CanvasObject) (lines []string) {
	Walk(o, fyne.Position{}, func(o fyne.CanvasObject, at fyne.Position) {
		switch o.(type) {
		case *ui.Text, *ui.Note, *fynecanvas.Rectangle, *tiles.View, *view.Chart, fyne.Focusable:
			lines = append(lines, fmt.Sprintf("%T at %.0f, of %.0f", o, at, o.Size()))
		}
	})
	slices.Sort(lines) // lists and galleries reuse their items in any order
	return lines
}

func FirstDifference(before, after []string) string {
	missing := func(from, in []string) []string {
		return slices.DeleteFunc(slices.Clone(from), func(line string) bool { return slices.Contains(in, line) })
	}
	if gone, come := missing(before, after), missing(after, before); len(gone)+len(come) > 0 {
		return fmt.Sprintf("%d objects have moved: there was %q, and is %q", max(len(gone), len(come)), gone[:min(len(gone), 3)], come[:min(len(come), 3)])
	}
	return ""
}

// NoneCut fails if a line of text in sight ends in an ellipsis, on the smallest screen.
func (h *Harness) NoneCut(where string) {
	h.T.Helper()
	h.Window.Resize(ui.Smallest)
	content(h.Window).Refresh()
	for _, o := range Visible[interface{ Cut() bool }](h) {
		if o.Cut() {
			h.T.Errorf("%s cuts %q short", where, reflect.ValueOf(o).Elem().FieldByName("Text"))
		}
	}
}

// Needs is the least size in which all of a window's content fits.
func Needs(w fyne.Window) fyne.Size { return content(w).MinSize() }

func content(w fyne.Window) fyne.CanvasObject {
	return w.Content().(*ui.Root).Content
}
