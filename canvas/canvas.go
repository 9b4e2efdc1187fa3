// Package canvas turns boards into pixels: for the window, PNG files, contact
// sheets and GIFs. All of the art is drawn by code, at whatever size is asked
// for, so it is sharp on any screen.
package canvas

import (
	"image"
	"image/color"
	"image/draw"
)

// Picture is a grid of square tiles that can draw itself.
type Picture interface {
	// Size is the number of columns and rows.
	Size() (cols, rows int)
	// Draw paints over dst with the top left corner at the given point and
	// tiles of the given side, in pixels.
	Draw(dst *image.RGBA, at image.Point, tile int, p *Palette)
}

// maxTile is the largest tile side, in pixels, that Fit chooses.
const maxTile = 160

// Fit returns the largest whole tile side at which pic fits in area, and the
// corner that centres it there. The side is at least 1.
func Fit(pic Picture, area image.Rectangle) (at image.Point, tile int) {
	cols, rows := pic.Size()
	tile = max(1, min(area.Dx()/max(cols, 1), area.Dy()/max(rows, 1), maxTile))
	spare := area.Size().Sub(image.Pt(cols*tile, rows*tile))
	return area.Min.Add(spare.Div(2)), tile
}

// blend lays one colour over a rectangle.
func blend(dst *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(dst, r, image.NewUniform(c), image.Point{}, draw.Over)
}
