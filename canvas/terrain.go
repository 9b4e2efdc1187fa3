package canvas

import "image"

// sides is a set of a cell's four neighbours.
type sides uint8

const (
	north sides = 1 << iota
	east
	south
	west
)

// around gives the sides on which a cell of a grid has a neighbour that passes a test.
func around(cell, width, height int, test func(cell int) bool) (found sides) {
	for i, step := range []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if p := step.Add(image.Pt(cell%width, cell/width)); p.In(image.Rect(0, 0, width, height)) && test(p.Y*width+p.X) {
			found |= 1 << i
		}
	}
	return found
}

// block is a wall that runs on into its neighbours, and is rounded where two open sides meet.
func block(open sides, radius float64) shape {
	reach := func(side sides) float64 {
		if open&side != 0 {
			return 0
		}
		return 1
	}
	return box(-reach(west), -reach(north), 1+reach(east), 1+reach(south), radius)
}

// floorSprite is a flagstone, in the shadow of the walls on the given sides.
type floorSprite struct {
	walls sides
	odd   bool
}

func (f floorSprite) paint(b brush, p *Palette) {
	stone := p.floor
	if f.odd {
		stone = mix(stone, wood, 0.07)
	}
	b.fill(everywhere, darker(stone, 0.06))
	b.fill(box(0.015, 0.015, 0.985, 0.985, 0.06), stone)
	if f.walls&north != 0 {
		b.blur(above(0.09), faded(black, 0.24), 0.22)
	}
	if f.walls&west != 0 {
		b.blur(box(-1, -1, 0.05, 2, 0), faded(black, 0.16), 0.16)
	}
}

// wallSprite is brickwork that joins its neighbours, seen from above and a
// little in front: where the wall ends to the south, its face shows.
type wallSprite struct {
	open    sides // where the wall ends
	floor   sides // where floor shows behind its rounded corners
	buried  bool  // no room touches it
	pattern uint8
}

const wallPatterns = 3

func (w wallSprite) paint(b brush, p *Palette) {
	if w.floor&north != 0 {
		b.fill(above(0.5), darker(p.floor, 0.08))
	}
	if w.floor&south != 0 {
		b.fill(box(-1, 0.5, 2, 2, 0), darker(p.floor, 0.16))
	}
	body := block(w.open, 0.16)
	top := body
	stone := p.wall
	mortar := 0.22
	if w.buried {
		stone = darker(stone, 0.16)
		mortar = 0.12
	}
	if w.open&south != 0 {
		b.fill(body, darker(stone, 0.48))
		for _, x := range []float64{-0.25, 0.25, 0.75} {
			b.fill(box(x+0.02, 0.6, x+0.48, 0.96, 0.03).within(body), darker(stone, 0.36))
		}
		top = body.moved(0, -0.24).within(body)
	}
	b.fill(top, darker(stone, mortar))

	// Two courses to a tile. The lower one straddles the tile's edges, so its
	// halves keep one shade and match whatever is beside them.
	const gap = 0.022
	shade := []float64{0.02, 0.07, 0.04}[w.pattern]
	for _, brick := range []struct{ left, top, shade float64 }{{0, 0, shade}, {-0.5, 0.5, 0.02}, {0.5, 0.5, 0.02}} {
		s := box(brick.left+gap, brick.top+gap, brick.left+1-gap, brick.top+0.5-gap, 0.06)
		b.fill(s.within(top), lighter(stone, brick.shade))
		b.fill(s.minus(s.moved(0, 0.045)).within(top), faded(white, mortar/2))
	}
	b.fill(top.minus(top.grown(-0.045)), faded(white, 0.16))
}

// maskSprite is a cell that a model has yet to fill.
type maskSprite struct{}

func (maskSprite) paint(b brush, p *Palette) {
	b.fill(everywhere, darker(p.masked, 0.14))
	b.fill(box(0.04, 0.04, 0.96, 0.96, 0.14), p.masked)
	b.fill(questionMark(), faded(white, 0.5))
}

func questionMark() shape {
	const width = 0.085
	hook := disc(0.5, 0.39, 0.125).outline(width).minus(box(0, 0.39, 0.5, 1, 0))
	return hook.plus(disc(0.375, 0.39, width/2)).plus(stroke(0.5, 0.515, 0.5, 0.58, width)).plus(disc(0.5, 0.73, 0.055))
}

// voidSprite is a cell outside the walls, which only the editor shows.
type voidSprite struct{}

func (voidSprite) paint(b brush, p *Palette) {
	b.fill(box(0.04, 0.04, 0.96, 0.96, 0.1), faded(p.floor, 0.16))
	b.fill(box(0.04, 0.04, 0.96, 0.96, 0.1).outline(b.pixel()), faded(p.ink, 0.14))
}

// gridSprite rules a cell's edges, so that walls can be counted.
type gridSprite struct{}

func (gridSprite) paint(b brush, _ *Palette) {
	b.fill(shape(everywhere).minus(box(b.pixel(), b.pixel(), 2, 2, 0)), faded(black, 0.22))
}
