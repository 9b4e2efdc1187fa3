package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Icons for arranging a board.
var (
	TurnRightIcon  = icon("turn-right", "M13 1L18 5L13 9V6H12A7 7 0 1 0 19 13H21A9 9 0 1 1 12 4H13Z")
	TurnLeftIcon   = icon("turn-left", "M11 1L6 5L11 9V6H12A7 7 0 1 1 5 13H3A9 9 0 1 0 12 4H11Z")
	FlipAcrossIcon = icon("flip-across", "M11 2H13V22H11ZM9 6V18H2ZM15 6L22 18H15Z")
	FlipDownIcon   = icon("flip-down", "M2 11H22V13H2ZM6 9H18V2ZM6 15L18 22V15Z")
	LockIcon       = icon("lock", "M5 10H7V7A5 5 0 0 1 17 7V10H19V21H5V10H9H15V7A3 3 0 0 0 9 7V10Z")
	TrimIcon       = icon("trim", "M6 2H8V16H22V18H6ZM2 6H5V8H2ZM9 6H18V15H16V8H9ZM16 19H18V22H16Z")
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
