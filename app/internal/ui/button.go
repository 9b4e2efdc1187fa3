package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Button is Fyne's button with a tip, and Enter presses it as Space does.
type Button struct {
	widget.Button
	Tip string
}

// NewButton returns an ordinary button. The icon may be nil.
func NewButton(text string, icon fyne.Resource, tapped func()) *Button {
	b := &Button{Button: widget.Button{Text: text, Icon: icon, OnTapped: tapped}}
	b.ExtendBaseWidget(b)
	return b
}

// Primary returns the one button of a view that does its main job.
func Primary(text string, icon fyne.Resource, tapped func()) *Button {
	b := NewButton(text, icon, tapped)
	b.Importance = widget.HighImportance
	return b
}

// Quiet returns a button with no background.
func Quiet(text string, icon fyne.Resource, tapped func()) *Button {
	b := NewButton(text, icon, tapped)
	b.Importance = widget.LowImportance
	return b
}

// Tool returns a quiet button that shows an icon, and its name as a tip.
func Tool(name string, icon fyne.Resource, tapped func()) *Button {
	return Quiet("", icon, tapped).WithTip(name)
}

// SetPrimary makes the button the primary one, or an ordinary one.
func (b *Button) SetPrimary(on bool) {
	importance := widget.MediumImportance
	if on {
		importance = widget.HighImportance
	}
	if importance != b.Importance {
		b.Importance = importance
		b.Refresh()
	}
}

// WithTip sets the tip and returns the button.
func (b *Button) WithTip(text string) *Button {
	b.Tip = text
	return b
}

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(e *fyne.PointEvent) {
	tip(b, "")
	b.Button.Tapped(e)
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace || IsEnter(e.Name) {
		b.Tapped(nil)
	} else {
		passOn(b, e.Name)
	}
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(e *desktop.MouseEvent) {
	b.Button.MouseIn(e)
	tip(b, b.Tip)
}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	b.Button.MouseOut()
	tip(b, "")
}

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() {
	b.Button.FocusGained()
	if b.Text == "" {
		tip(b, b.Tip)
	}
}

// FocusLost implements fyne.Focusable.
func (b *Button) FocusLost() {
	b.Button.FocusLost()
	tip(b, "")
}
