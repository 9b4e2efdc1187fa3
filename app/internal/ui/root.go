package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Smallest is the room that a 1280×720 screen leaves under a title bar and the
// menus. Fyne grows a window to fit its content, so Root never asks for more.
var Smallest = fyne.NewSize(1260, 640)

// Root is a window's content with room for a tip on top. A pop-up would not
// do for tips: it takes the pointer and the keyboard.
type Root struct {
	Composite
	// OnKey, if set, gets the keys that the control with the keyboard has no use for.
	OnKey func(key fyne.KeyName)

	Content *fyne.Container
	note    *Note
	bubble  *fyne.Container
}

// NewRoot wraps a window's content.
func NewRoot(content *fyne.Container) *Root {
	r := &Root{Content: content, note: NewNote("")}
	r.bubble = container.NewStack(Frame(Tone(theme.ColorNameMenuBackground), border, 6), Pad(8, 6, r.note))
	r.bubble.Hide()
	r.Compose(r, Arranged(func() fyne.Size { return content.MinSize().Min(Smallest) }, content.Resize, content, r.bubble))
	return r
}

// Relayout makes room for a part of the content that was just shown, without
// drawing the rest again.
func (r *Root) Relayout() { r.Content.Layout.Layout(r.Content.Objects, r.Size()) }

// HideTip takes the tip away.
func (r *Root) HideTip() { Show(false, r.bubble) }

// rootOf is nil for an object that is in no window.
func rootOf(o fyne.CanvasObject) (r *Root) {
	if c := canvasOf(o); c != nil {
		r, _ = c.Content().(*Root)
	}
	return r
}

// passOn gives the window a key that a control has no use for.
func passOn(control fyne.CanvasObject, key fyne.KeyName) {
	if r := rootOf(control); r != nil && r.OnKey != nil {
		r.OnKey(key)
	}
}

// IsEnter reports whether a key is Enter, on the main keyboard or the keypad.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// tip shows text near an object; an empty text hides the tip.
func tip(near fyne.CanvasObject, text string) {
	driver := fyne.CurrentApp().Driver()
	r := rootOf(near)
	if r == nil {
		return
	}
	if text == "" || canvasOf(near).Overlays().Top() != nil {
		r.HideTip()
		return
	}
	r.note.Set(text, Plain)
	width := min(280, fyne.MeasureText(text, theme.CaptionTextSize(), fyne.TextStyle{}).Width+20)
	r.bubble.Resize(fyne.NewSize(width, 0)) // wraps the words, which sets the height
	size := fyne.NewSize(width, r.bubble.MinSize().Height)
	at := driver.AbsolutePositionForObject(near).Subtract(driver.AbsolutePositionForObject(r))
	y := at.Y + near.Size().Height + 4
	if y+size.Height > r.Size().Height {
		y = at.Y - size.Height - 4
	}
	Place(r.bubble, min(at.X, r.Size().Width-width-4), y, width, size.Height)
	Show(true, r.bubble)
}

// tipped gives content a tip.
func tipped(content fyne.CanvasObject, text func() string) (h fyne.CanvasObject) {
	over := false
	return Hover(content, func(at *fyne.Position) {
		if at == nil {
			tip(h, "")
		} else if !over {
			tip(h, text())
		}
		over = at != nil
	})
}
