package canvas

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"

	"unmask/model/sokoban/level/export"
)

// Captioned is a picture and the line under it.
type Captioned struct {
	Picture Picture
	Caption string
}

// place draws the picture in a square, with its caption centred under that.
func (c Captioned) place(img *image.RGBA, out *scribe, left, top, side int, p *Palette) {
	if c.Picture != nil {
		at, tile := Fit(c.Picture, image.Rect(left, top, left+side, top+side))
		c.Picture.Draw(img, at, tile, p)
	}
	out.write(c.Caption, left+max(0, side-out.measure(c.Caption))/2, top+side, side)
}

// Sheet lays pictures out as a contact sheet: on a page, or a little wider than it is tall.
func Sheet(ctx context.Context, items []Captioned, page Page, p *Palette) (*image.RGBA, error) {
	cols, err := export.SheetColumns(len(items))
	if err != nil {
		return nil, err
	}
	const gap = 16
	out := page.scribe(p)
	rows := func(cols int) int { return (len(items) + cols - 1) / cols }
	side := sheetSide(items)
	size := image.Pt(gap+cols*(side+gap), gap+rows(cols)*(side+out.line+gap))
	if page != (Page{}) {
		size = page.pixels()
		side = 0
		for n := 1; n <= len(items); n++ {
			if room := min((size.X-gap)/n-gap, (size.Y-gap)/rows(n)-gap-out.line); room > side {
				side = room
				cols = n
			}
		}
		if side < leastSide {
			return nil, fmt.Errorf("a figure of that size has no room for %d boards: make it larger", len(items))
		}
	}
	img := paper(size, p)
	out.Dst = img
	wide := (size.X - gap) / cols
	tall := side + out.line + gap
	for i, item := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		item.place(img, out, (gap+wide-side)/2+i%cols*wide, gap+i/cols*tall, side, p)
	}
	return img, nil
}

// leastSide is the smallest board that is worth printing, in pixels.
const leastSide = 60

// sheetSide gives large boards more room, unless there are hundreds.
func sheetSide(items []Captioned) int {
	const least, most, tile = 200, 400, 16
	side := least
	for _, item := range items {
		if item.Picture != nil && len(items) <= 200 {
			cols, rows := item.Picture.Size()
			side = max(side, tile*cols, tile*rows)
		}
	}
	return min(side, most)
}

// WriteSheet writes a Sheet as PNG.
func WriteSheet(ctx context.Context, w io.Writer, items []Captioned, page Page, p *Palette) error {
	sheet, err := Sheet(ctx, items, page, p)
	if err != nil {
		return err
	}
	return png.Encode(w, sheet)
}

// Strip is a row of pictures under a label.
type Strip struct {
	Label string
	Items []Captioned
}

// Grid lays strips one under another, with a note at the foot. On a page it leaves the
// note to the figure's caption, and shows as many strips and pictures as there is room for.
func Grid(strips []Strip, note string, page Page, p *Palette) *image.RGBA {
	const gap = 14
	out := page.scribe(p)
	text := 2*out.line + gap // what a strip needs beside its pictures
	side := 180
	cols := 4
	for _, s := range strips {
		cols = max(cols, len(s.Items))
	}
	size := image.Pt(gap+cols*(side+gap), 2*gap+len(strips)*(side+text))
	var notes []string
	if page == (Page{}) {
		notes = Wrap(note, func(s string) bool { return out.measure(s) <= size.X-2*gap })
		size.Y += len(notes) * out.line
	} else {
		size = page.pixels()
		strips = strips[:min(len(strips), (size.Y-gap)/(leastSide+text))]
		side = (size.Y-gap)/max(1, len(strips)) - text
		cols = min(cols, (size.X-gap)/(side+gap)+1)
		side = min(side, (size.X-gap)/cols-gap)
	}
	img := paper(size, p)
	out.Dst = img
	for row, s := range strips {
		top := gap + row*(side+text)
		out.write(s.Label, gap, top, size.X-2*gap)
		for col, item := range s.Items[:min(cols, len(s.Items))] {
			item.place(img, out, gap+col*(side+gap), top+out.line, side, p)
		}
	}
	for i, note := range notes {
		out.write(note, gap, gap+len(strips)*(side+text)+i*out.line, size.X-2*gap)
	}
	return img
}
