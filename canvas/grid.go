package canvas

import (
	"image"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Strip is a row of pictures under a label.
type Strip struct {
	Label string
	Items []Captioned
}

// Grid lays strips one under another, with a note at the foot.
func Grid(strips []Strip, note string, p *Palette) (*image.RGBA, error) {
	const side, gap, line = 180, 14, 22
	face, err := captionFace()
	if err != nil {
		return nil, err
	}
	defer face.Close()
	cols := 4
	for _, s := range strips {
		cols = max(cols, len(s.Items))
	}
	width, tall := cols*(side+gap)-gap, side+2*line+gap
	pen := font.Drawer{Src: image.NewUniform(p.Ink), Face: face}
	notes := flow(strings.Fields(note), func(s string) bool { return pen.MeasureString(s).Ceil() <= width })
	img := image.NewRGBA(image.Rect(0, 0, width+2*gap, len(strips)*tall+len(notes)*line+2*gap))
	Fill(img, img.Rect, p.Paper)
	pen.Dst = img
	write := func(text string, x, top, room int) {
		pen.Dot = fixed.P(x, top+line-6)
		pen.DrawString(Shorten(text, func(s string) bool { return pen.MeasureString(s).Ceil() <= room }))
	}
	for row, s := range strips {
		y := gap + row*tall
		write(s.Label, gap, y, width)
		for col, item := range s.Items {
			x := gap + col*(side+gap)
			if item.Picture != nil {
				at, tile := Fit(item.Picture, image.Rect(x, y+line, x+side, y+line+side))
				item.Picture.Draw(img, at, tile, p)
			}
			write(item.Caption, x+max(0, side-pen.MeasureString(item.Caption).Ceil())/2, y+line+side, side)
		}
	}
	for i, note := range notes {
		write(note, gap, gap+len(strips)*tall+i*line, width)
	}
	return img, nil
}

// flow joins words into lines that fit.
func flow(words []string, fits func(string) bool) (lines []string) {
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && fits(lines[last]+" "+word) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func captionFace() (font.Face, error) {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
}
