package corpus

import (
	"bytes"
	"slices"

	"unmask/model/sokoban"
)

const (
	boxobanSide  = 10
	boxobanBytes = 114 // the least that a level takes
)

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

// appendBoxoban is the fast path for the half million levels of Boxoban. It adds none, and
// reports false, unless all of text is well-formed, walled 10×10 levels, each under a ";" line.
func appendBoxoban(boards []sokoban.Board, text []byte) ([]sokoban.Board, bool) {
	const cells = boxobanSide * boxobanSide
	tiles := make([]sokoban.Tile, 0, len(text)/boxobanBytes*cells)
	rows := boxobanSide
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		line = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
		switch {
		case rows == boxobanSide && len(line) == 0:
		case rows == boxobanSide && line[0] == ';':
			rows = 0
		case rows == boxobanSide, len(line) != boxobanSide, line[0] != '#', line[boxobanSide-1] != '#',
			(rows == 0 || rows == boxobanSide-1) && string(line) != "##########":
			return boards, false
		default:
			for _, symbol := range line {
				tiles = append(tiles, boxobanTiles[symbol])
			}
			rows++
		}
	}
	more := boards
	for one := range slices.Chunk(tiles, cells) {
		b := sokoban.Board{Width: boxobanSide, Height: boxobanSide, Tiles: one}
		if b.Validate() != nil { // also one that was cut short
			return boards, false
		}
		more = append(more, b)
	}
	return more, len(tiles) > 0
}
