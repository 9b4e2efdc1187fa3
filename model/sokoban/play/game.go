// Package play is a game of Sokoban in progress: its moves, undo, routes and hints.
package play

import (
	"fmt"
	"slices"
	"strings"

	"unmask/model/sokoban"
)

// Game is a line of moves and a position on it. The moves ahead of the position
// are those that were undone, or have been planned and not yet made.
type Game struct {
	start, board sokoban.Board
	line         string // LURD, with capitals for exactly the pushes
	stops        []int  // where each step of undo ends, in order
	at           int
}

// New starts a game on a well-formed board.
func New(b sokoban.Board) *Game { return &Game{start: b, board: b} }

// Board is the present position. The caller must not change it.
func (g *Game) Board() sokoban.Board { return g.board }

// Solved reports whether every box is on a goal.
func (g *Game) Solved() bool { return g.board.Solved() }

// Played is the moves up to the present position.
func (g *Game) Played() string { return g.line[:g.at] }

// Line is all the moves, those ahead too.
func (g *Game) Line() string { return g.line }

// Moves is the number of moves made, which is the position on the line.
func (g *Game) Moves() int { return g.at }

// Pushes is the number of pushes made.
func (g *Game) Pushes() int { return sokoban.CountPushes(g.Played()) }

// Last is the letter of the last move made, or 0.
func (g *Game) Last() byte {
	if g.at == 0 {
		return 0
	}
	return g.line[g.at-1]
}

// Move makes one move, if it is legal.
func (g *Game) Move(d sokoban.Direction) bool {
	end, err := g.Plan(string(d.Letter(false)))
	g.Seek(end)
	return err == nil
}

// Plan puts moves ahead of the position, as one step of undo, and returns where
// they end. The moves that were ahead stay if these only repeat their start. Of
// moves that turn illegal, it plans those before the error.
func (g *Game) Plan(moves string) (end int, err error) {
	_, played, err := g.board.Replay(moves)
	end = g.at + len(played)
	if played == "" {
		return end, err
	}
	repeats := strings.HasPrefix(g.line[g.at:], played)
	if !repeats {
		g.line = g.Played() + played
	}
	g.stops = slices.DeleteFunc(g.stops, func(stop int) bool { return stop >= g.at && (stop <= end || !repeats) })
	i, _ := slices.BinarySearch(g.stops, g.at)
	g.stops = slices.Insert(g.stops, i, g.at, end)
	return end, err
}

// PlanPushes is Plan with a step of undo for each push.
func (g *Game) PlanPushes(moves string) (end int, err error) {
	end, err = g.Plan(moves)
	for i := g.at; i < end-1; i++ {
		if sokoban.IsPush(g.line[i]) {
			g.stops = append(g.stops, i+1)
		}
	}
	slices.Sort(g.stops)
	return end, err
}

// Paste plans a whole game from the start, and returns where its moves end. Moves
// that solve nothing from the start, but are legal from here, continue the game instead.
func (g *Game) Paste(moves string) (end int, err error) {
	whole, played, errWhole := g.start.Replay(moves)
	_, _, errHere := g.board.Replay(moves)
	if errHere != nil && played != "" || errWhole == nil && whole.Solved() {
		g.Seek(0)
	}
	if end, err = g.PlanPushes(moves); err != nil {
		err = fmt.Errorf("the moves do not fit this level: %w", err)
	}
	return end, err
}

// Seek goes to a position on the line.
func (g *Game) Seek(position int) {
	position = max(0, min(position, len(g.line)))
	if position < g.at {
		g.board = g.start
		g.at = 0
	}
	g.board, _, _ = g.board.Replay(g.line[g.at:position])
	g.at = position
}

// Undo takes back the last move, walk or drag.
func (g *Game) Undo() {
	if i, _ := slices.BinarySearch(g.stops, g.at); i > 0 {
		g.Seek(g.stops[i-1])
	}
}

// Redo makes the next step of the line.
func (g *Game) Redo() {
	if i, _ := slices.BinarySearch(g.stops, g.at+1); i < len(g.stops) {
		g.Seek(g.stops[i])
	}
}
