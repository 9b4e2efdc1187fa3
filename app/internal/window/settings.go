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

// remember stores a value, which s.settings.Get finds after a restart.
func (s *shell) remember(key string, value any) {
	s.settings.Set(key, value)
	s.saveSettings()
}

// saveSettings writes the settings in the background. Closing writes them too.
func (s *shell) saveSettings() {
	if s.saving.running() {
		s.unsaved = true
		return
	}
	s.unsaved = false
	s.saving = s.run("", func(context.Context, *job) error { return s.settings.Save() }, func(error) {
		if s.unsaved {
			s.saveSettings()
		}
	})
}
