package pack

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/sokoban/pack"
	"unmask/model/sokoban/tidy"
)

// findFaults notes the badge of each level that has a fault or that another repeats, and then calls then.
func (v *View) findFaults(then func(faults []pack.Fault, copies []int)) {
	v.checking.Drop()
	checked := v.project.Snapshot
	check := func(ctx context.Context) ([]pack.Fault, error) { return pack.Check(ctx, checked.Pack()) }
	v.checking = window.Get(v.shell, "Looking for faults", check, func(faults []pack.Fault) {
		var copies []int
		v.faults = map[int]string{}
		for _, f := range faults {
			id := checked.Entries[f.Index].ID
			if f.Kind != pack.Duplicate {
				v.faults[id] = strings.ReplaceAll(string(f.Kind), "_", " ")
				continue
			}
			copies = append(copies, id)
			original := checked.Entries[*f.DuplicateOf].ID
			v.faults[id] = cmp.Or(v.faults[id], "copy of "+ui.Count(*f.DuplicateOf+1))
			v.faults[original] = cmp.Or(v.faults[original], "repeated later")
		}
		then(faults, copies)
	})
}

func (v *View) check() { v.findFaults(v.tellFaults) }

func (v *View) tellFaults(faults []pack.Fault, copies []int) {
	if len(faults) == 0 {
		v.shell.Say("No level is malformed, has a wrong solution or repeats another")
		return
	}
	choices := []window.Choice{{Label: "Close"}}
	if len(copies) > 0 {
		choices = append(choices, window.Choice{Label: "Remove the copies", Do: func() {
			v.project.Remove(copies...)
			v.did("Removed %s", ui.Plural(len(copies), "copy", "copies"))
		}})
	}
	choices = append(choices, window.Choice{Label: "Show them", Do: func() { v.filter.SetSelected(onlyFaults) }})
	v.shell.Ask("The pack has "+ui.Plural(len(faults), "fault", "faults"), window.Paragraph(firstFew(faults)), choices...)
}

func (v *View) tidySelection() { v.tidy(v.project.Selected(v.chosen), tidy.Trim) }
func (v *View) tidyAll()       { v.tidy(v.project.Entries, tidy.Trim) }

func (v *View) offerWallUp() {
	entries := v.project.Selected(v.chosen)
	v.shell.Ask("Wall up "+countLevels(len(entries))+"?", window.Paragraph(
		"Floor that no solution needs becomes wall, and so do boxes that never have to move, decoys too. "+
			"The fewest pushes stay the same, but par, difficulty and saved games may change."),
		window.Choice{Label: "Cancel"}, window.Choice{Label: "Wall up", Do: func() { v.tidy(entries, tidy.Fill) }})
}

func (v *View) tidy(entries []*pack.Entry, mode tidy.Mode) {
	var tidying pack.Tidying
	v.tidying.Drop()
	v.tidying = v.shell.Run("Tidying", func(ctx context.Context, j *window.Job) (err error) {
		tidying, err = pack.Tidy(ctx, entries, mode, func(done int) { j.Progress(done, len(entries), "") })
		return err
	}, func(err error) {
		if err == nil {
			v.tellTidied(v.project.Apply(tidying))
		}
	})
}

func (v *View) tellTidied(changed int, total tidy.Result) {
	if changed == 0 {
		v.did("Tidy found nothing needless")
		return
	}
	v.did("Tidied %s: %s", countLevels(changed), total.Summary())
	if len(total.Dropped) > 0 {
		text := "These do not fit the tidy levels, and were dropped:\n\n" + firstFew(total.Dropped)
		v.shell.Ask("Saved games", window.Paragraph(text), window.Choice{Label: "Undo the tidying", Do: func() {
			v.project.Undo()
			v.did("")
		}}, window.Choice{Label: "Keep the tidy levels"})
	}
}

// firstFew lists as many items as a dialog has room for.
func firstFew[T any](items []T) string {
	const most = 8
	var lines []string
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, fmt.Sprint("• ", item))
	}
	if len(items) > most {
		lines = append(lines, "and "+ui.Count(len(items)-most)+" more")
	}
	return strings.Join(lines, "\n")
}
