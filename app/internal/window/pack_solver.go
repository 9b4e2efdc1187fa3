package window

import (
	"context"
	"maps"
	"slices"
	"strings"

	"unmask/app/internal/ui"
	"unmask/model/sokoban"
	"unmask/model/sokoban/project"
)

// rate gives the solver's verdicts to the entries that lack them.
func (v *packView) rate(label string, depth project.Depth, done func()) *job {
	entries := v.project.Unrated(depth)
	return v.shell.run(label, func(ctx context.Context, j *job) error {
		return project.Rate(ctx, entries, depth, func(i int, r sokoban.Result) {
			j.post(func() { *entries[i].Rating = r })
			j.progress(i+1, len(entries), "")
			if len(entries) < 2000 || i%2000 == 0 { // redrawing a gallery that is being scrolled makes it stutter
				j.latest(v.refresh)
			}
		})
	}, func(err error) {
		v.stopped = err != nil
		if v.refresh(); err == nil {
			done()
		}
	})
}

// rateRest takes a quick look at each new level, in the background.
func (v *packView) rateRest() {
	switch n := len(v.project.Unrated(project.Quick)); {
	case n > 20:
		v.rating = v.rate("Checking the levels", project.Quick, v.rateRest)
	case n > 0:
		v.rating = v.rate("", project.Quick, v.rateRest)
	}
}

// rateAll makes the solver's best try at every level, and then calls done.
func (v *packView) rateAll(done func()) {
	v.rating.drop()
	v.sorting.drop()
	v.sorting = v.rate("Solving", project.Thorough, func() {
		done()
		v.changed()
	})
}

func (v *packView) order() {
	by := project.Effort
	if v.by.Selected == packByPushes {
		by = project.Pushes
	}
	v.rateAll(func() {
		v.project.Order(by)
		if len(v.project.Entries) > 0 {
			v.selected = v.project.Entries[0].ID
		}
		v.shell.say("Ordered by %s, from the easiest to the hardest", strings.ToLower(v.by.Selected))
	})
}

func (v *packView) addSolutions() {
	v.rateAll(func() { v.shell.say("Added %s", ui.Plural(v.project.AddSolutions(), "solution", "solutions")) })
}

func (v *packView) findDuplicates(then func()) {
	snapshot := v.project.Snapshot
	var copies map[int]int
	v.comparing.drop()
	v.comparing = v.shell.run("Comparing the levels", func(ctx context.Context, _ *job) (err error) {
		copies, err = snapshot.Duplicates(ctx)
		return err
	}, func(err error) {
		if err == nil {
			v.copies = copies
			then()
		}
	})
}

func (v *packView) offerDuplicates() {
	v.findDuplicates(func() {
		later := maps.Clone(v.copies)
		maps.DeleteFunc(later, func(id, first int) bool { return id == first })
		if len(later) == 0 {
			v.shell.say("No level repeats another, even turned or mirrored")
			return
		}
		v.shell.ask("Duplicates", paragraph(ui.Plural(len(later), "level repeats", "levels repeat")+" an earlier one, perhaps turned or mirrored."),
			choice{label: "Cancel"},
			choice{"Remove the copies", func() {
				v.project.Remove(slices.Collect(maps.Keys(later))...)
				v.copies = nil
				v.changed()
				v.shell.say("Removed %s", ui.Plural(len(later), "copy", "copies"))
			}},
			choice{"Show them", func() { v.filter.SetSelected(packDuplicates) }})
	})
}
