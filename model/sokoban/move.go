package sokoban

import (
	"errors"
	"fmt"
	"strings"
)

// Direction is one of the four ways to move.
type Direction uint8

// The directions, clockwise in the order of their letters: LURD.
const (
	Left Direction = iota
	Up
	Right
	Down
)

const moveLetters = "lurdLURD"

// Opposite is the direction that undoes d.
func (d Direction) Opposite() Direction { return d ^ 2 }

// Letter is the move in LURD notation: a capital for a push.
func (d Direction) Letter(push bool) byte {
	if push {
		return moveLetters[4+d]
	}
	return moveLetters[d]
}

// DirectionOf returns the direction of a LURD letter in either case.
func DirectionOf(letter byte) (Direction, bool) {
	i := strings.IndexByte(moveLetters, letter)
	return Direction(i & 3), i >= 0
}

// IsPush reports whether a LURD letter is a capital.
func IsPush(letter byte) bool { return 'A' <= letter && letter <= 'Z' }

// CountPushes counts the capitals in moves.
func CountPushes(moves string) (n int) {
	for _, letter := range []byte(moves) {
		if IsPush(letter) {
			n++
		}
	}
	return n
}

// UpToPush is the moves that come before the nth push, counting from 0, or all if there is none.
func UpToPush(moves string, n int) string {
	for i, letter := range []byte(moves) {
		if IsPush(letter) {
			n--
		}
		if n < 0 {
			return moves[:i]
		}
	}
	return moves
}

// Neighbour returns the cell next to cell, or -1 beyond the edge.
func (b Board) Neighbour(cell int, d Direction) int {
	switch {
	case d == Left && cell%b.Width > 0:
		return cell - 1
	case d == Up && cell >= b.Width:
		return cell - b.Width
	case d == Right && cell%b.Width < b.Width-1:
		return cell + 1
	case d == Down && cell+b.Width < len(b.Tiles):
		return cell + b.Width
	}
	return -1
}

// Free reports whether cell is on the board and holds neither a wall nor a box.
func (b Board) Free(cell int) bool {
	return b.Open(cell) && b.Tiles[cell] != Masked && !b.Tiles[cell].HasBox()
}

// Step moves the player from a cell, if that is legal, changing b's tiles. It returns
// the player's cell afterwards, and reports whether a box was pushed.
func (b Board) Step(from int, d Direction) (to int, pushed bool) {
	// On a malformed board, a second player is in the way like a wall.
	empty := func(cell int) bool { return b.Free(cell) && !b.Tiles[cell].HasPlayer() }
	to = b.Neighbour(from, d)
	if to >= 0 && b.Tiles[to].HasBox() {
		beyond := b.Neighbour(to, d)
		if !empty(beyond) {
			return from, false
		}
		b.Put(Box, beyond)
		pushed = true
	} else if !empty(to) {
		return from, false
	}
	b.Lift(from)
	b.Put(Player, to)
	return to, pushed
}

// Replay plays LURD moves, in either case, on a copy of b. It returns the last
// position and the moves with capitals for exactly the pushes. At an illegal
// move it returns what was played before it, and an error.
func (b Board) Replay(moves string) (end Board, played string, err error) {
	end = b.Clone()
	player := end.Player()
	if player < 0 {
		return end, "", errors.New("no player")
	}
	letters := make([]byte, 0, len(moves))
	for i, letter := range []byte(moves) {
		d, ok := DirectionOf(letter)
		if !ok {
			return end, string(letters), fmt.Errorf("move %d, %q, is not one of lurd", i+1, letter)
		}
		to, pushed := end.Step(player, d)
		if to == player {
			return end, string(letters), fmt.Errorf("move %d, %q, is blocked", i+1, letter)
		}
		player = to
		letters = append(letters, d.Letter(pushed))
	}
	return end, string(letters), nil
}
