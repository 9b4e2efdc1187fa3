package maze

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
)

// maxPixels is the most on a side of a picture.
const maxPixels = 4096

// readPicture reads a PNG with a pixel or a square block for each cell.
func readPicture(r io.Reader) (e Entry, err error) {
	var start bytes.Buffer
	r = io.LimitReader(r, maxFileBytes)
	size, err := png.DecodeConfig(io.TeeReader(r, &start))
	if err == nil && max(size.Width, size.Height) > maxPixels {
		return e, fmt.Errorf("the picture is %d×%d; the limit is %d pixels a side", size.Width, size.Height, maxPixels)
	}
	img, err := png.Decode(io.MultiReader(&start, r))
	if err != nil {
		return e, fmt.Errorf("the picture is damaged: %w", err)
	}
	d, err := cellsOf(img)
	if err != nil {
		return e, err
	}
	d, inverted := d.inverted()
	if d.count(startSymbol) == 0 && d.count(goalSymbol) > 2 {
		d = d.with(goalSymbol, pathSymbol) // a path drawn in red
	}
	e, err = d.placeEnds(true)
	if d.count(pathSymbol) > 0 && (err != nil || !e.Check(e.Answer).Valid()) {
		e, err = d.with(pathSymbol, wallSymbol).placeEnds(true)
		e.note("cells of other colours make no path from the start to the goal, so they were read as walls")
	}
	if err != nil {
		return e, fmt.Errorf("in a picture the start is green and the goal red: %w", err)
	}
	e.keepInside(d.rim())
	if inverted {
		e.note("the lightest colour was read as wall, since it surrounds the maze")
	} else if e.Length() == 0 {
		e.note("the lightest colour was read as open, and the goal is then out of reach: if the walls are light, invert the picture")
	}
	e.Line = 1
	return e, nil
}

// cellsOf finds the coarsest grid of squares that the picture keeps to, and reads the middle of each.
func cellsOf(img image.Image) (drawing, error) {
	p := paletteOf(img)
	pixels := drawing{width: img.Bounds().Dx()}
	for y := range img.Bounds().Dy() {
		for x := range pixels.width {
			pixels.cells = append(pixels.cells, p.outline(colourAt(img, x, y)))
		}
	}
	frame := pixels.frame()
	pixels = pixels.crop(frame)
	width, height := frame.Dx(), frame.Dy()
	across, down := make([]bool, width), make([]bool, height) // whether the colour changes there
	for y := range height {
		row := pixels.row(y)
		down[y] = y > 0 && !bytes.Equal(row, pixels.row(y-1))
		for x := 1; x < width; x++ {
			across[x] = across[x] || row[x] != row[x-1]
		}
	}
	if !slices.Contains(across, true) && !slices.Contains(down, true) {
		return drawing{}, errors.New("the picture is all of one shade: walls have to be darker than open cells")
	}
	for columns := 1; columns <= min(width, MaxSide); columns++ {
		side := float64(width) / float64(columns)
		rows := int(math.Round(float64(height) / side))
		square := math.Abs(float64(rows)*side-float64(height)) < 1
		if rows < 1 || rows > MaxSide || !square || !onGrid(across, columns) || !onGrid(down, rows) {
			continue
		}
		d := drawing{width: columns}
		for y := range rows {
			for x := range columns {
				middle := frame.Min.Add(image.Pt((2*x+1)*width/(2*columns), (2*y+1)*height/(2*rows)))
				d.cells = append(d.cells, p.symbol(colourAt(img, middle.X, middle.Y)))
			}
		}
		return d, nil
	}
	return drawing{}, fmt.Errorf("the picture, of %d×%d pixels, is not a grid of up to %d equal squares a side", width, height, MaxSide)
}

// onGrid reports whether all changes fall between n equal cells. Large cells may be a pixel off, as after scaling.
func onGrid(changes []bool, n int) bool {
	side := float64(len(changes)) / float64(n)
	last := 0.0
	if side < 4 && len(changes)%n != 0 {
		return false
	}
	for at, changed := range changes {
		if !changed {
			continue
		}
		cell := math.Round(float64(at) / side)
		if math.Abs(cell*side-float64(at)) >= 1 || cell == last || int(cell) == n {
			return false
		}
		last = cell
	}
	return true
}
