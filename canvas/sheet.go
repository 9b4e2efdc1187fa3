package canvas

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// maxSheet is the most pictures that one contact sheet holds.
const maxSheet = 1000

// Captioned is a picture and the line under it.
type Captioned struct {
	Picture Picture
	Caption string
}

// CheckSheet says why n pictures do not make a contact sheet, if they do not.
func CheckSheet(n int) error {
	switch {
	case n == 0:
		return errors.New("there are no levels to put on a contact sheet")
	case n > maxSheet:
		return fmt.Errorf("a contact sheet holds at most %d levels, not %d", maxSheet, n)
	}
	return nil
}

// Sheet lays pictures out as a contact sheet, a little wider than it is tall.
func Sheet(ctx context.Context, items []Captioned, p *Palette) (*image.RGBA, error) {
	const side, gap, line = 200, 16, 24
	if err := CheckSheet(len(items)); err != nil {
		return nil, err
	}
	face, err := captionFace()
	if err != nil {
		return nil, err
	}
	defer face.Close()

	cols := min(len(items), int(math.Ceil(math.Sqrt(1.2*float64(len(items))))))
	rows := (len(items) + cols - 1) / cols
	img := image.NewRGBA(image.Rect(0, 0, gap+cols*(side+gap), gap+rows*(side+line+gap)))
	Fill(img, img.Rect, p.Paper)
	pen := font.Drawer{Dst: img, Src: image.NewUniform(p.Ink), Face: face}
	for i, item := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		x, y := gap+i%cols*(side+gap), gap+i/cols*(side+line+gap)
		at, tile := Fit(item.Picture, image.Rect(x, y, x+side, y+side))
		item.Picture.Draw(img, at, tile, p)
		caption := Shorten(item.Caption, func(s string) bool { return pen.MeasureString(s).Ceil() <= side })
		pen.Dot = fixed.P(x+(side-pen.MeasureString(caption).Ceil())/2, y+side+line-6)
		pen.DrawString(caption)
	}
	return img, nil
}

// Shorten returns text, or as much of it as fits with an ellipsis after it.
func Shorten(text string, fits func(string) bool) string {
	if fits(text) {
		return text
	}
	runes := []rune(text)
	low, high := 0, len(runes) // low runes fit, high do not
	for high-low > 1 {
		if mid := (low + high) / 2; fits(string(runes[:mid]) + "…") {
			low = mid
		} else {
			high = mid
		}
	}
	return string(runes[:low]) + "…"
}
