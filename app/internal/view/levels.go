package view

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/files/safefile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// StarterLevel is in hand until the user has a level of their own.
func StarterLevel() level.Level {
	return level.Level{Title: "A first level", Board: sokoban.MustParse(`
##########
##########
###  ## ##
## $   . #
#  #@ .  #
#   $$ $ #
#.###   .#
# ####   #
######  ##
##########`)}
}

// LevelTitle is the heading for the level at an index of the pack, or at -1.
func LevelTitle(l level.Level, index int) string {
	switch {
	case isNumber(l.Title):
		return "Level " + l.Title
	case l.Title != "":
		return l.Title
	case index >= 0:
		return fmt.Sprint("Level ", index+1)
	}
	return "Untitled level"
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// LevelSize gives a board's sides and boxes in words.
func LevelSize(b sokoban.Board) string {
	return fmt.Sprintf("%d×%d, %s", b.Width, b.Height, ui.Plural(b.Count().Boxes, "box", "boxes"))
}

// ExportBoard saves a picture of a position, named after its level.
func ExportBoard(s *window.Shell, l level.Level, b sokoban.Board) {
	ExportPNG(s, safefile.Name(LevelTitle(l, -1)), canvas.Scene{Board: b})
}

// ExportMoves saves a film of moves that are played from a level's start.
func ExportMoves(s *window.Shell, l level.Level, moves string) {
	ExportGIF(s, safefile.Name(LevelTitle(l, -1)), canvas.Playthrough(canvas.Scene{Board: l.Board}, moves))
}

// Known reports whether there are moves, and otherwise says that no solution is known.
func Known(s *window.Shell, moves string) bool {
	if moves == "" {
		s.Fail(errors.New("no solution of this level is known"))
	}
	return moves != ""
}

func CopySolution(s *window.Shell, moves string) {
	if Known(s, moves) {
		s.CopyText("the solution", moves)
	}
}

func CopyLevel(s *window.Shell, l level.Level) {
	if text, err := l.Text(); !s.Fail(err) {
		s.CopyText("the level", text)
	}
}

// PasteLevels reads the clipboard, and passes on the levels in it or else, unless moves is nil, the moves.
func PasteLevels(s *window.Shell, levels func(*level.Pack), moves func(string)) {
	text := s.App.Clipboard().Content()
	var lurd string
	ReadLevels(s, "", level.Options{}, func(_ context.Context, o level.Options) (p *level.Pack, err error) {
		p, lurd, err = o.ParseClipboard(text, moves != nil)
		return p, err
	}, func(p *level.Pack) {
		if p == nil {
			moves(lurd)
			return
		}
		levels(p)
		s.Fail(p.Trouble())
	})
}

// ArrowKeys gives the direction of each arrow, and of W, A, S and D.
var ArrowKeys = map[fyne.KeyName]sokoban.Direction{
	fyne.KeyLeft: sokoban.Left, fyne.KeyUp: sokoban.Up, fyne.KeyRight: sokoban.Right, fyne.KeyDown: sokoban.Down,
	fyne.KeyA: sokoban.Left, fyne.KeyW: sokoban.Up, fyne.KeyD: sokoban.Right, fyne.KeyS: sokoban.Down,
}

// VerdictTerms explains what the solver says of a level.
var VerdictTerms = []window.Term{
	{Name: "Solvable, unsolvable", Meaning: "The solver found a solution, or proved that there is none."},
	{Name: "Unknown", Meaning: "The solver reached its limit before it found either."},
	{Name: "Malformed", Meaning: "Not a level: it lacks one player, or a goal for each box."},
}

// DepthTerm explains the measure that levels are ordered by.
var DepthTerm = window.Term{Name: "Depth", Meaning: "The fewest turns that solve a level, a turn being any run of pushes of one box. " +
	"The more often you must leave a box and come back to it, the deeper the level. A + marks a lower bound."}

// EffortTerm explains the measure of difficulty.
var EffortTerm = window.Term{Name: "Effort", Meaning: "How many positions the solver had to examine: a rough measure of difficulty."}
