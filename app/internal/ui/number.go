package ui

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Number is an entry for a number within limits. With a PlaceHolder it may be
// left empty, and is then 0.
type Number struct {
	Entry
	name      string
	low, high float64
	entering  bool // the click in progress brought the keyboard
}

// NewNumber returns an entry that holds text. Errors name it by its Field.
func NewNumber(text string, low, high float64) *Number {
	n := &Number{low: low, high: high}
	n.Text = text
	n.init(n, 1)
	return n
}

// Optional lets the entry be empty, and says what that means.
func (n *Number) Optional(meaning string) *Number {
	n.PlaceHolder = meaning
	n.SetNumber(n.Text)
	return n
}

// SetNumber is Set, but leaves an optional field empty for 0.
func (n *Number) SetNumber(text string) {
	if text == "0" && n.PlaceHolder != "" {
		text = ""
	}
	n.Set(text)
}

// Submits makes Enter call submit.
func (n *Number) Submits(submit func()) *Number {
	n.Entry.Submits(submit)
	return n
}

// Named names the entry in errors, where no Field does.
func (n *Number) Named(name string) *Number {
	n.name = name
	return n
}

// FocusGained selects the number, so that typing replaces it.
func (n *Number) FocusGained() {
	n.Entry.FocusGained()
	n.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// MouseDown implements desktop.Mouseable. It drops the selection, for MouseUp to make again.
func (n *Number) MouseDown(e *desktop.MouseEvent) {
	c := canvasOf(n)
	n.entering = c != nil && c.Focused() != n
	n.Entry.MouseDown(e)
}

// MouseUp selects the number after a first click. A second places the caret.
func (n *Number) MouseUp(e *desktop.MouseEvent) {
	n.Entry.MouseUp(e)
	if n.entering && n.SelectedText() == "" {
		n.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
	n.entering = false
}

var grouped = regexp.MustCompile(`^[1-9]\d{0,2}([, _]\d{3})+$`)

// digits is the text without the marks that group thousands, and with a
// decimal comma as a point.
func (n *Number) digits() string {
	text := strings.TrimSpace(n.Text)
	if grouped.MatchString(text) {
		return strings.NewReplacer(",", "", " ", "", "_", "").Replace(text)
	}
	return strings.Replace(text, ",", ".", 1)
}

// Blank reports whether an optional number was left out.
func (n *Number) Blank() bool { return n.PlaceHolder != "" && n.digits() == "" }

// Read stores the number in to, or says what is allowed.
func Read[T int | uint64 | float64](n *Number, to *T) (err error) {
	var allowed string
	switch text := n.digits(); to := any(to).(type) {
	case *int:
		*to, err = strconv.Atoi(text)
		allowed = fmt.Sprintf("a whole number from %s to %s", Count(int(n.low)), Count(int(n.high)))
	case *uint64:
		*to, err = strconv.ParseUint(text, 10, 64)
		allowed = "a whole number, 0 or more"
	case *float64:
		*to, err = strconv.ParseFloat(text, 64)
		allowed = fmt.Sprintf("a number from %g to %g", n.low, n.high)
	}
	within := err == nil && float64(*to) >= n.low && float64(*to) <= n.high
	if within || n.Blank() {
		return nil
	}
	*to = 0
	return fmt.Errorf("%s must be %s", cmp.Or(n.name, "this"), allowed)
}
