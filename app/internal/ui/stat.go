package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Stat is a large figure over its name.
type Stat struct {
	widget.BaseWidget
	Value, Name *Text
}

// NewStat returns a figure that shows a dash until its Value is set.
func NewStat(name string) *Stat {
	s := &Stat{Value: Title("–"), Name: Caption(name)}
	s.ExtendBaseWidget(s)
	return s
}

// Set shows a figure over its name.
func (s *Stat) Set(value, name string) {
	s.Value.SetText(value)
	s.Name.SetText(name)
}

// SetCount shows a count, over the name that agrees with it.
func (s *Stat) SetCount(n int, one, many string) { s.Set(Count(n), Noun(n, one, many)) }

// CreateRenderer implements fyne.Widget.
func (s *Stat) CreateRenderer() fyne.WidgetRenderer {
	return Compose(s, Tight(Rows([]float32{0, 0}, s.Value, s.Name)))
}
