package edit

import (
	"context"
	"fmt"
	"slices"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/sokoban/edit"
	"unmask/model/sokoban/solver"
)

// check starts the solver on the board, unless it has been given that one already.
func (v *View) check() {
	b, locks := v.editor.Board(), v.editor.Locked()
	same := b.Equal(v.checked)
	if same && (slices.Equal(locks, v.checkedLocks) || v.finding.Before.Status == solver.Solved) {
		return
	}
	v.checked = b
	v.checkedLocks = locks
	v.finding = edit.Finding{}
	v.checking.Drop()
	if b.Validate() != nil {
		return
	}
	l := v.editor.Level()
	v.checking = v.shell.Run("", func(ctx context.Context, j *window.Job) error {
		edit.Check(ctx, l, locks, func(f edit.Finding) {
			j.Post(func() {
				v.finding = f
				v.showFinding()
			})
		})
		return nil
	}, nil)
}

func (v *View) showFinding() {
	b := v.editor.Board()
	f := v.finding
	advice := ""
	switch err := b.Validate(); {
	case b.Count().Masked > 0:
		v.verdict.Set(ui.Plural(b.Count().Masked, "cell is", "cells are")+" erased", ui.Accent)
		advice = "Paint " + ui.Noun(b.Count().Masked, "it", "them") + ", or press Fill and the model will."
	case err != nil:
		v.verdict.Set(ui.Sentence(err.Error()), ui.Warn)
		advice = "A level needs one player, and a goal for each box. Furnish can place them."
	case f.Before.Status == solver.Solved && f.Before.Pushes == 0:
		v.verdict.Set("Every box starts on a goal", ui.Warn)
	case f.Before.Status == solver.Solved:
		pushes := ui.Plural(f.Before.Pushes, "push", "pushes")
		if !f.Before.Proved {
			pushes += " or fewer"
		}
		v.verdict.Set("Solvable in "+pushes, ui.Good)
		advice = ui.Plural(f.Before.Moves, "move", "moves")
		if f.Difficulty.Depth > 0 {
			advice += " · depth " + f.Difficulty.DepthFigure()
		}
		if !b.Enclosed() {
			advice += " · the walls have a gap, which some programs refuse"
		}
	case f.Before.Status == solver.Unknown:
		v.verdict.Set("Unknown", ui.Warn)
		advice = fmt.Sprintf("The solver gave up after %s positions. The level may well be solvable.", ui.Count(f.Before.Nodes))
	case f.Before.Status == solver.Unsolvable:
		v.verdict.Set("Unsolvable", ui.Bad)
		advice = fixAdvice(f)
	default:
		v.verdict.Set("Solving…", ui.Muted)
	}
	v.advice.SetText(advice)
	rated := f.Difficulty.Rated() && !b.Solved()
	if rated {
		v.difficulty.SetText("Difficulty " + f.Difficulty.Figure())
		v.grade.SetText(f.Difficulty.Word())
	}
	ui.Show(rated, v.difficulty, v.grade)
	ui.Show(len(f.Removed) > 0, v.fix)
	v.verdictRow.Refresh()
	v.draw()
}

var terms = []window.Term{
	{Name: "Select", Meaning: "Drag over a region, or hold Shift and press the arrows. Then drag it, or press the arrows, to move it; hold Ctrl to drag a copy. " +
		"Cut, copy, turn, flip and Delete act on it, and Escape lets it go. Locked cells stay behind."},
	{Name: "Difficulty", Meaning: "How hard people are likely to find the level, from 0 to 100. A ~ marks an estimate."},
	view.DepthTerm,
}

func fixAdvice(f edit.Finding) string {
	switch {
	case f.Searching:
		return "Looking for a wall to remove…"
	case len(f.Fixing) == 1:
		return "Removing the marked wall fixes it."
	case len(f.Fixing) == 2:
		return "Removing either marked wall fixes it."
	case len(f.Fixing) > 2:
		return fmt.Sprintf("Removing any one of the %d marked walls fixes it.", len(f.Fixing))
	case len(f.Removed) > 0:
		return "Removing both marked walls fixes it."
	case f.Undecided:
		return "No fix turned up in the time allowed."
	}
	return "Removing one or two unlocked walls does not fix it."
}
