package canvas

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
	"time"
)

const (
	hundredth  = 10 * time.Millisecond // a GIF's unit of time
	finalPause = 2 * time.Second       // on the last frame, before it loops
)

// WriteGIF writes a film as a looping GIF. Each frame after the first holds
// only the rectangle that changed.
func WriteGIF(ctx context.Context, w io.Writer, film Film, p *Palette) error {
	if film.Frames < 1 {
		return errors.New("there is nothing to animate")
	}
	frame := func(i int) *image.RGBA { return Page{}.Image(film.Frame(i), p) }
	colours := commonColours(frame(0), frame(film.Frames/3), frame(2*film.Frames/3), frame(film.Frames-1))
	nearest := map[color.RGBA]uint8{}

	var out gif.GIF
	var last *image.RGBA
	for i := range film.Frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		img := frame(i)
		part := image.NewPaletted(changed(last, img), colours)
		for y := part.Rect.Min.Y; y < part.Rect.Max.Y; y++ {
			for x := part.Rect.Min.X; x < part.Rect.Max.X; x++ {
				c := img.RGBAAt(x, y)
				index, ok := nearest[c]
				if !ok {
					index = uint8(colours.Index(c))
					nearest[c] = index
				}
				part.SetColorIndex(x, y, index)
			}
		}
		out.Image = append(out.Image, part)
		out.Delay = append(out.Delay, max(2, int(film.Delay/hundredth))) // browsers slow anything shorter to 10
		last = img
	}
	out.Delay[film.Frames-1] = int(finalPause / hundredth)
	out.Config = image.Config{ColorModel: colours, Width: last.Rect.Dx(), Height: last.Rect.Dy()}
	return gif.EncodeAll(w, &out)
}

// changed bounds the pixels in which img differs from old. It is never empty.
func changed(old, img *image.RGBA) image.Rectangle {
	if old == nil || old.Rect != img.Rect {
		return img.Rect
	}
	var r image.Rectangle
	for y := range img.Rect.Dy() {
		a, b := old.Pix[y*old.Stride:][:old.Stride], img.Pix[y*img.Stride:][:img.Stride]
		if slices.Equal(a, b) {
			continue
		}
		left := 0
		right := len(a) - 1
		for a[left] == b[left] {
			left++
		}
		for a[right] == b[right] {
			right--
		}
		r = r.Union(image.Rect(left/4, y, right/4+1, y+1))
	}
	if r.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return r
}

// commonColours picks up to 256 colours, the commonest first, passing over any
// that is hard to tell from one already picked: small pieces need a share too.
func commonColours(images ...*image.RGBA) color.Palette {
	count := map[uint32]int{}
	for _, img := range images {
		for pix := range slices.Chunk(img.Pix, 4) {
			count[uint32(pix[0])<<16|uint32(pix[1])<<8|uint32(pix[2])]++
		}
	}
	ranked := slices.SortedFunc(maps.Keys(count), func(a, b uint32) int {
		return cmp.Or(count[b]-count[a], cmp.Compare(a, b))
	})
	var colours color.Palette
	taken := map[uint32]bool{}
	for _, c := range ranked {
		alike := c & 0xf0f0f0
		wanted := len(colours) < 64 || len(ranked) <= 256 || !taken[alike]
		if wanted && len(colours) < 256 {
			taken[alike] = true
			colours = append(colours, rgb(c))
		}
	}
	return colours
}
