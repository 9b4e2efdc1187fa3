package pack

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/sokoban"
)

// welcome is what an empty pack shows: the ways to fill it, or the newest of the levels being made.
func (v *View) welcome() fyne.CanvasObject {
	if v.making.Running() && v.newest.Rating.Rated() {
		progress := fmt.Sprintf("This one rates %s. The hard ones take longer, and Stop keeps those made.", v.newest.Rating.Figure())
		return container.NewCenter(ui.Wide(480, container.NewVBox(
			picture(280, v.newest.Board), ui.Title("Making the levels", ui.Centred), ui.Caption(progress, ui.Centred))))
	}
	s := v.shell
	column := container.NewVBox(picture(150, view.StarterLevel().Board), ui.Title("This pack has no levels yet", ui.Centred),
		ui.NewNote("Make a whole pack in one step, or press Keep in Generate, Play or Edit. Or open an XSB, SOK, SLC or Boxoban file, drop one on the window, or paste a board."),
		ui.Primary("Make a rising pack…", ui.SparkIcon, v.askRising),
		container.NewGridWithColumns(2,
			ui.NewButton("Generate levels", ui.SparkIcon, func() { window.Show[view.Generator](s) }),
			ui.NewButton("Draw a level", theme.DocumentCreateIcon(), func() { window.Show[view.Editor](s) })))
	if recent := s.Settings.Recent(); len(recent) > 0 {
		list := ui.Section("Recent files")
		for _, path := range recent[:min(len(recent), 5)] {
			name := canvas.Shorten(filepath.Base(path), func(text string) bool { return len(text) < 44 })
			b := ui.Quiet(name, theme.FileIcon(), func() { v.open(path) }).WithTip(path)
			b.Alignment = widget.ButtonAlignLeading
			list.Add(b)
		}
		column.Add(ui.Pad(0, ui.Gap, list))
	}
	return container.NewCenter(ui.Wide(400, column))
}

func picture(side float32, b sokoban.Board) *tiles.View {
	v := tiles.NewView(side)
	v.Set(canvas.Scene{Board: b})
	return v
}
