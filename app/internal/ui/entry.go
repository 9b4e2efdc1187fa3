package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Entry is Fyne's entry without its claim on Tab, Escape and an Enter that it does not need.
type Entry struct {
	widget.Entry
	self fyne.Widget // the entry, or what embeds it
}

// NewEntry returns a text field of some rows.
func NewEntry(rows int) *Entry {
	e := &Entry{}
	e.init(e, rows)
	return e
}

func (e *Entry) init(self fyne.Widget, rows int) {
	e.self = self
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	if rows > 1 {
		e.MultiLine = true
		e.Wrapping = fyne.TextWrapWord
	}
	e.ExtendBaseWidget(self)
	e.SetMinRowsVisible(rows)
}

// Submits makes Enter call submit, unless that is nil.
func (e *Entry) Submits(submit func()) *Entry {
	if submit != nil {
		e.OnSubmitted = func(string) { submit() }
	}
	return e
}

// Set is SetText without OnChanged, which then hears only from the user.
func (e *Entry) Set(text string) {
	if changed := e.OnChanged; text != e.Text {
		e.OnChanged = nil
		e.SetText(text)
		e.OnChanged = changed
	}
}

// AcceptsTab implements fyne.Tabbable.
func (*Entry) AcceptsTab() bool { return false }

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	idleEnter := IsEnter(key.Name) && !e.MultiLine && e.OnSubmitted == nil
	if idleEnter || key.Name == fyne.KeyEscape {
		passOn(e.self, key.Name)
	} else {
		e.Entry.TypedKey(key)
	}
}
