package window

import (
	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
)

// focus gives a control the keyboard, unless it is hidden.
func (s *shell) focus(control fyne.Focusable) { s.Window.Canvas().Focus(control) }

// spareKey takes a key that the control with the keyboard has no use for.
func (s *shell) spareKey(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		s.status.alert.Hide()
	}
}

// strayKey takes a key that is typed while nothing has the keyboard, as after a
// click on a button. It goes to the view's board or gallery.
func (s *shell) strayKey(e *fyne.KeyEvent) {
	c := s.Window.Canvas()
	if e.Name == fyne.KeyEscape || s.inDialog() {
		s.root.OnKey(e.Name)
		return
	}
	if s.current == nil || s.current.focus == nil {
		return
	}
	if _, button := s.current.focus.(*ui.Button); !button { // a stray Space must not start a run
		if s.focus(s.current.focus); c.Focused() != nil {
			c.Focused().TypedKey(e)
		}
	}
}
