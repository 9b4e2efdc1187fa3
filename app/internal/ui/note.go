package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Note is a small paragraph that wraps to the width it is given.
type Note struct {
	Composite
	words widget.TextSegment
}

// NewNote returns a quiet paragraph.
func NewNote(text string) *Note {
	n := &Note{words: widget.TextSegment{Text: text, Style: widget.RichTextStyle{ColorName: fyne.ThemeColorName(Muted), SizeName: theme.SizeNameCaptionText}}}
	rich := widget.NewRichText(&n.words)
	rich.Wrapping = fyne.TextWrapWord
	out := -sizes[theme.SizeNameInnerPadding] // lines the words up with the controls around them
	n.Compose(n, Pad(out, out, rich))
	return n
}

// Text is what the note says.
func (n *Note) Text() string { return n.words.Text }

// SetText changes the words.
func (n *Note) SetText(text string) { n.Set(text, Tone(n.words.Style.ColorName)) }

// Set changes the words and their tone.
func (n *Note) Set(text string, tone Tone) {
	if colour := fyne.ThemeColorName(tone); text != n.words.Text || colour != n.words.Style.ColorName {
		n.words.Text = text
		n.words.Style.ColorName = colour
		n.Refresh()
	}
}
