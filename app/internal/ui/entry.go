package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// NewEntry returns a text field of some rows. Tab leaves it, as it does any other control.
func NewEntry(rows int) *Entry {
	e := &Entry{}
	e.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	if rows > 1 {
		e.MultiLine, e.Wrapping = true, fyne.TextWrapWord
	}
	e.ExtendBaseWidget(e)
	e.SetMinRowsVisible(rows)
	return e
}

// Entry is Fyne's entry without its claim on Tab.
type Entry struct{ widget.Entry }

// AcceptsTab implements fyne.Tabbable.
func (*Entry) AcceptsTab() bool { return false }
