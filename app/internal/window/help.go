package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model"
)

// explain lists what the view's settings and words mean.
func (s *shell) explain() {
	const width, tallest, line = 760, 480, 40
	var terms []term
	for _, f := range ui.Fields(s.current.sidebar...) {
		if !slices.ContainsFunc(terms, func(t term) bool { return t.name == f.Label }) {
			terms = append(terms, term{f.Label, f.Help})
		}
	}
	words := widget.NewRichText()
	words.Wrapping = fyne.TextWrapWord
	for _, group := range [][]term{terms, s.current.terms, {keyboardTerm}} {
		for i, t := range group {
			if i == len(group)-1 && t != keyboardTerm {
				t.meaning += "\n"
			}
			words.Segments = append(words.Segments, &widget.TextSegment{Text: t.name + ". ", Style: widget.RichTextStyleStrong},
				&widget.TextSegment{Text: t.meaning, Style: widget.RichTextStyleParagraph})
		}
	}
	words.Resize(fyne.NewSize(width, 0)) // wraps the words, which sets the height
	scroll := container.NewVScroll(words)
	s.inform(s.current.name, ui.Wide(width, ui.Tall(min(words.MinSize().Height, tallest), scroll)))
	closer := s.root.OnKey
	s.root.OnKey = func(key fyne.KeyName) {
		if by, moves := map[fyne.KeyName]float32{fyne.KeyUp: line, fyne.KeyDown: -line, fyne.KeyPageUp: tallest, fyne.KeyPageDown: -tallest}[key]; moves {
			scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, by)})
		} else {
			closer(key)
		}
	}
}

func (s *shell) about() {
	s.inform("Unmask "+model.Version, paragraph("A studio for masked diffusion on grid puzzles, under the MIT licence.\n\n"+
		"The Sokoban models learned from the Boxoban levels of Guez et al. (DeepMind, Apache-2.0). "+
		"The method follows Baghal, Solvable Sokoban Without a Solver via Diffusion."))
}
