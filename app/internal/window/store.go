package window

import (
	"context"
	"fmt"
	"log"
	"slices"

	"unmask/app/internal/ui"
)

// store holds the writes that Shell.Store has yet to make.
type store struct {
	waiting []write
	writing *Job
	failing map[string]bool // by risk
}

type write struct {
	key, risk string
	do        func() error
}

// Store copies something to disk as it changes. The writes run in the background, one at a
// time, and one that still waits gives way to the next with its key. Closing makes the rest.
// A failure is shown after the words of risk: once, not at every keystroke.
func (s *Shell) Store(key, risk string, do func() error) {
	s.store.waiting = slices.DeleteFunc(s.store.waiting, func(w write) bool { return w.key == key })
	s.store.waiting = append(s.store.waiting, write{key, risk, do})
	s.storeNext()
}

func (s *Shell) storeNext() {
	st := &s.store
	if st.writing.Running() || len(st.waiting) == 0 {
		return
	}
	w := st.waiting[0]
	st.waiting = st.waiting[1:]
	var failure error
	st.writing = s.Run("", func(context.Context, *Job) error {
		failure = w.do()
		return nil
	}, func(error) {
		if failure != nil && !st.failing[w.risk] {
			s.Fail(fmt.Errorf("%s: %w", w.risk, failure))
		}
		st.failing[w.risk] = failure != nil
		s.storeNext()
	})
}

// storeRest runs once the window is gone.
func (s *Shell) storeRest() {
	for _, w := range append(s.store.waiting, write{do: s.Settings.Save}) {
		if err := w.do(); err != nil {
			log.Print(err)
		}
	}
}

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
