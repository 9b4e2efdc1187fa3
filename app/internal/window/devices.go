package window

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model/nn/device"
)

const autoDevice = "auto"

// devices holds the pickers, in several views, of the one device they share.
type devices struct {
	found []device.Info
	lists []*widget.Select
	notes []*ui.Note
}

// DevicePicker returns the sidebar's field for the device, and under it which
// one is in use and why.
func (s *Shell) DevicePicker() fyne.CanvasObject {
	d := &s.devices
	list := ui.Select(nil, "", nil)
	note := ui.NewNote("")
	list.OnChanged = func(string) { s.chooseDevice(d.found[list.SelectedIndex()].ID) }
	note.Hide()
	d.lists = append(d.lists, list)
	d.notes = append(d.notes, note)
	return container.NewVBox(ui.Row("Device", "Where the network runs. Automatic takes a GPU that passes its self-check and is faster than the CPU.", list), note)
}

// findDevices fills the pickers. A driver can take seconds to answer, so the CPU is there at once.
func (s *Shell) findDevices() {
	s.devices.found = []device.Info{{ID: autoDevice, Name: "Automatic"}, device.CPU()}
	s.showDevices()
	Get(s, "", func(ctx context.Context) ([]device.Info, error) {
		found, _ := device.List(ctx)
		return found, nil
	}, func(found []device.Info) {
		s.devices.found = append(s.devices.found[:1], found...)
		s.showDevices()
	})
}

func (s *Shell) showDevices() {
	var labels []string
	chosen := 0
	for i, info := range s.devices.found {
		label := info.Name
		if slices.Contains(labels, label) {
			label += " (" + info.ID + ")"
		}
		labels = append(labels, label)
		if info.ID == s.own.Device {
			chosen = i
		}
	}
	for _, list := range s.devices.lists {
		ui.Offer(list, labels, labels[chosen])
	}
}

func (s *Shell) chooseDevice(id string) {
	s.own.Device = id
	s.Remember(windowKey, s.own)
	s.showDevices()
	s.Run("Checking the device", func(_ context.Context, j *Job) error {
		_, err := j.Device()
		return err
	}, nil)
}

// Device opens the device that was chosen when the job began. That can take seconds, so it is for the worker.
func (j *Job) Device() (device.Device, error) {
	s := j.shell
	dev, gone := device.Open(s.ctx, j.device, 0)
	if err := s.ctx.Err(); err != nil {
		return dev, err
	}
	if gone != nil { // the settings name a device that has been removed
		var err error
		if dev, err = device.Open(s.ctx, autoDevice, 0); err != nil {
			return dev, err
		}
		s.post(func() {
			s.chooseDevice(autoDevice)
			s.Fail(gone)
		})
	}
	s.post(func() { s.noteDevice(dev.Name()+". "+dev.Reason, ui.Muted) })
	return dev.Notifying(func(message string) {
		s.post(func() {
			s.noteDevice(message, ui.Warn)
			s.Say("%s", message)
		})
	}), nil
}

func (s *Shell) noteDevice(text string, tone ui.Tone) {
	for _, note := range s.devices.notes {
		note.Set(text, tone)
		ui.Show(true, note)
	}
}
