package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/model/compute"
)

// devices is the one choice of device that all views share.
type devices struct{}

// devicePicker returns the sidebar's field for the device.
func (s *shell) devicePicker() fyne.CanvasObject {
	return container.NewVBox(ui.Row("Device", "Where the network runs.", ui.Select([]string{"Automatic"}, "Automatic", nil)))
}

// device returns what opens the chosen device. That can take seconds, so call
// the result in a job.
func (s *shell) device() func() (compute.Device, error) {
	return func() (compute.Device, error) { return compute.Open("auto", 0) }
}
