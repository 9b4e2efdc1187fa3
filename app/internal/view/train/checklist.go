package train

import (
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
)

// askForSome shows a check box for each item, and gives then the ticked values.
func askForSome(s *window.Shell, title, verb string, items []view.Item, ticked []string, then func(values []string)) {
	list := container.NewVBox()
	var checks []*widget.Check
	for _, item := range items {
		field, check := ui.Check(item.Label, item.Value, slices.Contains(ticked, item.Value), nil)
		list.Add(field)
		checks = append(checks, check)
	}
	body := ui.Wide(400, ui.Tall(min(360, list.MinSize().Height+8), ui.Scroll(ui.Pad(6, 0, list))))
	s.Ask(title, body, window.Choice{Label: "Cancel"}, window.Choice{Label: verb, Do: func() {
		var values []string
		for i, check := range checks {
			if check.Checked {
				values = append(values, items[i].Value)
			}
		}
		then(values)
	}})
}
