package canvas

import (
	"image"
	"image/color"

	"unmask/model/maze"
)

// MazeScene is a maze and what is shown over it. Only Maze is required.
type MazeScene struct {
	Maze maze.Maze
	maze.Draft
	// Route is a true shortest path, drawn as a dotted line.
	Route maze.Answer
	// Faults are cells at which the answer goes wrong, and Cursor the keyboard's.
	Faults, Cursor []int
}

// Size implements Picture.
func (s MazeScene) Size() (cols, rows int) { return s.Maze.Width, s.Maze.Height }

// Draw implements Picture.
func (s MazeScene) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	m := s.Maze
	out := stamper{dst, at, m.Width, tile, p}
	joined := func(cell int, to func(int) bool) sides { return around(cell, m.Width, m.Height, to) }
	on := func(a maze.Answer) func(int) bool {
		return func(cell int) bool { return a != nil && (a[cell] || m.IsEnd(cell)) }
	}
	open := func(cell int) bool { return !m.Walls[cell] }
	onPath := on(s.Answer)
	onRoute := on(s.Route)
	for cell, wall := range m.Walls {
		blend(dst, out.rect(cell), p.floor)
		switch {
		case wall:
			out.stamp(cell, hedgeSprite{joined(cell, open)})
		case s.Masked != nil && s.Masked[cell]:
			out.stamp(cell, veilSprite{uint8(veilShades*s.Chance[cell] + 0.5)})
		case s.Confidence != nil:
			blend(dst, out.rect(cell), p.tint(s.Confidence[cell]))
		}
		if onPath(cell) {
			out.stamp(cell, trailSprite{joined(cell, onPath), false})
		}
		if onRoute(cell) {
			out.stamp(cell, trailSprite{joined(cell, onRoute), true})
		}
	}
	// On a large maze the ends would be lost at one tile across.
	side := max(tile, min(18, 3*tile))
	bounds := dst.SubImage(image.Rect(0, 0, m.Width*tile, m.Height*tile).Add(at)).(*image.RGBA)
	for _, cell := range []int{m.Start, m.Goal} {
		corner := out.rect(cell).Min.Sub(image.Pt(side-tile, side-tile).Div(2))
		stamper{bounds, corner, 1, side, p}.stamp(0, endSprite{cell == m.Goal})
	}
	out.mark(markFault, s.Faults, len(m.Walls))
	out.mark(MarkCursor, s.Cursor, len(m.Walls))
}

// hedgeSprite is a maze's wall, rounded where two open sides meet.
type hedgeSprite struct{ open sides }

func (h hedgeSprite) paint(b brush, p *Palette) { b.fill(block(h.open, 0.22), darker(p.wall, 0.35)) }

// veilShades is how finely a masked cell shows its chance of being on the path.
const veilShades = 20

// veilSprite is a masked cell: a tile that is the deeper, the likelier the path.
type veilSprite struct{ shade uint8 }

func (v veilSprite) paint(b brush, _ *Palette) {
	gap := 0.06
	if b.pixel() > 0.12 {
		gap = -1
	}
	b.fill(box(gap, gap, 1-gap, 1-gap, 0.16), mix(rgb(0xe2dbfb), rgb(0x4a33d6), float64(v.shade)/veilShades))
}

// trailSprite is a piece of path that joins its neighbours.
type trailSprite struct {
	joins  sides
	dotted bool
}

func (t trailSprite) paint(b brush, _ *Palette) {
	ink := rgb(0xf28a16)
	width := 0.56
	if t.dotted {
		ink = rgb(0x0d5c63)
		width = max(0.24, 1.5*b.pixel())
	}
	line := disc(0.5, 0.5, width/2)
	for side, to := range map[sides][2]float64{north: {0.5, 0}, east: {1, 0.5}, south: {0.5, 1}, west: {0, 0.5}} {
		switch {
		case t.joins&side == 0:
		case t.dotted:
			line = line.plus(disc(to[0], to[1], width/2))
		default:
			line = line.plus(stroke(0.5, 0.5, to[0], to[1], width))
		}
	}
	b.fill(line, ink)
}

// endSprite is the start, a disc with an arrow, or the goal, a target.
type endSprite struct{ goal bool }

func (e endSprite) paint(b brush, _ *Palette) {
	badge := func(c color.NRGBA) {
		b.fill(disc(0.5, 0.5, 0.5), white)
		b.fill(disc(0.5, 0.5, 0.43), c)
	}
	if e.goal {
		badge(darker(target, 0.08))
		b.fill(disc(0.5, 0.5, 0.21).outline(0.12), white)
		return
	}
	badge(darker(delivered, 0.18))
	b.fill(stroke(0.43, 0.31, 0.63, 0.5, 0.13).plus(stroke(0.43, 0.69, 0.63, 0.5, 0.13)), white)
}
