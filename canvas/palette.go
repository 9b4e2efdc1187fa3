package canvas

import "image/color"

// Palette is the set of colours that pictures are drawn in. Nothing is told
// apart by colour alone: each tile and mark has its own shape too.
type Palette struct {
	Paper, Ink color.NRGBA // behind exported pictures, and their captions
	Wall       color.NRGBA
	Floor      color.NRGBA
	Masked     color.NRGBA // a cell that the model has yet to fill
	Doubt      color.NRGBA // the tint of a cell that the model was unsure of
	Accent     color.NRGBA // cursors and routes
}

// The palettes of the light and the dark theme.
var (
	Light = &Palette{
		Paper:  rgb(0xffffff),
		Ink:    rgb(0x1d2230),
		Wall:   rgb(0x7d8bab),
		Floor:  rgb(0xf7efdc),
		Masked: rgb(0xb7a9f2),
		Doubt:  rgb(0xf0268c),
		Accent: rgb(0x5b4be0),
	}
	Dark = &Palette{
		Paper:  rgb(0x14161d),
		Ink:    rgb(0xe7e9f0),
		Wall:   rgb(0x4b5778),
		Floor:  rgb(0xdcd0b6),
		Masked: rgb(0x54469e),
		Doubt:  rgb(0xff3d9a),
		Accent: rgb(0x7c6cff),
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

// Tint is the colour to blend over a cell that was drawn with the given
// probability: clear at 1, strongest at 0.
func (p *Palette) Tint(probability float32) color.NRGBA {
	return faded(p.Doubt, 0.8*(1-float64(max(0, min(1, probability)))))
}
