package canvas

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
)

// SymbolScene is a level of any game: each symbol in a colour of its own, or from a tile sheet.
type SymbolScene struct {
	Width   int
	Cells   []uint8  // places in Symbols
	Symbols []string // the commonest first
	Sheet   *TileSheet
	// Locked, if set, says for each cell whether to mark it so.
	Locked []bool
	// Aspect, if above 0, is the shape of the room for the picture, as width ÷ height.
	// A level that is much longer is cut into strips, one under another.
	Aspect float64
}

// symbolRows reads rows of characters, or of numbers with commas between them.
func symbolRows(rows, symbols []string) Picture {
	s := SymbolScene{Symbols: symbols, Aspect: 1}
	separator := ""
	if strings.Contains(strings.Join(rows, ""), ",") && !slices.Contains(symbols, ",") {
		separator = ","
	}
	for _, row := range rows {
		cells := strings.Split(row, separator)
		s.Width = len(cells)
		for _, symbol := range cells {
			s.Cells = append(s.Cells, uint8(max(0, slices.Index(symbols, symbol))))
		}
	}
	if s.Width == 0 {
		return nil
	}
	return s
}

// strips gives their number, their width, and the rows from the top of one to that of the next.
func (s SymbolScene) strips() (n, width, pitch int) {
	pitch = len(s.Cells)/s.Width + 1
	n = 1
	if s.Aspect > 0 {
		n = max(1, int(math.Sqrt(float64(s.Width)/float64(pitch)/s.Aspect)+0.3))
	}
	return n, (s.Width + n - 1) / n, pitch
}

// Size implements Picture.
func (s SymbolScene) Size() (cols, rows int) {
	n, width, pitch := s.strips()
	return width, n*pitch - 1
}

// Cell is the level's cell at a place of the picture, in reading order, or -1.
func (s SymbolScene) Cell(place int) int {
	_, width, pitch := s.strips()
	x, y := place/width/pitch*width+place%width, place/width%pitch
	if place < 0 || x >= s.Width || y*s.Width+x >= len(s.Cells) {
		return -1
	}
	return y*s.Width + x
}

// Draw implements Picture.
func (s SymbolScene) Draw(dst *image.RGBA, at image.Point, tile int, p *Palette) {
	cols, rows := s.Size()
	out := stamper{dst, at, cols, tile, p}
	for place := range cols * rows {
		cell := s.Cell(place)
		if cell < 0 {
			continue
		}
		token := s.Cells[cell]
		out.stamp(place, symbolSprite{token: token, symbol: s.Symbols[token], sheet: s.Sheet})
		if cell < len(s.Locked) && s.Locked[cell] {
			out.stamp(place, MarkSelected)
		}
	}
}

type symbolSprite struct {
	inKey  bool // elsewhere the commonest symbol is left plain
	token  uint8
	symbol string
	sheet  *TileSheet
}

func (s symbolSprite) paint(b brush, p *Palette) {
	side := b.img.Rect.Dx()
	if tile, ok := s.sheet.tile(s.symbol); ok {
		blend(b.img, b.img.Rect, p.floor)
		xdraw.NearestNeighbor.Scale(b.img, b.img.Rect, s.sheet.picture, tile, xdraw.Over, nil)
		return
	}
	ground := symbolColour(s.token, p)
	blend(b.img, b.img.Rect, ground)
	const legible = 11
	plain := s.token == 0 && !s.inKey
	if plain || side < legible {
		return
	}
	out := newScribe(b.img, p, float64(side)*min(0.75, 1.5/float64(len([]rune(s.symbol)))))
	out.Src = image.NewUniform(faded(black, 0.6))
	if color.GrayModel.Convert(ground).(color.Gray).Y < 128 {
		out.Src = image.NewUniform(faded(white, 0.7))
	}
	out.Dot = fixed.P((side-out.measure(s.symbol))/2, (side+out.Face.Metrics().CapHeight.Round())/2)
	out.DrawString(s.symbol)
}

// symbolHues are Paul Tol's, which most colour-blind people can tell apart.
var symbolHues = []uint32{0x882255, 0x44aa99, 0x332288, 0xddaa33, 0x88ccee, 0x117733, 0xee3377, 0x0077bb, 0xcc3311, 0x999933, 0xaa4499, 0xee7733, 0x555555}

// symbolColour gives the commonest symbol that of a floor. The hues then come round in other shades.
func symbolColour(token uint8, p *Palette) color.NRGBA {
	if token == 0 {
		return p.floor
	}
	hue := rgb(symbolHues[int(token-1)%len(symbolHues)])
	shade := []float64{0, 0.5, -0.5, 0.25, -0.25}[int(token-1)/len(symbolHues)%5]
	if shade < 0 {
		return darker(hue, -shade)
	}
	return lighter(hue, shade)
}

// TileSheet is a game's own art: square tiles, row after row.
type TileSheet struct {
	picture image.Image
	side    int
	order   []string
}

// ReadTileSheet cuts a PNG picture into tiles of that side, in pixels. Order holds their
// characters. Without it, a symbol is the number of its tile, from 0, as in Tiled's CSV.
func ReadTileSheet(r io.Reader, side int, order string) (*TileSheet, error) {
	const mostPixels = 1 << 26
	var header bytes.Buffer
	if c, err := png.DecodeConfig(io.TeeReader(r, &header)); err == nil && c.Width*c.Height > mostPixels {
		return nil, fmt.Errorf("the sheet is too large, at %d×%d pixels", c.Width, c.Height)
	}
	picture, err := png.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, err
	}
	size := picture.Bounds().Size()
	if side < 1 || size.X%side != 0 || size.Y%side != 0 {
		return nil, fmt.Errorf("the sheet is %d×%d pixels, which is no whole number of tiles of %d", size.X, size.Y, side)
	}
	s := &TileSheet{picture, side, strings.Split(order, "")}
	if len(s.order) > size.X/side*(size.Y/side) {
		return nil, errors.New("the sheet has fewer tiles than there are symbols in the list")
	}
	return s, nil
}

func (s *TileSheet) tile(symbol string) (image.Rectangle, bool) {
	if s == nil {
		return image.Rectangle{}, false
	}
	n := slices.Index(s.order, symbol)
	if number, err := strconv.Atoi(symbol); err == nil && len(s.order) == 0 {
		n = number
	}
	bounds := s.picture.Bounds()
	across := bounds.Dx() / s.side
	tile := image.Rect(0, 0, s.side, s.side).Add(bounds.Min).Add(image.Pt(n%across, n/across).Mul(s.side))
	return tile, n >= 0 && tile.In(bounds)
}
