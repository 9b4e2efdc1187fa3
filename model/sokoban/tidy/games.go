package tidy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// keepGames gives the result a level's games, fitted to its board as filled. That has the same cells as old, the board before.
func (r *Result) keepGames(l level.Level, old, filled sokoban.Board) {
	r.Level.Games = nil
	narrower := !old.Compact().Equal(filled.Compact())
	for i, g := range l.Games {
		name := cmp.Or(g.Title, fmt.Sprint("game ", i+1))
		moves := strings.ReplaceAll(g.Moves, "*", "")
		_, played, errOld := l.Board.Replay(moves)
		_, _, errNew := filled.Replay(moves)
		switch {
		case narrower && strings.HasPrefix(moves, "["): // a reverse game cannot be checked
			r.Dropped = append(r.Dropped, name)
			continue
		case errOld == nil && errNew != nil:
			rerouted, ok := reroute(filled, old.Pushes(played))
			if !ok {
				r.Dropped = append(r.Dropped, name)
				continue
			}
			if usual := level.Solved(filled, played).Games[0].Title; g.Title == usual {
				g.Title = level.Solved(filled, rerouted).Games[0].Title
			}
			g.Moves = rerouted
			r.Mended = append(r.Mended, name)
		}
		r.Level.Games = append(r.Level.Games, g)
	}
}

// reroute makes a game's pushes on a board with more walls, by the shortest walks there, if that can be done.
func reroute(b sokoban.Board, pushes []sokoban.Push) (moves string, ok bool) {
	moves = b.Spell(pushes)
	_, _, err := b.Replay(moves)
	return moves, moves != "" && err == nil && slices.Equal(b.Pushes(moves), pushes)
}
