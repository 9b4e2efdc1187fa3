// Package network joins Sokoban boards to networks: it encodes boards, asks a
// network about them, and draws new ones. Nothing here knows how the game is
// played, so what it draws owes nothing to a solver.
package network

import (
	"fmt"
	"slices"

	"unmask/model/internal/valid"
	"unmask/model/sokoban"
)

// Layout is what a model's boards have in common.
type Layout struct {
	Height int `json:"height"`
	Width  int `json:"width"`
	// Border is 1 if the outermost cells are always wall and not modelled, else 0.
	Border   int `json:"border"`
	MinBoxes int `json:"min_boxes"`
	MaxBoxes int `json:"max_boxes"`
	// Stacked reports whether a box or the player ever starts on a goal.
	Stacked bool `json:"stacked"`
	// Oriented says that the network is told how a board was turned and mirrored.
	// It can then learn from all eight, although the corpus is not symmetric.
	Oriented bool `json:"oriented,omitempty"`
	// Objective is Autoregressive, RasterMasks, or empty for masked diffusion.
	Objective string `json:"objective,omitempty"`
}

// The objectives that train in raster order. Both show a board up to some cell.
const (
	Autoregressive = "autoregressive" // asks for that cell alone
	RasterMasks    = "raster"         // asks for it and all that follow
)

// FixedOrder reports whether the network has learned only to continue a board in raster order.
func (l Layout) FixedOrder() bool { return l.Objective != "" }

// MaxSide is the greatest width or height of a model's boards.
const MaxSide = 64

// Check refuses a layout that no corpus could have.
func (l Layout) Check() error {
	switch {
	case l.Border < 0 || l.Border > 1 || l.Rows() < 1 || l.Cols() < 1 || max(l.Height, l.Width) > MaxSide:
		return fmt.Errorf("boards of %d×%d cells are out of range: a model's sides are from 3 to %d", l.Width, l.Height, MaxSide)
	case l.MinBoxes < 1 || l.MinBoxes > l.MaxBoxes || l.MaxBoxes >= l.Cells():
		return fmt.Errorf("%d to %d boxes do not fit boards of %d×%d cells", l.MinBoxes, l.MaxBoxes, l.Width, l.Height)
	case l.FixedOrder():
		return valid.OneOf("objective", l.Objective, Autoregressive, RasterMasks)
	}
	return nil
}

// Rows is the height of the modelled part of a board, its grid.
func (l Layout) Rows() int { return l.Height - 2*l.Border }

// Cols is the width of the grid.
func (l Layout) Cols() int { return l.Width - 2*l.Border }

// Cells is the size of the grid.
func (l Layout) Cells() int { return l.Rows() * l.Cols() }

// GridOf copies the modelled part of a board.
func (l Layout) GridOf(b sokoban.Board) []sokoban.Tile {
	return b.Centred(l.Cols(), l.Rows()).Tiles
}

// Board copies a grid, and puts the border back.
func (l Layout) Board(grid []sokoban.Tile) sokoban.Board {
	inner := sokoban.Board{Width: l.Cols(), Height: l.Rows(), Tiles: grid}
	return inner.Centred(l.Width, l.Height)
}

// Piece is something that stands or lies on the floor.
type Piece int

// The pieces, in the order that they are placed.
const (
	Goal Piece = iota
	Box
	Player
	NumPieces
)

// Pieces is a number of each piece.
type Pieces [NumPieces]int

// Spot is a piece on a grid.
type Spot struct {
	Piece
	Cell int
}

// Spots lists a grid's pieces, kind by kind.
func Spots(grid []sokoban.Tile) (spots []Spot) {
	for p := range NumPieces {
		for cell, t := range grid {
			if p.In(t) {
				spots = append(spots, Spot{p, cell})
			}
		}
	}
	return spots
}

// In reports whether the tile has the piece.
func (p Piece) In(t sokoban.Tile) bool {
	return [NumPieces]bool{Goal: t.HasGoal(), Box: t.HasBox(), Player: t.HasPlayer()}[p]
}

// stacks lists each piece's tiles without it and with it. The first is on bare floor.
var stacks = [NumPieces][][2]sokoban.Tile{
	Goal:   {{sokoban.Floor, sokoban.Goal}, {sokoban.Box, sokoban.BoxOnGoal}, {sokoban.Player, sokoban.PlayerOnGoal}},
	Box:    {{sokoban.Floor, sokoban.Box}, {sokoban.Goal, sokoban.BoxOnGoal}},
	Player: {{sokoban.Floor, sokoban.Player}, {sokoban.Goal, sokoban.PlayerOnGoal}},
}

// Lift is a tile that has the piece, without it.
func (p Piece) Lift(t sokoban.Tile) sokoban.Tile {
	return stacks[p][slices.IndexFunc(stacks[p], func(s [2]sokoban.Tile) bool { return s[1] == t })][0]
}

// put is the tile with the piece added, if the corpus has such tiles.
func (l Layout) put(p Piece, t sokoban.Tile) (sokoban.Tile, bool) {
	for i, s := range stacks[p] {
		if s[0] == t && (i == 0 || l.Stacked) {
			return s[1], true
		}
	}
	return t, false
}

func countPieces(grid []sokoban.Tile) (n Pieces, masked int) {
	c := sokoban.Board{Tiles: grid}.Count()
	return Pieces{Goal: c.Goals, Box: c.Boxes, Player: c.Players}, c.Masked
}

// lacking is the pieces that a grid needs to have the corpus's counts.
func (l Layout) lacking(n Pieces) Pieces {
	boxes := max(l.MinBoxes, n[Goal], n[Box])
	return Pieces{Goal: boxes - n[Goal], Box: boxes - n[Box], Player: max(0, 1-n[Player])}
}

// allows says whether a tile in one of a grid's masked cells leaves the corpus's
// piece counts within reach, if spare more cells can take a piece. Given cells may
// have raised the number of boxes.
func (l Layout) allows(grid []sokoban.Tile, t sokoban.Tile, spare int) bool {
	n, masked := countPieces(grid)
	most := max(l.MaxBoxes, n[Goal], n[Box])
	added := 0
	for p := range NumPieces {
		if p.In(t) {
			n[p]++
			added++
		}
	}
	lack := l.lacking(n)
	known := added < 2 || l.Stacked
	tooMany := n[Player] > 1 || max(n[Goal], n[Box]) > most
	return known && !tooMany && lack[Goal]+lack[Box]+lack[Player] < masked+spare
}
