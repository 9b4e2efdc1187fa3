package ui

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Slider is a slider with its value written beside it.
type Slider struct {
	Composite
	// OnChanged, if set, gets each new value.
	OnChanged func(float64)
	bar       *widget.Slider
	figure    *Text
	format    string
}

// NewSlider returns a slider whose value is written with a fmt verb, such as %.2f.
func NewSlider(value, low, high, step float64, format string) *Slider {
	s := &Slider{bar: widget.NewSlider(low, high), figure: NewText("", Trailing), format: format}
	s.bar.Step = step
	s.bar.OnChanged = func(v float64) {
		s.Set(v)
		if s.OnChanged != nil {
			s.OnChanged(s.Value())
		}
	}
	s.Set(value)
	s.Compose(s, container.NewBorder(nil, nil, nil, Wide(34, s.figure), Pad(-6, 0, s.bar)))
	return s
}

// Value is the slider's value, free of the error that adding up steps leaves.
func (s *Slider) Value() float64 {
	v, _ := strconv.ParseFloat(strconv.FormatFloat(s.bar.Value, 'g', 12, 64), 64)
	return v
}

// SetValue moves the slider.
func (s *Slider) SetValue(v float64) { s.bar.SetValue(v) }

// Set is SetValue without OnChanged.
func (s *Slider) Set(v float64) {
	s.bar.Value = max(s.bar.Min, min(v, s.bar.Max))
	s.bar.Refresh()
	s.figure.SetText(fmt.Sprintf(s.format, s.bar.Value))
}
