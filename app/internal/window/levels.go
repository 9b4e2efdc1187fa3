package window

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"unmask/app/internal/ui"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// What the Play, Edit and Pack views share.

// starterLevel is in hand until the user has a level of their own.
func starterLevel() level.Level {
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

// levelTitle is the heading for the level at an index of the pack, or at -1.
func levelTitle(l level.Level, index int) string {
	switch {
	case l.Title != "" && strings.Trim(l.Title, "0123456789") == "":
		return "Level " + l.Title
	case l.Title != "":
		return l.Title
	case index >= 0:
		return fmt.Sprint("Level ", index+1)
	}
	return "Untitled level"
}

func levelSize(b sokoban.Board) string {
	return fmt.Sprintf("%d×%d, %s", b.Width, b.Height, ui.Plural(b.Count().Boxes, "box", "boxes"))
}

func levelFileName(l level.Level) string { return safeFileName(levelTitle(l, -1)) }

var errNoSolution = errors.New("no solution of this level is known")

func (s *shell) copyLevel(l level.Level) {
	if text, err := l.Text(); !s.fail(err) {
		s.copyText("the level", text)
	}
}

// holdsLevels tells boards from words that are meant for a field.
func holdsLevels(text string) bool {
	const enough = 1 << 16 // bytes; this runs on the UI thread
	p, err := level.Parse(text[:min(len(text), enough)])
	return len(text) > enough || err == nil && slices.ContainsFunc(p.Levels, func(l level.Level) bool { return l.Board.Height > 1 })
}

// pasteLevels reads the clipboard, and passes on the levels in it or else, unless moves is nil, the moves.
func (s *shell) pasteLevels(levels func(*level.Pack), moves func(string)) {
	text := s.App.Clipboard().Content()
	var p *level.Pack
	var lurd string
	s.run("", func(context.Context, *job) (err error) {
		if p, err = level.Parse(text); !errors.Is(err, level.ErrNoLevels) {
			return err
		}
		if moves == nil {
			return errors.New("the clipboard holds no level")
		}
		if lurd, err = level.FindMoves(text); err != nil {
			return fmt.Errorf("the clipboard holds neither a level nor moves: %w", err)
		}
		return nil
	}, func(err error) {
		switch {
		case err != nil:
		case p != nil:
			levels(p)
			s.fail(p.Trouble())
		default:
			moves(lurd)
		}
	})
}
