// Package tiles learns any game whose levels are grids of symbols, from examples
// alone. It knows no rules, so it cannot tell whether a level can be played.
package tiles

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"unmask/model/train"
)

// Token is a symbol's place in an Alphabet.
type Token = uint8

// Mask is the token of a cell that is still to be filled.
const Mask Token = 255

// Limits on a game and its levels.
const (
	MaxSymbols = 64
	MinSide    = 3
	MaxSide    = 4096
	MaxCells   = 1 << 18
)

// Grid is a level, with its cells in reading order.
type Grid struct {
	Width, Height int
	Cells         []Token
}

// Blank is a grid with every cell still to be filled.
func Blank(width, height int) Grid {
	return Grid{width, height, slices.Repeat([]Token{Mask}, width*height)}
}

// Clone copies the cells.
func (g Grid) Clone() Grid { return Grid{g.Width, g.Height, slices.Clone(g.Cells)} }

// Count is how many cells hold a token.
func (g Grid) Count(t Token) int { return bytes.Count(g.Cells, []Token{t}) }

// key is equal for equal grids.
func (g Grid) key() string { return fmt.Sprint(g.Width, " ", string(g.Cells)) }

// The sides of a cell are numbered clockwise from the top.
const sides = 4

// beside is the cell on one side of another, or -1 beyond the edge.
func (g Grid) beside(cell, side int) int {
	x := cell%g.Width + [sides]int{0, 1, 0, -1}[side]
	y := cell/g.Width + [sides]int{-1, 0, 1, 0}[side]
	if x < 0 || y < 0 || x >= g.Width || y >= g.Height {
		return -1
	}
	return y*g.Width + x
}

// Between gives the cells of the rectangle that has two cells at opposite corners.
func (g Grid) Between(a, b int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := min(a, b) / g.Width; y <= max(a, b)/g.Width; y++ {
			for x := min(a%g.Width, b%g.Width); x <= max(a%g.Width, b%g.Width); x++ {
				if !yield(y*g.Width + x) {
					return
				}
			}
		}
	}
}

// part copies a rectangle, which must lie inside the grid.
func (g Grid) part(left, top, width, height int) Grid {
	part := Grid{Width: width, Height: height}
	for y := top; y < top+height; y++ {
		part.Cells = append(part.Cells, g.Cells[y*g.Width+left:][:width]...)
	}
	return part
}

// mirrored swaps left and right.
func (g Grid) mirrored() Grid {
	g = g.Clone()
	for row := range slices.Chunk(g.Cells, g.Width) {
		slices.Reverse(row)
	}
	return g
}

// turned is the grid after a quarter turn clockwise.
func (g Grid) turned() Grid {
	turned := Blank(g.Height, g.Width)
	for cell, t := range g.Cells {
		turned.Cells[cell%g.Width*g.Height+g.Height-1-cell/g.Width] = t
	}
	return turned
}

// Alphabet is a game's symbols, the commonest first.
type Alphabet struct {
	Symbols []string `json:"symbols"`
	// CSV is set where commas part the symbols of a row, as in Tiled's layers.
	CSV bool `json:"csv,omitempty"`
}

// Token finds a symbol. The word "space" also names a space.
func (a Alphabet) Token(symbol string) (Token, error) {
	if symbol == "space" {
		symbol = " "
	}
	at := slices.Index(a.Symbols, symbol)
	if at < 0 {
		return 0, fmt.Errorf("%q is not one of the model's symbols, which are %s", symbol, a)
	}
	return Token(at), nil
}

// Translate gives a grid of another alphabet in this one's tokens.
func (a Alphabet) Translate(g Grid, from Alphabet) (Grid, error) {
	g = g.Clone()
	for cell, t := range g.Cells {
		var err error
		if t != Mask {
			if g.Cells[cell], err = a.Token(from.Symbols[t]); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}

// Name is a token's symbol in a form that can be seen.
func (a Alphabet) Name(t Token) string { return strings.ReplaceAll(a.Symbols[t], " ", "space") }

// String lists the symbols.
func (a Alphabet) String() string {
	names := make([]string, len(a.Symbols))
	for t := range names {
		names[t] = a.Name(Token(t))
	}
	return strings.Join(names, " ")
}

// Rows writes a finished grid as the examples were written.
func (a Alphabet) Rows(g Grid) (rows []string) {
	separator := ""
	if a.CSV {
		separator = ","
	}
	symbols := make([]string, g.Width)
	for row := range slices.Chunk(g.Cells, g.Width) {
		for x, t := range row {
			symbols[x] = a.Symbols[t]
		}
		rows = append(rows, strings.Join(symbols, separator))
	}
	return rows
}

// Sample is a grid as a run's log or a comparison keeps it.
func (a Alphabet) Sample(g Grid) train.Sample {
	return train.Sample{Rows: a.Rows(g), Symbols: a.Symbols}
}
