package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

	"unmask/canvas"
)

// Text is one line with no padding. Where it lacks room it ends in an
// ellipsis, so no text can stretch the window, and a tip shows the whole.
type Text struct {
	Composite
	Text  string
	Tone  Tone
	Bold  bool
	Align fyne.TextAlign
	Whole bool
	size  fyne.ThemeSizeName
	line  fynecanvas.Text
	rest  fyne.CanvasObject // shown only while the text is cut, since it takes the pointer from what is behind
}

// A Style is a Tone, or one of the traits below.
type Style interface{ apply(*Text) }

type trait func(*Text)

func (f trait) apply(t *Text)   { f(t) }
func (tone Tone) apply(t *Text) { t.Tone = tone }

// The traits. A Whole text asks for its full width, as it must in a row.
var (
	Bold     trait = func(t *Text) { t.Bold = true }
	Whole    trait = func(t *Text) { t.Whole = true }
	Centred  trait = func(t *Text) { t.Align = fyne.TextAlignCenter }
	Trailing trait = func(t *Text) { t.Align = fyne.TextAlignTrailing }
)

// NewText returns a line of ordinary text.
func NewText(text string, styles ...Style) *Text {
	return newText(text, theme.SizeNameText, Plain, styles)
}

// Title returns the heading of a panel.
func Title(text string, styles ...Style) *Text {
	return newText(text, theme.SizeNameSubHeadingText, Plain, append(styles, Bold))
}

// Caption returns a line of small, quiet text.
func Caption(text string, styles ...Style) *Text {
	return newText(text, theme.SizeNameCaptionText, Muted, styles)
}

func newText(text string, size fyne.ThemeSizeName, tone Tone, styles []Style) *Text {
	t := &Text{Text: text, Tone: tone, size: size}
	for _, style := range styles {
		style.apply(t)
	}
	t.rest = tipped(&fyne.Container{}, func() string { return fmt.Sprintf("%.400s", t.Text) })
	t.Compose(t, Arranged(t.least, t.layout, &t.line, t.rest))
	return t
}

// SetText changes the words.
func (t *Text) SetText(text string) { t.Set(text, t.Tone) }

// Set changes the words and their tone.
func (t *Text) Set(text string, tone Tone) {
	if text != t.Text || tone != t.Tone {
		t.Text = text
		t.Tone = tone
		t.Refresh()
	}
}

// Cut reports whether the text lacks room.
func (t *Text) Cut() bool { return t.Text != "" && !t.fits(t.Text, t.Size().Width) }

func (t *Text) fits(s string, width float32) bool { return t.measure(s).Width <= width+0.5 }

func (t *Text) measure(s string) fyne.Size {
	return fyne.MeasureText(s, theme.Size(t.size), fyne.TextStyle{Bold: t.Bold})
}

func (t *Text) least() fyne.Size {
	if t.Whole && t.Text != "" {
		return t.measure(t.Text)
	}
	return t.measure("…")
}

func (t *Text) layout(size fyne.Size) {
	const longest = 400 // bytes; more never fits, and is slow to measure
	text := strings.ToValidUTF8(strings.ReplaceAll(t.Text[:min(len(t.Text), longest)], "\n", " "), "")
	t.line.Text = canvas.Shorten(text, func(s string) bool { return t.fits(s, size.Width) })
	t.line.Color = t.Tone.now() // Fyne keeps rendered text by its colour
	t.line.TextSize = theme.Size(t.size)
	t.line.TextStyle.Bold = t.Bold
	t.line.Alignment = t.Align
	t.line.Resize(size)
	t.rest.Resize(size)
	Show(t.line.Text != text, t.rest)
}
