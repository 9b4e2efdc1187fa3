// Package sokoban holds the board and the rules of the game.
package sokoban

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// Tile is what one cell holds. The values are the models' tokens, so their
// order is part of the model format.
type Tile uint8

// The seven tiles, and Masked for a cell that a model has yet to fill.
const (
	Wall Tile = iota
	Floor
	Player
	Box
	Goal
	BoxOnGoal
	PlayerOnGoal
	Masked
)

const tileSymbols = "# @$.*+?"

// Symbol is the tile's usual character.
func (t Tile) Symbol() byte { return tileSymbols[t] }

// HasPlayer reports whether the player stands on the tile.
func (t Tile) HasPlayer() bool { return t == Player || t == PlayerOnGoal }

// HasBox reports whether a box stands on the tile.
func (t Tile) HasBox() bool { return t == Box || t == BoxOnGoal }

// HasGoal reports whether the tile is a goal, covered or not.
func (t Tile) HasGoal() bool { return t == Goal || t == BoxOnGoal || t == PlayerOnGoal }

// Ground is the tile without the box or the player that stands on it.
func (t Tile) Ground() Tile {
	switch t {
	case Player, Box:
		return Floor
	case PlayerOnGoal, BoxOnGoal:
		return Goal
	}
	return t
}

// With is the tile with piece, a Player or a Box, standing on it.
func (t Tile) With(piece Tile) Tile {
	switch {
	case !t.HasGoal():
		return piece
	case piece == Player:
		return PlayerOnGoal
	}
	return BoxOnGoal
}

// On is ground, a Floor or a Goal, with whatever stands on the tile.
func (t Tile) On(ground Tile) Tile {
	switch {
	case t.HasBox():
		return ground.With(Box)
	case t.HasPlayer():
		return ground.With(Player)
	}
	return ground
}

// Board is a rectangle of tiles. A cell is an index into Tiles: row*Width + column.
// What lies beyond the rectangle counts as wall.
type Board struct {
	Width, Height int
	Tiles         []Tile
}

// Clone returns a board that shares no memory with b.
func (b Board) Clone() Board {
	b.Tiles = slices.Clone(b.Tiles)
	return b
}

// With returns a copy of the board that has a tile on some cells.
func (b Board) With(t Tile, cells ...int) Board {
	b = b.Clone()
	for _, cell := range cells {
		b.Tiles[cell] = t
	}
	return b
}

// WithGoals returns a copy of the board whose goals are on some cells, and no others.
func (b Board) WithGoals(cells ...int) Board {
	b = b.Clone()
	for _, cell := range b.Where(Tile.HasGoal) {
		b.Tiles[cell] = b.Tiles[cell].On(Floor)
	}
	for _, cell := range cells {
		b.Tiles[cell] = b.Tiles[cell].On(Goal)
	}
	return b
}

// Ground returns a copy of the board without its boxes and its player.
func (b Board) Ground() Board {
	b = b.Clone()
	for cell := range b.Tiles {
		b.Lift(cell)
	}
	return b
}

// Put stands a Player or a Box on some cells, changing b's tiles.
func (b Board) Put(piece Tile, cells ...int) {
	for _, cell := range cells {
		b.Tiles[cell] = b.Tiles[cell].With(piece)
	}
}

// Lift takes away what stands on some cells, changing b's tiles.
func (b Board) Lift(cells ...int) {
	for _, cell := range cells {
		b.Tiles[cell] = b.Tiles[cell].Ground()
	}
}

// NewBoard returns an empty room: floor inside a border of wall.
func NewBoard(width, height int) Board {
	b := Board{width, height, make([]Tile, width*height)}
	for cell := range b.Tiles {
		if !b.OnBorder(cell) {
			b.Tiles[cell] = Floor
		}
	}
	return b
}

// Equal reports whether two boards have the same size and tiles.
func (b Board) Equal(other Board) bool {
	return b.Width == other.Width && b.Height == other.Height && slices.Equal(b.Tiles, other.Tiles)
}

// Open reports whether cell is on the board and is not a wall.
func (b Board) Open(cell int) bool { return cell >= 0 && b.Tiles[cell] != Wall }

// OnBorder reports whether cell is in the first or last row or column.
func (b Board) OnBorder(cell int) bool {
	row, col := cell/b.Width, cell%b.Width
	return row == 0 || col == 0 || row == b.Height-1 || col == b.Width-1
}

// Coordinates gives the row and the column of each cell, from 0.
func (b Board) Coordinates(cells []int) [][2]int {
	pairs := make([][2]int, len(cells))
	for i, cell := range cells {
		pairs[i] = [2]int{cell / b.Width, cell % b.Width}
	}
	return pairs
}

// Player returns the player's cell, or -1 if there is none.
func (b Board) Player() int { return slices.IndexFunc(b.Tiles, Tile.HasPlayer) }

// Solved reports whether every box is on a goal.
func (b Board) Solved() bool { return !slices.Contains(b.Tiles, Box) }

// Counts is how many of each thing a board holds. A box on a goal counts as both, and as Placed. Open is all but the walls.
type Counts struct{ Walls, Open, Players, Boxes, Goals, Placed, Masked int }

// Count counts what the board holds.
func (b Board) Count() Counts {
	var n [Masked + 1]int
	for _, t := range b.Tiles {
		n[t]++
	}
	return Counts{
		Walls:   n[Wall],
		Open:    len(b.Tiles) - n[Wall],
		Players: n[Player] + n[PlayerOnGoal],
		Boxes:   n[Box] + n[BoxOnGoal],
		Goals:   n[Goal] + n[BoxOnGoal] + n[PlayerOnGoal],
		Placed:  n[BoxOnGoal],
		Masked:  n[Masked],
	}
}

// Validate says why a board is malformed. A well-formed board has one player, at
// least one box, as many goals as boxes and no masked cell. It need not be enclosed.
func (b Board) Validate() error {
	if b.Width < 0 || len(b.Tiles) != b.Width*b.Height {
		return fmt.Errorf("%d tiles do not make a %d×%d board", len(b.Tiles), b.Width, b.Height)
	}
	switch n := b.Count(); {
	case n.Masked > 0:
		return fmt.Errorf("%s not filled in", english.Plural(n.Masked, "cell", ""))
	case n.Players == 0:
		return errors.New("no player")
	case n.Players > 1:
		return fmt.Errorf("%d players", n.Players)
	case n.Boxes == 0:
		return errors.New("no boxes")
	case n.Boxes != n.Goals:
		return fmt.Errorf("%s but %s", english.Plural(n.Boxes, "box", ""), english.Plural(n.Goals, "goal", ""))
	}
	return nil
}

// SameBoxes reports whether two boards are the same but for where the player stands.
func SameBoxes(a, b Board) bool {
	return a.Width == b.Width && slices.EqualFunc(a.Tiles, b.Tiles, func(s, t Tile) bool { return s.HasBox() == t.HasBox() && s.Ground() == t.Ground() })
}
