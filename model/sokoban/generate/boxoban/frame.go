package boxoban

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/sokoban/generate/request"
)

// frame is the board to complete, and where it lies in the model's grid. A
// smaller board sits in the middle, with wall around it.
type frame struct {
	layout    network.Layout
	board     sokoban.Board
	locked    []bool // by cell of board
	beyond    []bool // the empty space around the level
	variation float64
	top, left int // the grid's first cell, in the board's coordinates
}

func newFrame(l network.Layout, r request.Request) (*frame, error) {
	f := &frame{layout: l, variation: r.Variation}
	f.board = l.Board(slices.Repeat([]sokoban.Tile{sokoban.Masked}, l.Cells()))
	if r.From != nil {
		var err error
		if f.board, err = sokoban.FromRows(r.From); err != nil {
			return nil, fmt.Errorf("the board to start from: %w", err)
		}
	}
	b := f.board
	if b.Width > l.Width || b.Height > l.Height {
		return nil, fmt.Errorf("the level is %d×%d, and this model draws at most %d×%d; a model for levels to order draws larger ones", b.Width, b.Height, l.Width, l.Height)
	}
	f.top = l.Border - (l.Height-b.Height)/2
	f.left = l.Border - (l.Width-b.Width)/2
	f.locked = make([]bool, len(b.Tiles))
	for _, cell := range r.Locked {
		if cell < 0 || cell >= len(b.Tiles) {
			return nil, fmt.Errorf("locked cell %d is not on the board", cell)
		}
		f.locked[cell] = true
	}
	f.beyond = emptySpace(b)
	open, players := 0, 0
	for cell, t := range b.Tiles {
		// A level keeps its border, and the empty space around it with the walls that shut it out.
		edge := r.From != nil && b.OnBorder(cell)
		if edge && t == sokoban.Masked {
			b.Tiles[cell] = sokoban.Wall
		}
		kept := f.locked[cell] || r.Variation == 0 || f.beyond[cell] || b.Touches(cell, f.beyond)
		f.locked[cell] = edge || t != sokoban.Masked && kept
		if !f.locked[cell] {
			open++
		} else if t.HasPlayer() {
			players++
		}
	}
	if open == 0 {
		return nil, errors.New("the level has no cell to fill: mark some with ?, or ask for a variation")
	}
	if players > 1 { // no drawing could make a level of that
		return nil, fmt.Errorf("the fixed cells hold %d players, and a level has one", players)
	}
	return f, nil
}

// emptySpace marks the bare floor that connects to the edge of the board, if
// walls shut it off from every piece and every cell to fill.
func emptySpace(b sokoban.Board) []bool {
	bare := func(cell int) bool { return b.Tiles[cell] == sokoban.Floor }
	space := b.FloodFromEdge(bare)
	for cell, t := range b.Tiles {
		if t != sokoban.Wall && !bare(cell) && !b.OnBorder(cell) && b.Touches(cell, space) {
			return make([]bool, len(b.Tiles))
		}
	}
	return space
}

// cell maps a cell of the grid to the board; -1 is the wall around a small one.
func (f *frame) cell(inGrid int) int {
	row, col := f.top+inGrid/f.layout.Cols(), f.left+inGrid%f.layout.Cols()
	if row < 0 || row >= f.board.Height || col < 0 || col >= f.board.Width {
		return -1
	}
	return row*f.board.Width + col
}

// begin masks what one attempt draws, and gives that board and its grid.
func (f *frame) begin(rng *rand.Rand) (start sokoban.Board, grid []sokoban.Tile) {
	start = f.board.Clone()
	if f.variation > 0 {
		diffusion.HideShare(start.Tiles, sokoban.Masked, f.variation, f.locked, rng)
	}
	grid = make([]sokoban.Tile, f.layout.Cells())
	for i := range grid {
		// The model knows the space around a level as wall.
		if cell := f.cell(i); cell >= 0 && !f.beyond[cell] {
			grid[i] = start.Tiles[cell]
		}
	}
	return start, grid
}
