package pack

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/canvas"
	"unmask/model/sokoban/pack"
	"unmask/model/sokoban/solver"
)

// The choices under Show, and under Measure.
const (
	allLevels    = "All levels"
	onlySolvable = "Solvable"
	onlyBroken   = "Broken"
	onlyUnknown  = "Unknown"
	onlyFaults   = "Faults"
	onlyTwins    = "Near-twins"

	byDifficulty = "Difficulty"
	byEffort     = "Effort"
	byPushes     = "Pushes"
)

var filters = []string{allLevels, onlySolvable, onlyBroken, onlyUnknown, onlyFaults, onlyTwins}

func (v *View) passes(e *pack.Entry) bool {
	switch v.filter.Selected {
	case onlySolvable:
		return e.Verdict.Status == solver.Solved
	case onlyBroken:
		return e.Broken()
	case onlyUnknown:
		return e.Verdict.Status == solver.Unknown
	case onlyFaults:
		return v.faults[e.ID] != ""
	case onlyTwins:
		return v.curve.twins[e.ID] != 0 || slices.Contains(slices.Collect(maps.Values(v.curve.twins)), e.ID)
	}
	return true
}

// showAll lifts the filters, which could hide what has just arrived.
func (v *View) showAll() {
	v.find.Set("")
	ui.Offer(v.filter, filters, allLevels)
	v.faults = nil
}

// refilter is refresh, after which the faults are found again if they are shown.
func (v *View) refilter() {
	v.refresh()
	if v.filter.Selected == onlyFaults {
		v.findFaults(func([]pack.Fault, []int) { v.refresh() })
	}
}

func (v *View) refresh() {
	p := v.project
	v.showTitle()
	if !v.shell.Showing(v) {
		return
	}
	v.title.Set(p.Title)
	v.author.Set(p.Author)
	v.notes.Set(p.Comment)
	ui.Enable(len(p.Entries) > 0, v.needLevels...)
	ui.Show(len(p.Entries) == 0, v.empty)
	if len(p.Entries) == 0 {
		v.levels.Hide()
		v.empty.Objects = []fyne.CanvasObject{v.welcome()}
		v.empty.Refresh()
	} else if !v.levels.Visible() {
		ui.Show(true, v.levels)
		v.shell.Focus(v.gallery)
	}
	was := v.gallery.Selected()
	v.listed = p.Find(v.find.Text, v.passes)
	at, found := slices.BinarySearch(v.listed, p.Index(v.selected))
	if !found {
		at = min(max(was, 0), len(v.listed)-1)
	}
	v.selected = v.listedID(at)
	v.narrowSelection()
	v.gallery.Reload(len(v.listed), at)
	if at >= 0 && (at != was || !found) {
		v.gallery.ScrollTo(at)
	}
	v.heading.SetText(p.Name())
	v.sum.SetText(v.summary())
	v.detail.show()
	v.curve.show()
}

func (v *View) summary() string {
	p := v.project
	text := countLevels(len(p.Entries))
	if len(v.listed) < len(p.Entries) {
		text = ui.Count(len(v.listed)) + " shown of " + text
	}
	counts := p.Tally()
	for _, status := range []solver.Status{solver.Solved, solver.Unsolvable, solver.Invalid, solver.Unknown} {
		if counts[status] > 0 {
			text += fmt.Sprintf(" · %s %s", ui.Count(counts[status]), status.Word())
		}
	}
	switch {
	case p.Dirty():
		text += " · not saved yet"
	case p.Path != "":
		text += " · in " + filepath.Base(p.Path)
	}
	return text
}

func (v *View) item(at int) ui.Item {
	i := v.listed[at]
	e := v.project.Entries[i]
	badge, tone := v.badge(i, e)
	return ui.Item{Picture: canvas.Scene{Board: e.Board}, Caption: "no. " + ui.Count(i+1), Title: view.LevelTitle(e.Level, i), Badge: badge, Tone: tone}
}

func (v *View) badge(i int, e *pack.Entry) (string, ui.Tone) {
	switch status, by := e.Verdict.Status, v.by.Selected; {
	case v.filter.Selected == onlyFaults:
		return v.faults[e.ID], ui.Warn
	case v.filter.Selected == onlyTwins && v.curve.twins[e.ID] != 0:
		return "like no. " + ui.Count(v.project.Index(v.curve.twins[e.ID])+1), ui.Warn
	case e.Broken():
		return status.Word(), ui.Bad
	case by == byDifficulty && e.Rating.Rated() && v.project.Rise(i) >= pack.Jump:
		return e.Rating.Word() + " " + e.Rating.Figure(), ui.Warn
	case by == byDifficulty && e.Rating.Rated():
		return e.Rating.Word() + " " + e.Rating.Figure(), ui.Muted
	case by == byEffort && status == solver.Solved:
		return "effort " + ui.Count(e.Verdict.Nodes), ui.Muted
	case by == byPushes && status == solver.Solved:
		return ui.Plural(e.Verdict.Pushes, "push", "pushes"), ui.Muted
	case status == solver.Unknown && e.KnownSolution() != "":
		return "has solution", ui.Muted
	}
	return e.Verdict.Status.Word(), ui.Muted
}
