package tidy

import (
	"cmp"
	"fmt"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// keepGames gives the result the old level's games, fitted to its board as filled.
func (r *Result) keepGames(old level.Level, filled sokoban.Board) {
	r.Level.Games = nil
	narrower := !old.Board.Compact().Equal(filled.Compact())
	for i, g := range old.Games {
		name := cmp.Or(g.Title, fmt.Sprint("game ", i+1))
		moves := strings.ReplaceAll(g.Moves, "*", "")
		_, played, errOld := old.Board.Replay(moves)
		_, _, errNew := filled.Replay(moves)
		switch {
		case narrower && strings.HasPrefix(moves, "["): // a reverse game cannot be checked
			r.Dropped = append(r.Dropped, name)
			continue
		case errOld == nil && errNew != nil:
			rerouted, ok := reroute(filled, played)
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

// reroute makes a game's pushes on a board with more walls, by the shortest walks there.
func reroute(b sokoban.Board, played string) (moves string, ok bool) {
	var out strings.Builder
	player := b.Player() // in the old game
	for _, letter := range []byte(played) {
		d, _ := sokoban.DirectionOf(letter)
		if sokoban.IsPush(letter) {
			walk, reaches := b.Walk(b.Player(), player)
			after, step, err := b.Replay(walk + string(letter))
			if !reaches || err != nil {
				return "", false
			}
			b = after
			out.WriteString(step)
		}
		player = b.Neighbour(player, d)
	}
	return out.String(), out.Len() > 0
}
