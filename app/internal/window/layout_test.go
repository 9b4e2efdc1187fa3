package window

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"unmask/app/internal/ui"
	"unmask/canvas/tiles"
)

// walk visits what is in sight inside o, with its place in o's parent.
func walk(o fyne.CanvasObject, at fyne.Position, visit func(fyne.CanvasObject, fyne.Position)) {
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
		walk(child, at, visit)
	}
}

// layoutOf has a line for the place and size of each control, text and picture.
func layoutOf(o fyne.CanvasObject) (lines []string) {
	walk(o, fyne.Position{}, func(o fyne.CanvasObject, at fyne.Position) {
		switch o.(type) {
		case *ui.Text, *ui.Note, *ui.Fill, *tiles.View, *chartPanel, fyne.Focusable:
			lines = append(lines, fmt.Sprintf("%T at %.0f, of %.0f", o, at, o.Size()))
		}
	})
	slices.Sort(lines) // lists and galleries reuse their items in any order
	return lines
}

func firstDifference(before, after []string) string {
	missing := func(from, in []string) []string {
		return slices.DeleteFunc(slices.Clone(from), func(line string) bool { return slices.Contains(in, line) })
	}
	if gone, come := missing(before, after), missing(after, before); len(gone)+len(come) > 0 {
		return fmt.Sprintf("%d objects have moved: there was %q, and is %q", max(len(gone), len(come)), gone[:min(len(gone), 3)], come[:min(len(come), 3)])
	}
	return ""
}

// noneCut fails if a line of text in sight ends in an ellipsis, on the smallest screen.
func (h *harness) noneCut(where string) {
	h.t.Helper()
	h.Window.Resize(ui.Smallest)
	h.root.Refresh()
	h.stage.Refresh()
	for _, o := range visible[interface{ Cut() bool }](h) {
		if o.Cut() {
			h.t.Errorf("%s cuts %q short", where, reflect.ValueOf(o).Elem().FieldByName("Text"))
		}
	}
}

func TestNoViewCutsItsOwnWordsShort(t *testing.T) {
	h := newHarness(t)
	h.openPack(threeLevels)
	h.set("Title", "The long way round")
	generated(h, "2")
	for i := range h.views {
		e := &h.views[i]
		h.menu(e.name)
		viewOf[*compareView](h.shell).job.drop()
		h.settle()
		if slices.ContainsFunc(visible[*ui.Button](h), func(b *ui.Button) bool { return b.Text == "Advanced" }) {
			h.tap("Advanced")
		}
		h.noneCut(e.name)
	}
}
