package export

import (
	_ "embed" // for the art
	"errors"
	"fmt"
	"html"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// art is the window's tiles as SVG definitions, a hundred units to a side.
//
//go:embed art.svg
var art string

// maxSheet is the most pictures that one contact sheet holds.
const maxSheet = 1000

// SheetColumns lays n pictures out a little wider than tall, or says why they make no contact sheet.
func SheetColumns(n int) (int, error) {
	switch {
	case n == 0:
		return 0, errors.New("there are no levels to put on a contact sheet")
	case n > maxSheet:
		return 0, fmt.Errorf("a contact sheet holds at most %d levels, not %d", maxSheet, n)
	}
	return min(n, int(math.Ceil(math.Sqrt(1.2*float64(n))))), nil
}

// Caption gives a level's place in its pack, and its title if that says more.
func Caption(l level.Level, index int) string {
	l.Clean()
	place := strconv.Itoa(index + 1)
	if l.Title == "" || l.Title == place {
		return place
	}
	return place + " · " + l.Title
}

// WriteSheet writes a contact sheet as SVG. Unless they are 0, it fits a page of that width and height in points.
func WriteSheet(w io.Writer, p *level.Pack, pageWidth, pageHeight float64) error {
	const side, gap, captionHeight, captionLetters = 200, 16, 22, 30
	const wide, tall = side + gap, side + captionHeight + gap
	cols, err := SheetColumns(len(p.Levels))
	if err != nil {
		return err
	}
	if pageWidth > 0 {
		cols = min(len(p.Levels), int(math.Ceil(math.Sqrt(float64(len(p.Levels))*pageWidth/pageHeight*tall/wide))))
	}
	width := gap + cols*wide
	height := gap + (len(p.Levels)+cols-1)/cols*tall
	size := fmt.Sprintf(`width="%d" height="%d"`, width, height)
	if pageWidth > 0 {
		size = fmt.Sprintf(`width="%.5gpt" height="%.5gpt"`, pageWidth, pageHeight)
	}
	var out lines
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" %s viewBox="0 0 %d %d">`, size, width, height)
	out.printf("<title>%s</title>", html.EscapeString(p.Title))
	out.WriteString(art)
	out.printf(`<rect width="%d" height="%d" fill="#fff"/>`, width, height)
	for i, l := range p.Levels {
		left := gap + i%cols*wide
		top := gap + i/cols*tall
		out.printf(`<svg x="%d" y="%d" width="%d" height="%[3]d" viewBox="0 0 %d %d">`, left, top, side, 100*l.Board.Width, 100*l.Board.Height)
		drawBoard(&out, l.Board)
		out.printf("</svg>")
		caption := []rune(Caption(l, i))
		if len(caption) > captionLetters {
			caption = append(caption[:captionLetters-1], '…')
		}
		out.printf(`<text x="%d" y="%d" font-family="sans-serif" font-size="13" text-anchor="middle" fill="#1d2230">%s</text>`,
			left+side/2, top+side+16, html.EscapeString(string(caption)))
	}
	out.printf("</svg>")
	_, err = out.WriteTo(w)
	return err
}

var pieceArt = map[sokoban.Tile][]string{
	sokoban.Player: {"keeper-d"}, sokoban.PlayerOnGoal: {"under", "keeper-d"},
	sokoban.Box: {"box"}, sokoban.BoxOnGoal: {"delivered"}, sokoban.Goal: {"goal"},
}

// drawBoard draws walls as rounded bars along each row and each column, which
// together leave only the outer corners round.
func drawBoard(out *lines, b sokoban.Board) {
	outside := b.Outside()
	var floor strings.Builder
	for cell, t := range b.Tiles {
		if t != sokoban.Wall && !outside[cell] {
			fmt.Fprintf(&floor, "M%d %dh100v100h-100z", cell%b.Width*100, cell/b.Width*100)
		}
	}
	// The stroke fills in behind the walls' round corners.
	out.printf(`<path d="%s" fill="url(#floor)" stroke="#e9e1d0" stroke-width="14" stroke-linejoin="round" paint-order="stroke"/>`, &floor)
	bars := wallBars(b)
	for _, layer := range []struct {
		fill    string
		shorter int
	}{{"face", 0}, {"bricks", 24}} {
		out.printf(`<g fill="url(#%s)">`, layer.fill)
		for _, r := range bars {
			out.printf(`<rect x="%d" y="%d" width="%d" height="%d" rx="16"/>`, 100*r.Min.X, 100*r.Min.Y, 100*r.Dx(), 100*r.Dy()-layer.shorter)
		}
		out.printf("</g>")
	}
	for cell, t := range b.Tiles {
		x, y := cell%b.Width*100, cell/b.Width*100
		if t == sokoban.Masked {
			out.printf(`<rect x="%d" y="%d" width="92" height="92" rx="14" fill="#b7a9f2"/>`, x+4, y+4)
		}
		for _, id := range pieceArt[t] {
			out.printf(`<use xlink:href="#%s" x="%d" y="%d"/>`, id, x, y)
		}
	}
}

// wallBars lists the unbroken runs of wall, across and down.
func wallBars(b sokoban.Board) (bars []image.Rectangle) {
	wall := func(p image.Point) bool { return p.In(b.Rect()) && b.Tiles[b.Cell(p)] == sokoban.Wall }
	for cell := range b.Tiles {
		first := b.Point(cell)
		for _, step := range []image.Point{{1, 0}, {0, 1}} {
			if !wall(first) || wall(first.Sub(step)) {
				continue
			}
			last := first
			for wall(last.Add(step)) {
				last = last.Add(step)
			}
			bars = append(bars, b.Bounds(cell, b.Cell(last)))
		}
	}
	return bars
}
