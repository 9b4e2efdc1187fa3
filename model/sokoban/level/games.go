package level

import (
	"slices"
	"strings"

	"unmask/model/sokoban/level/internal/xsb"
)

// expandGames writes out the counts in every game.
func (r *reader) expandGames() error {
	countsLast := countsComeLast(r.Levels)
	for i, l := range r.Levels {
		r.Levels[i].Games = nil
		for _, g := range l.Games {
			if countsLast {
				g.Moves = xsb.CountsFirst(g.Moves)
			}
			var err error
			if g.Moves, err = xsb.ParseMoves(g.Moves, xsb.MaxMoves); err != nil {
				r.Problems = append(r.Problems, Problem{Line: l.Line, Title: l.Title, Reason: "a saved game was left out: " + err.Error(), Index: i})
			} else {
				r.Levels[i].Games = append(r.Levels[i].Games, g)
			}
			if err := r.spend(len(g.Moves)); err != nil {
				return err
			}
		}
	}
	return nil
}

// countsComeLast reports whether a file writes two moves right as "r2", not "2r". Its first
// games with counts decide: by how many solve their levels, and then by how many can be read.
func countsComeLast(levels []Level) bool {
	const enough, longest = 20, 100_000
	score := func(l Level, text string) int {
		switch moves, err := xsb.ParseMoves(text, longest); {
		case err != nil:
			return 0
		case Game{Moves: moves}.solves(l.Board):
			return 1 + enough
		}
		return 1
	}
	var seen, gain int
	for _, l := range levels {
		for _, g := range l.Games {
			if seen < enough && strings.ContainsAny(g.Moves, xsb.Digits) {
				seen++
				gain += score(l, xsb.CountsFirst(g.Moves)) - score(l, g.Moves)
			}
		}
	}
	return gain > 0
}

func (r *reader) noteWrongSolutions() {
	var wrong []int // for each, its level
	for i, l := range r.Levels {
		wrong = append(wrong, slices.Repeat([]int{i}, len(l.WrongSolutions()))...)
	}
	if wrong != nil {
		l := r.Levels[wrong[0]]
		r.notice("a saved solution%s does not solve its level, and was kept: %s, on line %d", andMore(len(wrong)), l.Name(wrong[0]), l.Line)
	}
}
