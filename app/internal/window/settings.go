package window

import (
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
	s.Store("settings", "the settings will not be remembered", s.Settings.Save)
}
