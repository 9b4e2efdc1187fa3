package edit

import (
	"context"
	"fmt"
	"slices"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/model/sokoban"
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

// verdict says what is known of a board, and what to do about it.
func verdict(b sokoban.Board, f edit.Finding) (words string, tone ui.Tone, advice string) {
	masked := b.Count().Masked
	switch err := b.Validate(); {
	case masked > 0:
		return ui.Plural(masked, "cell is", "cells are") + " erased", ui.Accent, "Paint " + ui.Noun(masked, "it", "them") + ", or press Fill and the model will."
	case err != nil:
		return ui.Sentence(err.Error()), ui.Warn, "A level needs one player, and a goal for each box. Furnish can place them."
	case f.Before.Status == solver.Unknown:
		return "Unknown", ui.Warn, fmt.Sprintf("The solver gave up after %s positions. The level may well be solvable.", ui.Count(f.Before.Nodes))
	case f.Before.Status == solver.Unsolvable:
		return "Unsolvable", ui.Bad, fixAdvice(f)
	case f.Before.Status != solver.Solved:
		return "Solving…", ui.Muted, ""
	case f.Before.Pushes == 0:
		return "Every box starts on a goal", ui.Warn, ""
	}
	words = "Solvable in " + ui.Plural(f.Before.Pushes, "push", "pushes")
	if !f.Before.Proved {
		words += " or fewer"
	}
	advice = ui.Plural(f.Before.Moves, "move", "moves")
	if f.Difficulty.Depth > 0 {
		advice += " · depth " + f.Difficulty.DepthFigure()
	}
	if !b.Enclosed() {
		advice += " · the walls have a gap, which some programs refuse"
	}
	return words, ui.Good, advice
}

func (v *View) showFinding() {
	b, f := v.editor.Board(), v.finding
	words, tone, advice := verdict(b, f)
	v.verdict.Set(words, tone)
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
