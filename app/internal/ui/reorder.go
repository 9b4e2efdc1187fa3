package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// Reorderable lets the cards of a gallery be dragged. A drag selects its card, and
// moved gets the index of the one whose place that is to take.
func Reorderable(g *Gallery, moved func(to int)) *fyne.Container {
	d := &dragLayer{gallery: g, moved: moved, bar: Fill(primary, 2)}
	d.bar.Hide()
	d.Compose(d, container.NewWithoutLayout(d.bar))
	// The scroll bar keeps its own drags.
	return container.NewStack(g, container.New(layout.NewCustomPaddedLayout(0, 0, 0, 2*cardGap), d))
}

// dragLayer lies over a gallery. It takes only drags, so taps and the wheel go through.
type dragLayer struct {
	Composite
	gallery  *Gallery
	moved    func(to int)
	bar      fyne.CanvasObject
	started  bool
	from, to int
}

func (d *dragLayer) indexAt(p fyne.Position) int {
	cols, cell := d.gallery.grid()
	col := max(0, min(int(p.X/cell.Width), cols-1))
	return int(max(0, p.Y+d.gallery.scroll.Offset.Y)/cell.Height)*cols + col
}

// Dragged implements fyne.Draggable.
func (d *dragLayer) Dragged(e *fyne.DragEvent) {
	g := d.gallery
	if !d.started {
		d.started = true
		d.from = d.indexAt(e.Position.Subtract(e.Dragged))
		if d.from < g.length {
			g.focus()
			if !g.chosen(d.from) {
				g.Select(d.from)
			}
		}
	}
	if d.from >= g.length {
		return
	}
	d.to = min(d.indexAt(e.Position), g.length-1)
	if e.Position.Y < 0 || e.Position.Y > d.Size().Height {
		g.ScrollTo(d.to)
	}
	cols, cell := g.grid()
	col := d.to % cols
	if d.to > d.from {
		col++
	}
	top := float32(d.to/cols)*cell.Height - g.scroll.Offset.Y
	bottom := min(top+cell.Height-cardGap, d.Size().Height)
	Place(d.bar, float32(col)*cell.Width-cardGap/2-2, max(top, 0), 4, bottom-max(top, 0))
	Show(d.to != d.from, d.bar)
	d.bar.Refresh()
}

// DragEnd implements fyne.Draggable.
func (d *dragLayer) DragEnd() {
	moved := d.started && d.from != d.to && max(d.from, d.to) < d.gallery.length
	d.started = false
	d.bar.Hide()
	if moved {
		d.moved(d.to)
	}
}
