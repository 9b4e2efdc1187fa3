package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/model"
)

// explain lists what each setting in the sidebar means.
func (s *shell) explain() {
	var text []widget.RichTextSegment
	for _, f := range ui.Fields(s.current.sidebar...) {
		if f.Help != "" {
			text = append(text, &widget.TextSegment{Text: f.Label + ". ", Style: widget.RichTextStyleStrong},
				&widget.TextSegment{Text: f.Help, Style: widget.RichTextStyleParagraph})
		}
	}
	text = append(text, &widget.TextSegment{Style: widget.RichTextStyleParagraph, Text: "\nTab moves between controls, Space presses one, and Alt opens the menus, which show every shortcut."})
	words := widget.NewRichText(text...)
	words.Wrapping = fyne.TextWrapWord
	s.inform(s.current.name, ui.Wide(760, ui.Tall(440, container.NewVScroll(words))))
}

func (s *shell) about() {
	s.inform("Unmask "+model.Version, paragraph("A studio for masked diffusion on grid puzzles, under the MIT licence.\n\n"+
		"The Sokoban models learned from the Boxoban levels of Guez et al. (DeepMind, Apache-2.0). "+
		"The method follows Baghal, Solvable Sokoban Without a Solver via Diffusion."))
}
