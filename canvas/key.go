package canvas

import (
	"image"

	"unmask/model/sokoban"
)

// A key is a row of floor with a sprite on each cell, as a legend shows them.
type key []sprite

func (k key) Size() (cols, rows int) { return len(k), 1 }

func (k key) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	out := stamper{dst, at, len(k), tile, p}
	for cell, s := range k {
		blend(dst, out.rect(cell), p.floor)
		out.stamp(cell, s)
	}
}

// tintSprite is the tint of a cell that was drawn with that probability.
type tintSprite float32

func (t tintSprite) paint(b brush, p *Palette) { b.fill(everywhere, p.tint(float32(t))) }

// ConfidenceScale is the key to a Scene's tint, from a cell that the model was certain of to one that it gave no chance.
func ConfidenceScale() Picture {
	var k key
	for step := range 11 {
		k = append(k, 1-tintSprite(step)/10)
	}
	return k
}

// SymbolKey is a row of a game's symbols, each on its colour.
func SymbolKey(symbols []string) Picture {
	var k key
	for token, symbol := range symbols {
		k = append(k, symbolSprite{token: uint8(token), symbol: symbol, inKey: true})
	}
	return k
}

// MazeKey has a picture and a name for each kind of cell in a MazeScene.
var MazeKey = []Captioned{
	{key{endSprite{}}, "start"},
	{key{endSprite{goal: true}}, "goal"},
	{key{trailSprite{east | west, false}}, "model's path"},
	{key{trailSprite{east | west, true}}, "true shortest path"},
	{key{veilSprite{veilShades / 5}}, "masked, likely open"},
	{key{veilSprite{veilShades / 2}}, "masked, maybe path"},
	{key{tintSprite(0.5)}, "revealed in doubt"},
	{key{markFault}, "mistake"},
}

// Swatch is a picture of one tile, as a tool shows it.
type Swatch struct{ Tile sokoban.Tile }

// Size implements Picture.
func (Swatch) Size() (cols, rows int) { return 1, 1 }

// Draw implements Picture.
func (s Swatch) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	if s.Tile != sokoban.Wall {
		stamper{dst, at, 1, tile, p}.stamp(0, floorSprite{})
	}
	Scene{Board: sokoban.Board{Width: 1, Height: 1, Tiles: []sokoban.Tile{s.Tile}}}.Draw(dst, at, tile, p)
}
