package canvas

import (
	"image"
	"maps"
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
	marks := map[Mark][]int{}
	maps.Copy(marks, s.Marks)
	marks[m] = slices.Concat(marks[m], cells)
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
			if s.Grid {
				out.stamp(cell, gridSprite{})
			}
		case !land.outside[cell]:
			out.stamp(cell, land.floor(cell))
			if cell < len(s.Dead) && s.Dead[cell] {
				out.stamp(cell, deadSprite{})
			}
		case s.Grid:
			out.stamp(cell, voidSprite{})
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
	for m := range MarkCursor + 1 {
		out.mark(m, s.Marks[m], len(s.Board.Tiles))
	}
}

// land is a board with what a tile's look depends on beyond its own cell.
type land struct {
	sokoban.Board
	outside []bool
}

// survey finds the outside: each open area that touches the board's edge and
// holds neither the player nor a masked cell.
func survey(b sokoban.Board) land {
	inUse := b.Flood(b.Where(func(t sokoban.Tile) bool { return t.HasPlayer() || t == sokoban.Masked }), b.Open)
	return land{b, b.FloodFromEdge(func(cell int) bool { return b.Open(cell) && !inUse[cell] })}
}

func (l land) isWall(cell int) bool { return l.Tiles[cell] == sokoban.Wall }
func (l land) isRoom(cell int) bool { return !l.isWall(cell) && !l.outside[cell] }

func (l land) floor(cell int) floorSprite {
	return floorSprite{around(cell, l.Width, l.Height, l.isWall) & (north | west), (cell%l.Width+cell/l.Width)%2 == 1}
}

func (l land) wall(cell int) wallSprite {
	buried := len(l.Tiles) > 1
	for i := range 9 {
		p := l.Point(cell).Add(image.Pt(i%3-1, i/3-1))
		buried = buried && (!p.In(l.Rect()) || !l.isRoom(l.Cell(p)))
	}
	return wallSprite{
		open:    ^around(cell, l.Width, l.Height, l.isWall),
		floor:   around(cell, l.Width, l.Height, l.isRoom) & (north | south),
		buried:  buried,
		pattern: uint8(uint32(cell) * 2654435761 >> 20 % wallPatterns),
	}
}
