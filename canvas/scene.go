package canvas

import (
	"image"
	"slices"

	"unmask/model/sokoban"
)

// Scene is a Sokoban board and what is shown over it. Only Board is required.
type Scene struct {
	Board sokoban.Board
	// Confidence, if set, holds a probability for each cell; the less likely
	// cells are tinted.
	Confidence []float32
	// Marks lists the cells that carry each mark.
	Marks map[Mark][]int
	// Facing is the player's last move, in LURD notation.
	Facing byte
	// Grid shows every cell's edges, also outside the walls.
	Grid bool
	// Dead, if set, says for each cell whether to hatch it as a dead square.
	Dead []bool
	// Selection is a rectangle of cells to frame, with x for the column.
	Selection image.Rectangle
	// Mirror lists the symmetries whose axis or centre is shown.
	Mirror []sokoban.Symmetry
}

// With returns the scene with a mark on more cells.
func (s Scene) With(m Mark, cells ...int) Scene {
	marks := map[Mark][]int{m: slices.Concat(s.Marks[m], cells)}
	for other, old := range s.Marks {
		if other != m {
			marks[other] = old
		}
	}
	s.Marks = marks
	return s
}

// Size implements Picture.
func (s Scene) Size() (cols, rows int) { return s.Board.Width, s.Board.Height }

// Draw implements Picture. Floor outside the walls is left clear.
func (s Scene) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	out := stamper{dst, at, s.Board.Width, tile, p}
	land := survey(s.Board)
	for cell, t := range s.Board.Tiles {
		switch {
		case t == sokoban.Masked:
			out.stamp(cell, maskSprite{})
			continue
		case t == sokoban.Wall:
			out.stamp(cell, land.wall(cell))
		case !land.outside[cell]:
			out.stamp(cell, land.floor(cell))
			if cell < len(s.Dead) && s.Dead[cell] {
				out.stamp(cell, deadSprite{})
			}
		case s.Grid:
			out.stamp(cell, voidSprite{})
		}
		if s.Grid && t == sokoban.Wall {
			out.stamp(cell, gridSprite{})
		}
		if cell < len(s.Confidence) {
			blend(dst, out.rect(cell), p.tint(s.Confidence[cell]))
		}
		switch {
		case t.HasBox():
			out.stamp(cell, crateSprite{t.HasGoal()})
		case t.HasPlayer():
			out.stamp(cell, keeperSprite{s.Facing | 0x20, t.HasGoal()}) // in lower case
		case t.HasGoal():
			out.stamp(cell, goalSprite{})
		}
	}
	s.drawGuides(out)
	for _, m := range []Mark{MarkRemoved, MarkFix, MarkStuck, MarkSelected, MarkChanged, MarkStep, MarkLock, MarkCursor} {
		for _, cell := range s.Marks[m] {
			if cell >= 0 && cell < len(s.Board.Tiles) {
				out.stamp(cell, m)
			}
		}
	}
}

// Swatch is a picture of one tile, as a tool or a legend shows it.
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
