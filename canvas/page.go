package canvas

import (
	"image"
	"math"
)

// Page is the size of a picture for print, in points. It is drawn at 300 pixels to the inch, with
// 8-point text. With the zero Page a picture takes the room that it needs.
type Page struct{ Width, Height float64 }

const pixelsPerPoint = 300.0 / 72

func (page Page) pixels() image.Point {
	return image.Pt(int(math.Round(page.Width*pixelsPerPoint)), int(math.Round(page.Height*pixelsPerPoint)))
}

func (page Page) scribe(p *Palette) *scribe {
	if page == (Page{}) {
		return newScribe(nil, p, 13)
	}
	return newScribe(nil, p, 8*pixelsPerPoint)
}

// Image draws a picture for a file, in the middle of the page. On the zero Page a tile
// is 48 pixels, or fewer where that would pass about 1,500 for the whole.
func (page Page) Image(pic Picture, p *Palette) *image.RGBA {
	if page == (Page{}) {
		cols, rows := pic.Size()
		return framed(pic, max(4, min(48, 1500/max(cols, rows, 1))), p)
	}
	img := paper(page.pixels(), p)
	at, tile := Fit(pic, img.Rect)
	pic.Draw(img, at, tile, p)
	return img
}

func framed(pic Picture, tile int, p *Palette) *image.RGBA {
	margin := image.Pt(tile/4, tile/4)
	img := paper(image.Pt(pic.Size()).Mul(tile).Add(margin.Mul(2)), p)
	pic.Draw(img, margin, tile, p)
	return img
}

func paper(size image.Point, p *Palette) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	blend(img, img.Rect, p.paper)
	return img
}
