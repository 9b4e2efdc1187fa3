package ui

import (
	"time"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Clock calls tick on the UI thread at an interval, until stop is called.
type Clock func(interval time.Duration, tick func()) (stop func())

// Scrubber plays and seeks through the positions from 0 to a last one.
type Scrubber struct {
	Composite
	clock    Clock
	seek     func(position int)
	interval time.Duration
	stop     func() // set while playing
	last     int

	button *Button
	bar    *widget.Slider
	figure *Text
}

// NewScrubber returns an empty scrubber that calls seek with each new position.
func NewScrubber(clock Clock, seek func(position int)) *Scrubber {
	s := &Scrubber{clock: clock, seek: seek, bar: widget.NewSlider(0, 1), figure: Caption("", Trailing)}
	s.button = Tool("Play or pause", theme.MediaPlayIcon(), s.Toggle)
	s.bar.OnChanged = func(v float64) {
		s.Pause()
		s.Seek(int(v))
	}
	s.Compose(s, container.NewBorder(nil, nil, s.button, Wide(56, s.figure), s.bar))
	s.Load(0, 0, time.Second)
	return s
}

// Load pauses and sets the last position, the present one, and the time that
// playing takes for each. It does not call seek.
func (s *Scrubber) Load(last, position int, interval time.Duration) {
	s.Pause()
	s.last = last
	s.interval = interval
	s.bar.Max = float64(max(last, 1))
	Enable(last > 0, s.button, s.bar)
	s.moveTo(position)
}

// At is the present position.
func (s *Scrubber) At() int { return int(s.bar.Value) }

// Seek goes to a position.
func (s *Scrubber) Seek(position int) {
	s.moveTo(position)
	s.seek(s.At())
}

func (s *Scrubber) moveTo(position int) {
	s.bar.Value = float64(max(0, min(position, s.last)))
	s.bar.Refresh()
	s.figure.SetText(Count(s.At()) + " / " + Count(s.last))
}

// Playing reports whether the position is advancing.
func (s *Scrubber) Playing() bool { return s.stop != nil }

// Play plays on to the end; from the end, it starts again.
func (s *Scrubber) Play() {
	if s.Playing() || s.last == 0 {
		return
	}
	if s.At() == s.last {
		s.Seek(0)
	}
	// Short intervals skip positions, since a screen cannot show them all.
	const frame = 33 * time.Millisecond
	stride := int(max(1, frame/max(s.interval, time.Millisecond)))
	s.button.SetIcon(theme.MediaPauseIcon())
	s.stop = s.clock(max(s.interval, frame), func() {
		s.Seek(s.At() + stride)
		if s.At() == s.last {
			s.Pause()
		}
	})
}

// Pause stops playing.
func (s *Scrubber) Pause() {
	if s.Playing() {
		s.stop()
		s.stop = nil
		s.button.SetIcon(theme.MediaPlayIcon())
	}
}

// Toggle plays or pauses.
func (s *Scrubber) Toggle() {
	if s.Playing() {
		s.Pause()
	} else {
		s.Play()
	}
}
