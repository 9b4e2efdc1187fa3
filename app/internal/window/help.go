package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model"
)

// A Term is a word that a view shows, for Help to explain.
type Term struct{ Name, Meaning string }

var keyboardTerm = Term{"Keyboard", "Tab moves between controls, Space presses one, Escape closes a dialog or an error, and Alt opens the menus, which show the shortcuts."}

// explain lists what the view's settings and words mean.
func (s *Shell) explain() {
	const width, tallest, line = 760, 480, 40
	var terms []Term
	for _, f := range ui.Fields(s.current.Sidebar...) {
		if !slices.ContainsFunc(terms, func(t Term) bool { return t.Name == f.Label }) {
			terms = append(terms, Term{f.Label, f.Help})
		}
	}
	words := widget.NewRichText()
	words.Wrapping = fyne.TextWrapWord
	for _, group := range [][]Term{terms, s.current.Terms, {keyboardTerm}} {
		for i, t := range group {
			if i == len(group)-1 && t != keyboardTerm {
				t.Meaning += "\n"
			}
			words.Segments = append(words.Segments, &widget.TextSegment{Text: t.Name + ". ", Style: widget.RichTextStyleStrong},
				&widget.TextSegment{Text: t.Meaning, Style: widget.RichTextStyleParagraph})
		}
	}
	words.Resize(fyne.NewSize(width, 0)) // wraps the words, which sets the height
	scroll := container.NewVScroll(words)
	height := min(words.MinSize().Height+1, tallest) // an exact fit can round to a scroll bar
	s.Ask(s.current.Name, ui.Wide(width, ui.Tall(height, scroll)), Choice{Label: "Close"})
	closer := s.root.OnKey
	s.root.OnKey = func(key fyne.KeyName) {
		if by, moves := map[fyne.KeyName]float32{fyne.KeyUp: line, fyne.KeyDown: -line, fyne.KeyPageUp: tallest, fyne.KeyPageDown: -tallest}[key]; moves {
			scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, by)})
		} else {
			closer(key)
		}
	}
}

func (s *Shell) about() {
	s.Ask("Unmask "+model.Version, Paragraph("A studio for masked diffusion on grid puzzles, under the MIT licence.\n\n"+
		"The Sokoban models learned from the Boxoban levels of Guez et al. (DeepMind, Apache-2.0). "+
		"The method follows Baghal, Solvable Sokoban Without a Solver via Diffusion."), Choice{Label: "Close"})
}
