package canvas

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
)

// maxSheet is the most pictures that one contact sheet holds.
const maxSheet = 1000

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
	const side, gap = 200, 16
	const wide, tall = side + gap, side + lineHeight + gap
	if err := CheckSheet(len(items)); err != nil {
		return nil, err
	}
	out, err := newScribe(p)
	if err != nil {
		return nil, err
	}
	cols := min(len(items), int(math.Ceil(math.Sqrt(1.2*float64(len(items))))))
	out.begin(gap+cols*wide, gap+(len(items)+cols-1)/cols*tall)
	for i, item := range items {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		out.place(item, gap+i%cols*wide, gap+i/cols*tall, side)
	}
	return out.img, nil
}
