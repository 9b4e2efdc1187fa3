package corpus

import (
	"bytes"
	"slices"

	"unmask/model/sokoban"
)

const boxobanSide = 10

// boxobanTiles maps a character to its tile, or to Masked if it is none.
var boxobanTiles = func() (table [256]sokoban.Tile) {
	for i := range table {
		table[i] = sokoban.Masked
	}
	for t := range sokoban.Masked {
		table[t.Symbol()] = t
	}
	return table
}()

// boxobanBoards is the fast path for the half million levels of Boxoban. It returns
// nil unless all of text is well-formed, walled 10×10 levels, each under a ";" line.
func boxobanBoards(text []byte) (boards []sokoban.Board) {
	tiles, rows := make([]sokoban.Tile, 0, len(text)), boxobanSide
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		line = bytes.TrimRight(line, "\r\n")
		switch {
		case rows == boxobanSide && len(line) == 0:
		case rows == boxobanSide && line[0] == ';':
			rows = 0
		case rows == boxobanSide, len(line) != boxobanSide, line[0] != '#', line[boxobanSide-1] != '#',
			(rows == 0 || rows == boxobanSide-1) && string(line) != "##########":
			return nil
		default:
			for _, symbol := range line {
				tiles = append(tiles, boxobanTiles[symbol])
			}
			rows++
		}
	}
	for cells := range slices.Chunk(tiles, boxobanSide*boxobanSide) {
		b := sokoban.Board{Width: boxobanSide, Height: boxobanSide, Tiles: cells}
		if b.Validate() != nil { // also one that was cut short
			return nil
		}
		boards = append(boards, b)
	}
	return boards
}
