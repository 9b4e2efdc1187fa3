package charts

import (
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"unmask/canvas"
)

// sans is regular weight throughout, so a PDF embeds one font.
func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func textStyle(size vg.Length, ink color.Color) text.Style {
	return text.Style{Color: ink, Font: sans(size), YAlign: draw.YTop, Handler: plot.DefaultTextHandler}
}

// printable puts text on one line, without the control characters that XML forbids.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s)
}

func shorten(style text.Style, s string, width vg.Length) string {
	return canvas.Shorten(printable(s), func(s string) bool { return style.Width(s) <= width })
}

func wrap(style text.Style, s string, width vg.Length) []string {
	return canvas.Wrap(printable(s), func(s string) bool { return style.Width(s) <= width })
}
