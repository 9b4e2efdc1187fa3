package ui

import "fyne.io/fyne/v2"

// Enable turns controls on or off.
func Enable(on bool, controls ...fyne.Disableable) {
	for _, c := range controls {
		if on && c.Disabled() {
			c.Enable()
		} else if !on && !c.Disabled() {
			c.Disable()
		}
	}
}

// Show shows or hides objects.
func Show(on bool, objects ...fyne.CanvasObject) {
	for _, o := range objects {
		if on && !o.Visible() {
			o.Show()
			o.Refresh() // a container does not repaint when shown
		} else if !on && o.Visible() {
			o.Hide()
		}
	}
}
