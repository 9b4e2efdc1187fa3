package generate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/gallery"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
)

// firstCount is the usual size of a run, and the most that one makes for which the user has not pressed Generate.
const firstCount = 24

// firstRun puts levels on the first screen.
func (v *View) firstRun() {
	if s, err := v.form.read(); err == nil {
		s.Count = min(s.Count, firstCount)
		v.start(s, "")
	}
}

func (v *View) generate() {
	s, err := v.form.read()
	if v.shell.Fail(err) {
		return
	}
	v.start(s, "")
	if s.From == nil && s.Like == nil {
		v.shell.Remember(storedKey(v.form.kind), s)
	}
}

// generateAndBrowse hands the keyboard to the gallery, as Enter in a field does not.
func (v *View) generateAndBrowse() {
	before := v.job
	v.generate()
	if v.job != before {
		v.shell.Focus(v.grid)
	}
}

// switchOutput draws the same boards again, raw or verified, so that the two can be compared.
func (v *View) switchOutput() {
	s, err := v.form.read()
	if v.shell.Fail(err) {
		return
	}
	if v.form.seed.Blank() && v.boards.Boards > 0 {
		s.Seed = v.made.Seed
	}
	v.start(s, "")
}

// start replaces the tab's levels. If they are being made again, hash is that of the model that made them.
func (v *View) start(s settings, hash string) {
	v.job.Drop()
	v.rating.Drop()
	v.finding.Drop()
	v.shell.Hush()
	*v.tab = tab{form: v.form, made: s, boards: gallery.New(), learned: v.learned}
	began := time.Now()
	v.job = v.shell.Run("Generating", func(ctx context.Context, j *window.Job) error {
		learning := func(done float64) {
			j.Progress(int(100*done), 100, "learning your pack")
			j.Latest(func() { v.grid.SetEmpty("Learning the look of your pack…") })
		}
		g, err := generate.Open(ctx, s.request(), request.Machine{Device: j.Device, Learning: learning})
		if err != nil {
			return err
		}
		defer g.Close()
		j.Latest(v.update)
		found := g.Model().Hash()
		j.Post(func() { v.findYardstick(g, found) })
		if hash != "" && hash != found {
			changed := fmt.Errorf("%s has changed since it drew that level, so these levels differ", modelfile.Label(s.Model))
			j.Post(func() { v.shell.Fail(changed) })
		}
		return v.work(ctx, j, g, s)
	}, func(err error) {
		v.update()
		if !v.shell.Showing(v) || v.shell.Message() != "" { // something that matters more was said meanwhile
			return
		}
		made := ui.Plural(s.Count, "level", "levels")
		if met := v.boards.Boards - v.boards.Short; met < s.Count {
			made = fmt.Sprintf("Only %s of %s", ui.Count(met), made)
		}
		v.shell.Say("%s from seed %d in %.1f s", made, s.Seed, time.Since(began).Seconds())
	})
	v.rearrange("")
}

// work runs in the background, and touches the view only through its job.
func (v *View) work(ctx context.Context, j *window.Job, g generate.Generator, s settings) error {
	j.Progress(0, s.Count, "")
	err := generate.Run(ctx, g, s.request(), s.start, s.Count, func(made sample.Sample) error {
		j.Post(func() {
			v.moved = v.boards.Add(made) || v.moved
			if made.Miss != nil {
				v.short = made.Miss
			}
		})
		j.Latest(v.update)
		j.Progress(made.Index-s.start+1, s.Count, "")
		return nil
	})
	if errors.As(err, new(*generate.ShortError)) {
		j.Post(func() { v.short = err }) // for the advice over the gallery
		return nil
	}
	return err
}

// rateRest finds the difficulty of the levels that have none yet. It lags behind them, so as to hold none up.
func (v *View) rateRest() {
	all := v.boards.All()
	for !v.rating.Running() && v.rated < len(all) && all[v.rated].Rating.Rated() {
		v.rated++
	}
	if v.rating.Running() || v.rated == len(all) {
		return
	}
	t := v.tab
	entries := slices.Clone(all[v.rated:min(len(all), v.rated+firstCount)])
	levels := gallery.Levels(entries)
	v.rating = v.shell.Run("", func(ctx context.Context, j *window.Job) error {
		return difficulty.RateAll(ctx, levels, 1, func(i int, r difficulty.Rating) error {
			j.Post(func() {
				t.boards.Rate(entries[i], r)
				t.rated++
				v.moved = true
			})
			j.Latest(v.update)
			return nil
		})
	}, func(error) { v.update() })
}
