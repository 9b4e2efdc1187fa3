package canvas

import "image"

// Icon draws the program's icon: a crate, half out from under the mask.
func Icon(side int) *image.RGBA {
	b := newBrush(side)
	plate := box(0.03, 0.03, 0.97, 0.97, 0.2)
	b.fill(plate, darker(Light.accent, 0.55))

	inset := side / 8
	stamper{b.img, image.Pt(inset, inset), 1, side - 2*inset, Light}.stamp(0, crateSprite{})
	for i, cell := range [][2]float64{{2, 0}, {2, 1}, {1, 0}} {
		left, top := 0.11+0.265*cell[0], 0.11+0.265*cell[1]
		tile := box(left, top, left+0.25, top+0.25, 0.05)
		b.fill(tile.grown(0.015), darker(Light.accent, 0.55))
		b.fill(tile, lighter(Dark.accent, 0.15*float64(i)))
	}
	b.fill(func(x, y float64) float64 { return questionMark()((x-0.765)*3.4+0.5, (y-0.235)*3.4+0.5) / 3.4 }, white)
	return b.img
}
