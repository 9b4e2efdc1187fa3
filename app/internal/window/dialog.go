package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
)

// A choice is a button of a dialog. Its do may be nil.
type choice struct {
	label string
	do    func()
}

// ask shows a dialog. The last choice is the usual one: it has the keyboard, and
// Enter in a field takes it too. Escape takes the first. Fyne's own dialogs answer
// to neither key.
func (s *shell) ask(title string, body fyne.CanvasObject, choices ...choice) {
	var popUp *widget.PopUp
	var all []*ui.Button
	buttons, outer := container.NewHBox(layout.NewSpacer()), s.root.OnKey
	for _, c := range choices {
		b := ui.NewButton(c.label, nil, func() {
			popUp.Hide()
			s.root.OnKey = outer
			call(c.do)
		})
		all = append(all, b)
		buttons.Add(b)
	}
	usual := all[len(all)-1]
	usual.Importance = widget.HighImportance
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
	s.focus(usual)
}

// inDialog reports whether a dialog or an open list has the input.
func (s *shell) inDialog() bool { return s.Window.Canvas().Overlays().Top() != nil }

// inform shows a dialog that only closes.
func (s *shell) inform(title string, body fyne.CanvasObject) {
	s.ask(title, body, choice{label: "Close"})
}

// paragraph is the body of a dialog that holds only words.
func paragraph(text string) fyne.CanvasObject {
	label := widget.NewLabel(text)
	label.Wrapping = fyne.TextWrapWord
	return ui.Wide(440, ui.Pad(-6, 0, label))
}

// askForSome shows a check box for each item, and gives then the ticked values.
func (s *shell) askForSome(title, verb string, items []labelled, ticked []string, then func(values []string)) {
	list := container.NewVBox()
	var checks []*widget.Check
	for _, item := range items {
		field, check := ui.Check(item.label, item.value, slices.Contains(ticked, item.value), nil)
		list.Add(field)
		checks = append(checks, check)
	}
	body := ui.Wide(400, ui.Tall(min(360, list.MinSize().Height+8), ui.Scroll(ui.Pad(6, 0, list))))
	s.ask(title, body, choice{label: "Cancel"}, choice{verb, func() {
		var values []string
		for i, check := range checks {
			if check.Checked {
				values = append(values, items[i].value)
			}
		}
		then(values)
	}})
}
