package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
)

// Gap is the space between two cards, and around them.
const Gap = 10

// Pad leaves space at the sides of content, and above and below it.
func Pad(sides, ends float32, content fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(ends, ends, sides, sides), content)
}

// Arranged holds objects that layout places, and asks for the size that least gives.
func Arranged(least func() fyne.Size, layout func(fyne.Size), objects ...fyne.CanvasObject) *fyne.Container {
	return &fyne.Container{Layout: arrangement{least, layout}, Objects: objects}
}

type arrangement struct {
	least  func() fyne.Size
	layout func(fyne.Size)
}

func (a arrangement) MinSize([]fyne.CanvasObject) fyne.Size        { return a.least() }
func (a arrangement) Layout(_ []fyne.CanvasObject, size fyne.Size) { a.layout(size) }

// AtLeast is for Arranged.
func AtLeast(width, height float32) func() fyne.Size {
	return func() fyne.Size { return fyne.NewSize(width, height) }
}

// Place moves and resizes an object.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
}

// Wide gives content a fixed width, whatever it asks for.
func Wide(width float32, content fyne.CanvasObject) *fyne.Container {
	return Arranged(func() fyne.Size { return fyne.NewSize(width, content.MinSize().Height) }, content.Resize, content)
}

// Tall gives content a fixed height, whatever it asks for.
func Tall(height float32, content fyne.CanvasObject) *fyne.Container {
	return Arranged(func() fyne.Size { return fyne.NewSize(content.MinSize().Width, height) }, content.Resize, content)
}

// Columns sets objects side by side, a Gap apart, sharing the width by weight.
// One of weight 0 gets the width it asks for.
func Columns(weights []float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(shares{weights, Gap, false}, objects...)
}

// Rows is Columns from top to bottom.
func Rows(weights []float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(shares{weights, Gap, true}, objects...)
}

// Tight is Rows or Columns with no gap.
func Tight(c *fyne.Container) *fyne.Container {
	s := c.Layout.(shares)
	s.gap = 0
	c.Layout = s
	return c
}

type shares struct {
	weights []float32
	gap     float32
	down    bool
}

// along swaps a pair when the layout runs downward.
func (s shares) along(a, b float32) (float32, float32) {
	if s.down {
		return b, a
	}
	return a, b
}

func (s shares) MinSize(objects []fyne.CanvasObject) fyne.Size {
	length := -s.gap
	breadth := float32(0)
	for _, o := range objects {
		if o.Visible() {
			l, b := s.along(o.MinSize().Components())
			length += l + s.gap
			breadth = max(breadth, b)
		}
	}
	return fyne.NewSize(s.along(max(length, 0), breadth))
}

func (s shares) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	spare, breadth := s.along(size.Components())
	spare += s.gap
	lengths := make([]float32, len(objects))
	free := map[int]bool{}
	total := float32(0)
	for i, o := range objects {
		if o.Visible() {
			lengths[i], _ = s.along(o.MinSize().Components())
			free[i] = true
			total += s.weights[i]
			spare -= s.gap
		}
	}
	// Whatever would get less than it needs keeps what it needs, and the rest share again.
	for again := true; again; {
		again = false
		for i := range objects {
			if free[i] && (s.weights[i] == 0 || spare*s.weights[i] < lengths[i]*total) {
				free[i] = false
				total -= s.weights[i]
				spare -= lengths[i]
				again = true
			}
		}
	}
	var at float32
	for i, o := range objects {
		if free[i] {
			lengths[i] = float32(int(spare * s.weights[i] / total))
		}
		if o.Visible() {
			o.Move(fyne.NewPos(s.along(at, 0)))
			o.Resize(fyne.NewSize(s.along(lengths[i], breadth)))
			at += lengths[i] + s.gap
		}
	}
}
