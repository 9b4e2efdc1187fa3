package canvas

import "image/color"

// Palette is the set of colours that pictures are drawn in. Nothing is told
// apart by colour alone: each tile and mark has its own shape too.
type Palette struct {
	paper, ink color.NRGBA // behind exported pictures, and their captions
	wall       color.NRGBA
	floor      color.NRGBA
	masked     color.NRGBA // a cell that the model has yet to fill
	doubt      color.NRGBA // the tint of a cell that the model was unsure of
	accent     color.NRGBA // cursors and routes
}

// The palettes of the light and the dark theme.
var (
	Light = &Palette{
		paper:  rgb(0xffffff),
		ink:    rgb(0x1d2230),
		wall:   rgb(0x7d8bab),
		floor:  rgb(0xf7efdc),
		masked: rgb(0xb7a9f2),
		doubt:  rgb(0xf0268c),
		accent: rgb(0x5b4be0),
	}
	Dark = &Palette{
		paper:  rgb(0x14161d),
		ink:    rgb(0xe7e9f0),
		wall:   rgb(0x4b5778),
		floor:  rgb(0xdcd0b6),
		masked: rgb(0x54469e),
		doubt:  rgb(0xff3d9a),
		accent: rgb(0x7c6cff),
	}
)

// The pieces look the same in both themes.
var (
	white     = rgb(0xffffff)
	black     = rgb(0x0b0d18)
	wood      = rgb(0xe39a42)
	delivered = rgb(0x2fb182)
	target    = rgb(0xe2504c)
	overalls  = rgb(0x2f74dd)
	skin      = rgb(0xffd3ab)
	helmet    = rgb(0xffc61f)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// mix moves from a toward b by the share t.
func mix(a, b color.NRGBA, t float64) color.NRGBA {
	lerp := func(x, y uint8) uint8 { return uint8(float64(x)*(1-t) + float64(y)*t + 0.5) }
	return color.NRGBA{lerp(a.R, b.R), lerp(a.G, b.G), lerp(a.B, b.B), lerp(a.A, b.A)}
}

func lighter(c color.NRGBA, t float64) color.NRGBA { return mix(c, white, t) }
func darker(c color.NRGBA, t float64) color.NRGBA  { return mix(c, black, t) }

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A)*opacity + 0.5)
	return c
}

// tint is the colour to blend over a cell that was drawn with the given
// probability: clear at 1, strongest at 0.
func (p *Palette) tint(probability float32) color.NRGBA {
	return faded(p.doubt, 0.8*(1-float64(max(0, min(1, probability)))))
}
