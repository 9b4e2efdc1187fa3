package canvas

import (
	"image"
	"image/draw"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A scribe writes lines of text.
type scribe struct {
	font.Drawer
	line int // the room for one, in pixels
}

var typeface = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gomedium.TTF) // it is built in
	return f
})

// newScribe is for text of a size in pixels. With no image it can only measure.
func newScribe(dst draw.Image, p *Palette, size float64) *scribe {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72}) // it has no way to fail
	return &scribe{font.Drawer{Dst: dst, Src: image.NewUniform(p.ink), Face: face}, int(1.7 * size)}
}

func (s *scribe) measure(text string) int { return s.MeasureString(text).Ceil() }

func (s *scribe) write(text string, left, top, room int) {
	s.Dot = fixed.P(left, top+s.line*16/22)
	s.DrawString(Shorten(text, func(text string) bool { return s.measure(text) <= room }))
}

// Shorten returns text, or as much of it as fits with an ellipsis after it.
func Shorten(text string, fits func(string) bool) string {
	if fits(text) {
		return text
	}
	runes := []rune(text)
	kept := sort.Search(len(runes)-1, func(n int) bool { return !fits(string(runes[:n+1]) + "…") })
	return string(runes[:kept]) + "…"
}

// Wrap breaks text into lines that fit: after a semicolon where it can, and otherwise between words.
func Wrap(text string, fits func(string) bool) (lines []string) {
	const longest = 400 // letters; more never fit, and are slow to measure
	for rest := []rune(text); len(rest) > 0; {
		kept := sort.Search(min(len(rest), longest), func(n int) bool { return !fits(string(rest[:n+1])) })
		line := string(rest[:max(kept, 1)])
		for _, gap := range []string{"; ", " "} {
			if at := strings.LastIndex(line, gap); at > 0 && kept < len(rest) {
				line = line[:at+len(gap)]
				break
			}
		}
		lines = append(lines, strings.TrimSpace(line))
		rest = rest[utf8.RuneCountInString(line):]
	}
	return lines
}
