package ui

import (
	"fyne.io/fyne/v2"
)

// Meter is a thin bar that shows a share.
type Meter struct {
	Composite
	share float32
}

// NewMeter returns an empty meter.
func NewMeter() *Meter {
	const thick = 6
	m := &Meter{}
	track := Fill(border, thick/2)
	bar := Fill(primary, thick/2)
	m.Compose(m, Arranged(AtLeast(40, thick), func(size fyne.Size) {
		Place(track, 0, (size.Height-thick)/2, size.Width, thick)
		Place(bar, 0, (size.Height-thick)/2, size.Width*m.share, thick)
	}, track, bar))
	return m
}

// Set sets the share, from 0 to 1.
func (m *Meter) Set(share float64) {
	m.share = 0
	if share > 0 { // also keeps NaN out
		m.share = float32(min(share, 1))
	}
	m.Refresh()
}
