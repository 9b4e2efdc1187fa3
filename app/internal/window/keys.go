package window

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
)

// Focus gives a control the keyboard, unless it is hidden.
func (s *Shell) Focus(control fyne.Focusable) { s.Window.Canvas().Focus(control) }

// FocusText gives a field the keyboard, with its text selected.
func (s *Shell) FocusText(field *ui.Entry) {
	s.Focus(field)
	field.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// escape closes the error, unless the key is for a dialog.
func (s *Shell) escape() {
	if !s.inDialog() {
		s.status.alert.Hide()
	}
}

// strayKey takes a key that is typed while nothing has the keyboard, as after a
// click on a button. It goes to the view's board or gallery.
func (s *Shell) strayKey(e *fyne.KeyEvent) {
	c := s.Window.Canvas()
	if e.Name == fyne.KeyEscape || s.inDialog() {
		s.root.OnKey(e.Name)
		return
	}
	if s.current == nil || s.current.Focus == nil {
		return
	}
	if _, button := s.current.Focus.(*ui.Button); !button { // a stray Space must not start a run
		s.Focus(s.current.Focus)
		if c.Focused() != nil {
			c.Focused().TypedKey(e)
		}
	}
}
