package canvas

import (
	"image"
	"image/draw"
	"sync"
)

// A sprite is one layer of one tile. Sprites are comparable values, so that
// each is painted once for a size and a palette and copied from then on.
type sprite interface {
	paint(b brush, p *Palette)
}

type spriteKey struct {
	sprite  sprite
	side    int
	palette *Palette
}

// maxSpriteBytes bounds the cache: resizing a window asks for many sizes.
const maxSpriteBytes = 32 << 20

var sprites struct {
	sync.Mutex
	images map[spriteKey]*image.RGBA
	bytes  int
}

func render(s sprite, side int, p *Palette) *image.RGBA {
	key := spriteKey{s, side, p}
	sprites.Lock()
	defer sprites.Unlock()
	if img, ok := sprites.images[key]; ok {
		return img
	}
	if sprites.images == nil || sprites.bytes > maxSpriteBytes {
		sprites.images = map[spriteKey]*image.RGBA{}
		sprites.bytes = 0
	}
	b := newBrush(side)
	s.paint(b, p)
	sprites.images[key] = b.img
	sprites.bytes += len(b.img.Pix)
	return b.img
}

// A stamper places sprites on the cells of a grid.
type stamper struct {
	dst        *image.RGBA
	at         image.Point
	cols, tile int
	palette    *Palette
}

func (s stamper) rect(cell int) image.Rectangle {
	corner := s.at.Add(image.Pt(cell%s.cols, cell/s.cols).Mul(s.tile))
	return image.Rectangle{corner, corner.Add(image.Pt(s.tile, s.tile))}
}

func (s stamper) stamp(cell int, layer sprite) {
	draw.Draw(s.dst, s.rect(cell), render(layer, s.tile, s.palette), image.Point{}, draw.Over)
}

// mark marks those of some cells that are among the first n.
func (s stamper) mark(m Mark, cells []int, n int) {
	for _, cell := range cells {
		if cell >= 0 && cell < n {
			s.stamp(cell, m)
		}
	}
}
