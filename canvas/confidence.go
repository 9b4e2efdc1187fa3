package canvas

import "image"

// ConfidenceScale is the key to a Scene's tint: floor, from a cell that the model
// was certain of on the left to one that it gave no chance on the right.
type ConfidenceScale struct{}

const scaleSteps = 11

// Size implements Picture.
func (ConfidenceScale) Size() (cols, rows int) { return scaleSteps, 1 }

// Draw implements Picture.
func (ConfidenceScale) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	out := stamper{dst, at, scaleSteps, tile, p}
	for step := range scaleSteps {
		blend(dst, out.rect(step), p.floor)
		blend(dst, out.rect(step), p.tint(1-float32(step)/(scaleSteps-1)))
	}
}
