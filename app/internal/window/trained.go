package window

import (
	"slices"

	"unmask/model/train"
)

// trained is the user's finished runs, which every list of models offers.
type trained struct {
	runs     []train.Trained
	watchers []func([]train.Trained)
}

// WatchTrained has changed called whenever the finished runs change. It is for a view's constructor.
func (s *Shell) WatchTrained(changed func([]train.Trained)) {
	s.trained.watchers = append(s.trained.watchers, changed)
}

// SetTrained tells the watchers of the finished runs.
func (s *Shell) SetTrained(runs []train.Trained) {
	if slices.Equal(runs, s.trained.runs) {
		return
	}
	s.trained.runs = runs
	for _, changed := range s.trained.watchers {
		changed(runs)
	}
}
