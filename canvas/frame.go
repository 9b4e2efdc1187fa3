package canvas

import (
	"cmp"
	"image"
	"image/draw"

	xdraw "golang.org/x/image/draw"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
)

// Frame is what an arena agent sees, with each of its pixels as a tile.
type Frame struct {
	Pixels *pixel.Frame
	// Route, if set, is cells to draw a line through, over the faded picture.
	Route []int
	// Side is that of the route's board, in cells; 0 is the standard one.
	Side int
}

// Size implements Picture.
func (Frame) Size() (cols, rows int) { return pixel.Side, pixel.Side }

// Draw implements Picture.
func (f Frame) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	side := pixel.Side * tile
	area := image.Rect(0, 0, side, side).Add(at)
	xdraw.NearestNeighbor.Scale(dst, area, f.Pixels.Image(), image.Rect(0, 0, pixel.Side, pixel.Side), draw.Src, nil)
	if len(f.Route) == 0 {
		return
	}
	veil := white
	veil.A = 0x60
	blend(dst, area, veil)

	// The line drifts across its cells as it goes, so that it does not hide itself when it turns back.
	cells := cmp.Or(f.Side, arena.Size)
	patch := pixel.Side / cells
	along := func(cell float64) float64 {
		return (float64(pixel.Side-patch*cells)/2 + cell*float64(patch)) / pixel.Side
	}
	point := func(i int) (x, y float64) {
		drift := 0.36 + 0.3*float64(i)/max(12, float64(len(f.Route)))
		return along(float64(f.Route[i]%cells) + drift), along(float64(f.Route[i]/cells) + drift)
	}
	b := newBrush(side)
	for i := len(f.Route) - 1; i > 0; i-- {
		x0, y0 := point(i - 1)
		x1, y1 := point(i)
		b.fill(stroke(x0, y0, x1, y1, 0.014), mix(Light.accent, p.doubt, float64(i)/float64(len(f.Route))))
	}
	if x, y := point(len(f.Route) - 1); len(f.Route) > 1 {
		b.fill(disc(x, y, 0.022), p.doubt)
	}
	draw.Draw(dst, area, b.img, image.Point{}, draw.Over)
}
