package window

import (
	"context"

	"unmask/app/internal/ui"
)

// windowSettings is what the shell itself keeps between runs.
type windowSettings struct {
	Look   ui.Look `json:"look"`
	Device string  `json:"device"`
	Folder string  `json:"folder"` // where the last file dialog ended
}

const windowKey = "window"

// Remember stores a value, which Settings.Get finds after a restart.
func (s *Shell) Remember(key string, value any) {
	s.Settings.Set(key, value)
	s.SaveSettings()
}

// SaveSettings writes the settings in the background. Closing writes them too.
func (s *Shell) SaveSettings() {
	if s.saving.Running() {
		s.unsaved = true
		return
	}
	s.unsaved = false
	s.saving = s.Run("", func(context.Context, *Job) error { return s.Settings.Save() }, func(error) {
		if s.unsaved {
			s.SaveSettings()
		}
	})
}
