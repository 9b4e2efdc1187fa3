package arena

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/arena"
	"unmask/model/arena/agent/trial"
	"unmask/model/arena/host"
	"unmask/model/arena/protocol"
)

// The choices of levels that are always on offer.
const (
	fromSeed  = "From a seed"
	fromRound = "Local round"
	allSplits = "All splits"
)

func splitSource(s arena.Split) string { return fmt.Sprintf("%s: %s", s, s.Tests()) }

func sources() []string {
	names := []string{fromSeed, fromRound}
	for _, s := range arena.Splits() {
		names = append(names, splitSource(s))
	}
	return append(names, allSplits)
}

// splitsOf lists the splits that a choice of levels stands for.
func splitsOf(source string) []arena.Split {
	return slices.DeleteFunc(arena.Splits(), func(s arena.Split) bool { return source != allSplits && source != splitSource(s) })
}

// load replaces the levels. Then, unless it is nil, runs before they are shown.
func (v *View) load(source, name string, read func(context.Context) (arena.Set, error), then func()) {
	v.loading.Drop()
	var set arena.Set
	v.loading = v.shell.Run("Preparing the levels", func(ctx context.Context, _ *window.Job) (err error) {
		set, err = read(ctx)
		return err
	}, func(err error) {
		playNext := v.playNext
		v.playNext = false
		if err != nil {
			v.showSource(v.origin)
			return
		}
		first := v.set == nil && source == fromSeed
		selected := max(0, v.gallery.Selected())
		if first {
			selected = opener
		} else if len(set) != len(v.set) {
			selected = 0
		}
		v.set, v.setName = set, name
		v.showSource(source)
		v.forget()
		ui.Call(then)
		v.gallery.Reload(len(set), selected)
		v.gallery.ScrollTo(selected)
		if playNext {
			v.playAll()
		} else {
			v.showLevel(!first)
		}
	})
}

// showSource makes the sidebar say where the levels came from.
func (v *View) showSource(source string) {
	v.origin = source
	options := sources()
	if !slices.Contains(options, source) {
		options = append(options, source)
	}
	ui.Offer(v.source, options, source)
	split := len(splitsOf(source)) > 0
	ui.Enable(source == fromSeed || split, v.seed)
	ui.Show(split, v.countField)
}

// loadFirst loads levels if there are none yet.
func (v *View) loadFirst() {
	if v.set == nil && !v.loading.Running() {
		v.loadSource()
	}
}

func (v *View) loadSource() {
	source := v.source.Selected
	seed := v.seed.Text
	path := v.standings.path
	switch splits := splitsOf(source); {
	case source == fromSeed:
		v.load(source, "seed "+seed, func(ctx context.Context) (arena.Set, error) { return arena.Ramp(ctx, seed) }, nil)
	case source == fromRound:
		v.load(source, "the local round", func(ctx context.Context) (arena.Set, error) { return host.LocalLevels(ctx, path) }, nil)
	case len(splits) > 0:
		name := "all splits"
		if len(splits) == 1 {
			name = "split " + string(splits[0])
		}
		n, _ := strconv.Atoi(v.count.Selected)
		v.load(source, name+", seed "+seed, func(ctx context.Context) (arena.Set, error) { return arena.SplitLevels(ctx, seed, n, splits...) }, nil)
	}
}

func (v *View) openSet() {
	v.shell.OpenFile("Open arena levels", window.Kind("Arena levels", "json"), func(path string) {
		v.load("From a file", filepath.Base(path), func(context.Context) (arena.Set, error) {
			return arena.ReadSetFile(path)
		}, nil)
	})
}

func (v *View) openDatabase() {
	v.shell.OpenFile("Open an arena database", window.Kind("Databases", "db", "sqlite", "sqlite3"), func(path string) {
		v.standings.path = path
		v.tabs.Choose(1)
		if v.origin == fromRound {
			v.showSource(fromSeed)
			v.loadSource()
		}
	})
}

// TryEdited lets the agent play the level in the editor.
func (v *View) TryEdited() {
	l, ok := window.Find[view.Editor](v.shell).Edited()
	if !ok {
		v.shell.Fail(errors.New("the editor is empty: draw a level of up to 8×8 in the Edit view first"))
		return
	}
	board := l.Board.Clone()
	v.load("Your level", view.LevelTitle(l, -1), func(context.Context) (arena.Set, error) {
		fitted, err := arena.Fit(board)
		if err != nil {
			return nil, fmt.Errorf("the agent cannot try this level: %w", err)
		}
		return arena.Set{fitted}, nil
	}, func() { v.tabs.Choose(0) })
}

// loadReplay shows the game behind a line of the leaderboard.
func (v *View) loadReplay(round int, entry protocol.Entry) {
	path := v.standings.path
	var results []arena.Result
	v.load(fmt.Sprint("Round ", round), fmt.Sprint("round ", round), func(ctx context.Context) (set arena.Set, err error) {
		set, results, err = host.LocalReplay(ctx, path, round, entry)
		return set, err
	}, func() {
		v.watched = trial.Kind("“" + entry.Name + "”") // never the name of one of our players
		for _, r := range results {
			v.keep(v.watched, trial.Run{Result: r})
		}
		v.showReports([]trial.Report{trial.Tally(v.watched, v.set, slices.Collect(maps.Values(v.runs[v.watched])))})
		v.tabs.Choose(0)
	})
}
