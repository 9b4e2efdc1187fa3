package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
)

// A Choice is a button of a dialog. Its Do may be nil.
type Choice struct {
	Label string
	Do    func()
}

// Ask shows a dialog. The last choice is the usual one: it has the keyboard, and
// Enter in a field takes it too. Escape takes the first. Fyne's own dialogs answer
// to neither key.
func (s *Shell) Ask(title string, body fyne.CanvasObject, choices ...Choice) {
	var popUp *widget.PopUp
	var all []*ui.Button
	buttons := container.NewHBox(layout.NewSpacer())
	outer := s.root.OnKey
	for _, c := range choices {
		b := ui.NewButton(c.Label, nil, func() {
			popUp.Hide()
			s.root.OnKey = outer
			ui.Call(c.Do)
		})
		all = append(all, b)
		buttons.Add(b)
	}
	usual := all[len(all)-1]
	usual.SetPrimary(true)
	s.root.OnKey = func(key fyne.KeyName) {
		if key == fyne.KeyEscape {
			all[0].OnTapped()
		} else if ui.IsEnter(key) {
			usual.OnTapped()
		}
	}
	popUp = widget.NewModalPopUp(ui.Pad(14, 12, ui.Rows([]float32{0, 1, 0}, ui.Title(title), body, buttons)), s.Window.Canvas())
	s.root.HideTip()
	popUp.Show()
	popUp.Resize(popUp.MinSize()) // wrapped text knows its height only now
	s.Focus(usual)
}

// Confirm asks whether to do something, and shows the error if that then fails.
func (s *Shell) Confirm(title string, body fyne.CanvasObject, verb string, do func() error) {
	s.Ask(title, body, Choice{Label: "Cancel"}, Choice{verb, func() { s.Fail(do()) }})
}

// inDialog reports whether a dialog or an open list has the input.
func (s *Shell) inDialog() bool { return s.Window.Canvas().Overlays().Top() != nil }

// Paragraph is the body of a dialog that holds only words.
func Paragraph(text string) fyne.CanvasObject {
	label := widget.NewLabel(text)
	label.Wrapping = fyne.TextWrapWord
	return ui.Wide(440, ui.Pad(-6, 0, label))
}
