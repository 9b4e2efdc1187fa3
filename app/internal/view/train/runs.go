package train

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/files/userdir"
	"unmask/model/train"
)

const (
	pollTime    = time.Second
	idlePoll    = 5 // polls are this much rarer while no run in sight is going
	runsKey     = "train_runs"
	maxOverlays = 5 // as many as there are colours
)

// runList knows the run folders, and follows those that are in sight.
type runList struct {
	shell   *window.Shell
	changed func()
	list    *view.ValueList

	dirs   []string
	opened []string // from outside the user's folder of runs; remembered
	// inSight is the chosen run, then those overlaid on it.
	inSight []train.History
	// expected is a folder in which a run is about to begin.
	expected string

	reading   *window.Job
	stopTimer func()
}

func newRunList(s *window.Shell, changed func()) *runList {
	r := &runList{shell: s, changed: changed}
	r.list = view.NewValueList(r.open).Action("Open a run…", r.browse)
	r.list.PlaceHolder = "No runs yet"
	s.Settings.Get(runsKey, &r.opened)
	return r
}

func (r *runList) shown() train.History {
	if len(r.inSight) == 0 {
		return train.History{}
	}
	return r.inSight[0]
}

func (r *runList) browse() { r.shell.OpenFolder("Open a run folder", r.open) }

// open brings a run to the front, and keeps the overlays.
func (r *runList) open(dir string) {
	if filepath.Dir(dir) != userdir.Runs() && !slices.Contains(r.opened, dir) {
		r.opened = append(r.opened, dir)
		r.shell.Remember(runsKey, r.opened)
	}
	dirs := r.dirsInSight()
	if !slices.Contains(dirs, dir) && len(dirs) > 0 {
		dirs = dirs[1:]
	}
	r.follow(dir, dirs)
}

func (r *runList) dirsInSight() (dirs []string) {
	for _, h := range r.inSight {
		dirs = append(dirs, h.Dir)
	}
	return dirs
}

func (r *runList) follow(front string, overlays []string) {
	history := func(dir string) train.History {
		if i := slices.Index(r.dirsInSight(), dir); i >= 0 {
			return r.inSight[i]
		}
		return train.History{Dir: dir}
	}
	inSight := []train.History{history(front)}
	for _, dir := range overlays {
		if dir != front {
			inSight = append(inSight, history(dir))
		}
	}
	r.inSight = inSight
	r.poll()
	r.refresh()
}

func (r *runList) chooseOverlays() {
	front := r.shown().Dir
	others := slices.DeleteFunc(slices.Clone(r.list.Items), func(item view.Item) bool { return item.Value == front })
	view.AskForSome(r.shell, "Overlay other runs on "+filepath.Base(front), "Overlay", others, r.dirsInSight(), func(dirs []string) {
		if len(dirs) > maxOverlays {
			r.shell.Say("Only the first %d runs are overlaid", maxOverlays)
		}
		r.follow(front, dirs[:min(len(dirs), maxOverlays)])
	})
}

// checkpoints lists the models of the runs in sight that share the first one's puzzle.
func (r *runList) checkpoints() (items []view.Item) {
	for _, h := range r.inSight {
		for i, e := range h.Evals {
			if path := h.Model(i); path != "" && h.Puzzle == r.shown().Puzzle {
				items = append(items, view.Item{Label: fmt.Sprintf("%s, step %s", h.Name(), ui.Count(e.Step)), Value: path})
			}
		}
	}
	return items
}

// announce puts the finished runs in every list of models, without following any.
func (r *runList) announce() {
	opened := slices.Clone(r.opened)
	window.Get(r.shell, "", func(context.Context) ([]train.Trained, error) {
		return train.Finished(train.List(userdir.Runs(), opened...)), nil
	}, r.shell.SetTrained)
}

func (r *runList) watch() {
	r.unwatch()
	r.poll()
	ticks := 0
	r.stopTimer = r.shell.Every(pollTime, func() {
		ticks++
		going := r.expected != "" || slices.ContainsFunc(r.inSight, func(h train.History) bool { return h.Running })
		if !r.reading.Running() && (going || ticks%idlePoll == 0) {
			r.poll()
		}
	})
}

func (r *runList) unwatch() { ui.Call(r.stopTimer) }

// poll reads the folders again, and redraws only if they have changed.
func (r *runList) poll() {
	r.reading.Drop()
	old := slices.Clone(r.inSight)
	opened := slices.Clone(r.opened)
	expected := r.expected
	var dirs []string
	var inSight []train.History
	var finished []train.Trained
	var changed bool
	r.reading = r.shell.Run("", func(context.Context, *window.Job) (failed error) {
		dirs = train.List(userdir.Runs(), opened...)
		finished = train.Finished(dirs)
		inSight, changed, failed = train.UpdateAll(old, userdir.Runs(), expected)
		return failed
	}, func(err error) {
		r.shell.SetTrained(finished)
		changed = changed || !slices.Equal(dirs, r.dirs)
		r.dirs = dirs
		r.inSight = inSight
		switch {
		case changed && len(inSight) == 0 && len(dirs) > 0 && err == nil:
			r.follow(dirs[0], nil)
		case changed:
			r.refresh()
		}
	})
}

func (r *runList) refresh() {
	var items []view.Item
	for _, dir := range r.dirs {
		items = append(items, view.Item{Label: filepath.Base(dir), Value: dir})
	}
	r.list.PlaceHolder = "No runs yet"
	if len(items) > 0 {
		r.list.PlaceHolder = "Choose a run"
	}
	r.list.Set(items, "")
	if run := r.shown(); run.Dir != "" {
		r.list.Add(view.Item{Label: run.Name(), Value: run.Dir})
	}
	r.changed()
}
