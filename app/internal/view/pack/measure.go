package pack

import (
	"context"
	"strings"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/pack"
	"unmask/model/sokoban/solver"
)

// measure runs work on n entries, which hands over each result with what stores it. If all goes well, then follows.
func (v *View) measure(label string, n int, then func(), work func(ctx context.Context, found func(i int, store func())) error) *window.Job {
	return v.shell.Run(label, func(ctx context.Context, j *window.Job) error {
		return work(ctx, func(i int, store func()) {
			j.Post(store)
			j.Progress(i+1, n, "")
			if n < 2000 || i%2000 == 0 { // redrawing a gallery that is being scrolled makes it stutter
				j.Latest(v.refresh)
			}
		})
	}, func(err error) {
		v.stopped = err != nil
		v.refresh()
		if err == nil {
			then()
		}
	})
}

// solve gives the solver's verdicts to the entries that lack them.
func (v *View) solve(label string, search pack.Search, then func()) *window.Job {
	entries := v.project.Undecided(search)
	return v.measure(label, len(entries), then, func(ctx context.Context, found func(int, func())) error {
		return pack.Solve(ctx, entries, search, func(i int, r solver.Result) { found(i, func() { *entries[i].Verdict = r }) })
	})
}

// rate finds the difficulty of entries.
func (v *View) rate(label string, entries []*pack.Entry, threads int, then func()) *window.Job {
	return v.measure(label, len(entries), then, func(ctx context.Context, found func(int, func())) error {
		return pack.Rate(ctx, entries, threads, func(i int, r difficulty.Rating) { found(i, func() { *entries[i].Rating = r }) })
	})
}

// idle reports whether a job in the background may start.
func (v *View) idle(job *window.Job) bool {
	return !job.Running() && !v.sorting.Running() && !v.stopped
}

// ifMany keeps a short job out of the status bar.
func ifMany(entries []*pack.Entry, label string) string {
	if len(entries) <= 20 {
		return ""
	}
	return label
}

// solveRest takes a quick look at each new level, in the background.
func (v *View) solveRest() {
	if entries := v.project.Undecided(pack.Quick); len(entries) > 0 && v.idle(v.solving) {
		v.solving = v.solve(ifMany(entries, "Checking the levels"), pack.Quick, v.solveRest)
	}
}

// rateRest rates the selected level and those on the curve, in the background.
func (v *View) rateRest() {
	entries := pack.Unrated(v.project.OnCurve())
	if i := v.project.Index(v.selected); i >= pack.CurveLength {
		entries = append(pack.Unrated(v.project.Entries[i:i+1]), entries...)
	}
	if len(entries) > 0 && v.idle(v.rating) {
		v.rating = v.rate(ifMany(entries, "Rating the levels"), entries, 1, v.rateRest)
	}
}

// solveAll makes the solver's best try at every level.
func (v *View) solveAll(then func()) {
	v.solving.Drop()
	v.sorting.Drop()
	v.sorting = v.solve("Solving", pack.Thorough, then)
}

func (v *View) sort() {
	by := map[string]pack.Measure{byDifficulty: pack.Difficulty, byEffort: pack.Effort, byPushes: pack.Pushes}[v.by.Selected]
	name := strings.ToLower(v.by.Selected)
	sort := func() {
		v.project.Sort(by)
		v.selectFirst()
		v.did("Ordered by %s, from the easiest to the hardest", name)
	}
	if by != pack.Difficulty {
		v.solveAll(sort)
		return
	}
	v.rating.Drop()
	v.sorting.Drop()
	v.sorting = v.rate("Rating the levels", pack.Unrated(v.project.Entries), 0, sort)
}

func (v *View) addSolutions() {
	v.solveAll(func() { v.did("Added %s", ui.Plural(v.project.AddSolutions(), "solution", "solutions")) })
}
