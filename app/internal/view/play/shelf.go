package play

import (
	"context"

	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/model/files/userdir"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/play"
)

// restore reads the games that earlier windows left unfinished.
func (v *View) restore() {
	window.Get(v.shell, "", func(context.Context) (play.Shelf, error) { return play.ReadShelf(userdir.Games()) }, func(games play.Shelf) {
		v.shelf = games.With(v.shelf...)
	})
}

// firstLevel is the level of the last unfinished game, or else the pack's.
func (v *View) firstLevel() (l level.Level, source int) {
	pack := window.Find[view.Pack](v.shell)
	if len(v.shelf) == 0 {
		return pack.LevelInHand()
	}
	l = v.shelf[0].Level
	if e := pack.Project().WithBoard(l.Board); e != nil {
		return e.Level, e.ID
	}
	return l, 0
}

// resume takes a game that has just begun to where it was left.
func (v *View) resume() {
	if end, _ := v.game.PlanPushes(v.shelf.Moves(v.level.Board)); end > 0 {
		v.game.Seek(end)
		v.advice = advice{v.game.Board(), "Your unfinished game is back. R restarts."}
	}
}

// shelve notes the game as it stands.
func (v *View) shelve() {
	game := play.Unfinished{Level: v.level}
	if !v.game.Solved() {
		game.Moves = v.game.Played()
	}
	if game.Moves != v.shelf.Moves(v.level.Board) {
		v.shelf = v.shelf.With(game)
		v.shell.Store("game\n"+v.level.Board.String(), "this game will not come back after a restart", func() error { return play.Shelve(userdir.Games(), game) })
	}
}
