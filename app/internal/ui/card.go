package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"

	"unmask/canvas"
	"unmask/canvas/tiles"
)

// Item is what one card of a Gallery shows.
type Item struct {
	Picture canvas.Picture
	Title   string // on a line of its own, in a gallery that is Titled
	Caption string // under the picture, on the left
	Badge   string // a word or two on the right
	Tone    Tone   // of the badge
	// Lead, if set, is the tone of a caption that matters most: the badge then shows only where both fit.
	Lead Tone
}

const captionHeight = 17

type card struct {
	Composite
	gallery               *Gallery
	index                 int // of the item that it shows, or -1
	leading               bool
	back                  *fynecanvas.Rectangle
	picture               *tiles.View
	title, caption, badge *Text
}

func newCard(g *Gallery) *card {
	c := &card{
		gallery: g, index: -1, back: Frame(Surface, Line, 8), picture: tiles.NewView(1),
		title: Caption("", Plain, Bold), caption: Caption(""), badge: Caption("", Whole),
	}
	c.Compose(c, Arranged(c.back.MinSize, c.layout, c.back, c.picture, c.title, c.caption, c.badge))
	return c
}

func (c *card) show(index int, item Item) {
	c.index = index
	c.picture.Set(item.Picture)
	c.title.SetText(item.Title)
	c.leading = item.Lead != ""
	c.caption.Set(item.Caption, cmp.Or(item.Lead, Plain))
	c.badge.Set(item.Badge, cmp.Or(item.Tone, Muted))
	c.layout(c.Size())
}

func (c *card) mark(chosen, focused bool) {
	fill, edge, width := Surface, Line, float32(1)
	if chosen {
		edge, width = primary, 2
	}
	if chosen && focused {
		fill = selected
	}
	if b := c.back; b.FillColor != fill || b.StrokeColor != edge {
		b.FillColor, b.StrokeColor, b.StrokeWidth = fill, edge, width
		b.Refresh()
	}
}

func (c *card) layout(size fyne.Size) {
	const margin = 5
	inner := size.Width - 2*margin
	top := size.Height - captionHeight - 4
	badge := min(c.badge.MinSize().Width, inner*0.7)
	crowded := c.leading && c.caption.measure(c.caption.Text).Width > inner-badge-4
	Show(!crowded, c.badge)
	if crowded {
		badge = 0
	}
	c.back.Resize(size)
	Place(c.picture, margin, margin, inner, inner)
	Place(c.title, margin+1, top-captionHeight, inner-2, captionHeight)
	Place(c.caption, margin+1, top, inner-badge-4, captionHeight)
	Place(c.badge, margin+inner-badge-1, top, badge, captionHeight)
}

func (c *card) Tapped(*fyne.PointEvent) { c.gallery.tapped(c.index) }
