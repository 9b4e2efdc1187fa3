package sokoban

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxSide is the greatest width or height of a board that is read or edited.
const MaxSide = 255

// TileOf returns the tile that a character stands for, in any usual spelling.
func TileOf(symbol rune) (Tile, bool) {
	switch symbol {
	case '#':
		return Wall, true
	case ' ', '-', '_':
		return Floor, true
	case '@', 'p':
		return Player, true
	case '$', 'b':
		return Box, true
	case '.':
		return Goal, true
	case '*', 'B':
		return BoxOnGoal, true
	case '+', 'P':
		return PlayerOnGoal, true
	case '?':
		return Masked, true
	}
	return Wall, false
}

// Parse reads a board typed as lines of tiles, with ? for Masked. It ignores
// empty lines around the board and does not call Validate.
func Parse(text string) (Board, error) {
	text = strings.Trim(strings.ReplaceAll(text, "\r", ""), "\n")
	return FromRows(strings.Split(text, "\n"))
}

// MustParse is Parse for boards written in source code. It panics on an error.
func MustParse(text string) Board {
	b, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return b
}

// FromRows makes a board from rows of tiles. Short rows are padded with floor.
func FromRows(rows []string) (Board, error) {
	b := Board{Height: len(rows)}
	for _, row := range rows {
		b.Width = max(b.Width, len(row))
	}
	if b.Width == 0 {
		return Board{}, errors.New("the board is empty")
	}
	if b.Width > MaxSide || b.Height > MaxSide {
		return Board{}, fmt.Errorf("the board is %d×%d; the limit is %d×%d", b.Width, b.Height, MaxSide, MaxSide)
	}
	b.Tiles = slices.Repeat([]Tile{Floor}, b.Width*b.Height)
	for r, row := range rows {
		for c, symbol := range row {
			t, ok := TileOf(symbol)
			if !ok {
				return Board{}, fmt.Errorf("%q in row %d is not a tile", symbol, r+1)
			}
			b.Tiles[r*b.Width+c] = t
		}
	}
	return b, nil
}

// Rows returns the board as text, each row at full width.
func (b Board) Rows() []string {
	symbols := make([]byte, len(b.Tiles))
	for cell, t := range b.Tiles {
		symbols[cell] = t.Symbol()
	}
	all := string(symbols)
	rows := make([]string, b.Height)
	for r := range rows {
		rows[r] = all[r*b.Width : (r+1)*b.Width]
	}
	return rows
}

// String returns the rows joined by newlines, with none at the end.
func (b Board) String() string { return strings.Join(b.Rows(), "\n") }
