package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// RailItem is an icon over a name, in the strip that chooses the view. The
// keyboard reaches views through the menu, so Tab passes it by.
type RailItem struct {
	Composite
	tapped          func()
	chosen, hovered bool
}

// NewRailItem returns an item that is not chosen.
func NewRailItem(name string, picture fyne.Resource, tapped func()) *RailItem {
	r := &RailItem{tapped: tapped}
	back := Fill(selected, 8)
	icon := widget.NewIcon(nil)
	caption := Caption(name, Centred)
	body := Arranged(AtLeast(62, 52), func(size fyne.Size) {
		caption.Tone = Muted
		back.FillColor = Tone(theme.ColorNameHover)
		if r.chosen {
			caption.Tone = Accent
			back.FillColor = selected
		}
		icon.Resource = theme.NewColoredResource(picture, fyne.ThemeColorName(caption.Tone))
		Show(r.chosen || r.hovered, back)
		back.Resize(size)
		Place(icon, (size.Width-22)/2, 7, 22, 22)
		Place(caption, 0, 30, size.Width, 16)
	}, back, icon, caption)
	r.Compose(r, Hover(body, func(at *fyne.Position) {
		if r.hovered != (at != nil) {
			r.hovered = at != nil
			r.Refresh()
		}
	}))
	return r
}

// SetChosen marks the item as the present view, or not.
func (r *RailItem) SetChosen(chosen bool) {
	r.chosen = chosen
	r.Refresh()
}

// Tapped implements fyne.Tappable.
func (r *RailItem) Tapped(*fyne.PointEvent) { r.tapped() }
