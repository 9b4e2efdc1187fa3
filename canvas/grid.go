package canvas

import (
	"image"
	"strings"
)

// Strip is a row of pictures under a label.
type Strip struct {
	Label string
	Items []Captioned
}

// Grid lays strips one under another, with a note at the foot.
func Grid(strips []Strip, note string, p *Palette) (*image.RGBA, error) {
	const side, gap = 180, 14
	out, err := newScribe(p)
	if err != nil {
		return nil, err
	}
	cols := 4
	for _, s := range strips {
		cols = max(cols, len(s.Items))
	}
	width, tall := cols*(side+gap)-gap, side+2*lineHeight+gap
	notes := flow(strings.Fields(note), func(s string) bool { return out.measure(s) <= width })
	out.begin(width+2*gap, len(strips)*tall+len(notes)*lineHeight+2*gap)
	for row, s := range strips {
		top := gap + row*tall
		out.write(s.Label, gap, top, width)
		for col, item := range s.Items {
			out.place(item, gap+col*(side+gap), top+lineHeight, side)
		}
	}
	for i, note := range notes {
		out.write(note, gap, gap+len(strips)*tall+i*lineHeight, width)
	}
	return out.img, nil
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
