package canvas

import (
	"image"
	"image/color"
)

// Panel is a picture under a title and a rule of its colour, and over a caption.
type Panel struct {
	Captioned
	Title, Aside string      // the aside is in small print, and left out if there is no room
	Light, Dark  color.Color // of the rule, in each palette
}

// Panels is several pictures side by side, as one.
type Panels []Panel

// The room around each panel's picture, in tiles.
const panelGap, panelHead, panelFoot = 1, 2, 1

func (panels Panels) largest() (cols, rows int) {
	cols = 8 // for the text
	for _, p := range panels {
		c, r := p.Picture.Size()
		cols = max(cols, c)
		rows = max(rows, r)
	}
	return cols, rows
}

// Size implements Picture.
func (panels Panels) Size() (cols, rows int) {
	cols, rows = panels.largest()
	return len(panels)*(cols+panelGap) - panelGap, panelHead + rows + panelFoot
}

// Draw implements Picture.
func (panels Panels) Draw(dst *image.RGBA, at image.Point, tile int, palette *Palette) {
	cols, rows := panels.largest()
	width := cols * tile
	title := newScribe(dst, palette, 0.8*float64(tile))
	caption := newScribe(dst, palette, 0.6*float64(tile))
	for i, p := range panels {
		left := at.X + i*(cols+panelGap)*tile
		top := at.Y + panelHead*tile
		title.write(p.Title, left, at.Y, width)
		if room := width - caption.measure(p.Aside); room > title.measure(p.Title+" ") {
			caption.write(p.Aside, left+room, at.Y+(title.line-caption.line)*16/22, width)
		}
		ink := p.Light
		if palette == Dark {
			ink = p.Dark
		}
		blend(dst, image.Rect(left, top-tile/2, left+width, top-tile/4), ink)
		p.Picture.Draw(dst, image.Pt(left, top), tile, palette)
		caption.write(p.Caption, left, top+rows*tile, width)
	}
}
