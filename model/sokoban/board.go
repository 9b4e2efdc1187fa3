// Package sokoban holds the game: boards, rules, the solver and repair.
package sokoban

import "slices"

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

// Board is a rectangle of tiles. A cell is an index into Tiles: row*Width + column.
type Board struct {
	Width, Height int
	Tiles         []Tile
}

// Clone returns a board that shares no memory with b.
func (b Board) Clone() Board {
	b.Tiles = slices.Clone(b.Tiles)
	return b
}
