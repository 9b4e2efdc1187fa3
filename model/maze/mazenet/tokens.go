// Package mazenet solves mazes by masked diffusion. It holds three networks (the
// published GridDiT, a looped convolution and value iteration), their training tasks, and the
// decoder that they share. docs/mazes.md describes them.
package mazenet

import "unmask/model/maze"

// symbol is what a cell holds while a maze is being solved.
type symbol uint8

// The tokens, numbered as published.
const (
	maskToken symbol = iota
	wallToken
	openToken
	pathToken
	numTokens = 4
)

// givens is a maze with everything masked but its walls and its ends.
func givens(m maze.Maze) []symbol {
	board := make([]symbol, m.Cells())
	for cell, wall := range m.Walls {
		if wall {
			board[cell] = wallToken
		}
	}
	board[m.Start], board[m.Goal] = pathToken, pathToken
	return board
}

func label(onPath bool) symbol {
	if onPath {
		return pathToken
	}
	return openToken
}

func countMasked(board []symbol) (n int) {
	for _, token := range board {
		if token == maskToken {
			n++
		}
	}
	return n
}
