package view

import (
	"cmp"
	"context"
	"image/png"
	"io"
	"strings"

	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/charts"
	"unmask/model/sokoban/level/export"
)

// ExportPNG saves a picture. Here and below, name has no extension.
func ExportPNG(s *window.Shell, name string, picture canvas.Picture) {
	palette := tiles.Palette()
	page := canvas.Page(FigureSize(s))
	s.Export("Export a picture", name+".png", PngFiles, func(_ context.Context, w io.Writer, _ string) error {
		return png.Encode(w, page.Image(picture, palette))
	})
}

func ExportGIF(s *window.Shell, name string, film canvas.Film) {
	palette := tiles.Palette()
	s.Export("Export an animation", name+".gif", window.Kind("GIF animation", "gif"), func(ctx context.Context, w io.Writer, _ string) error {
		return canvas.WriteGIF(ctx, w, film, palette)
	})
}

// ExportSheet saves n pictures side by side.
func ExportSheet(s *window.Shell, name string, n int, item func(i int) canvas.Captioned) {
	if _, err := export.SheetColumns(n); s.Fail(err) {
		return
	}
	items := make([]canvas.Captioned, n)
	for i := range items {
		items[i] = item(i)
	}
	palette := tiles.Palette()
	page := canvas.Page(FigureSize(s))
	s.Export("Export a contact sheet", name+".png", PngFiles, func(ctx context.Context, w io.Writer, _ string) error {
		return canvas.WriteSheet(ctx, w, items, page, palette)
	})
}

const figureSizeKey = "figure_size"

func figureSizeText(s *window.Shell) (text string) {
	s.Settings.Get(figureSizeKey, &text)
	return text
}

// FigureSize is the size at which charts and pictures are exported. It is zero for the usual one.
func FigureSize(s *window.Shell) charts.Size {
	size, _ := charts.ParseSize(figureSizeText(s)) // it was checked when it was typed, and is zero if empty
	return size
}

// AskFigureSize lets the user set FigureSize.
func AskFigureSize(s *window.Shell) {
	entry := ui.NewEntry(1)
	entry.PlaceHolder = "the usual size"
	entry.SetText(figureSizeText(s))
	body := container.NewVBox(
		ui.Tall(48, ui.NewNote("Exported charts and pictures get exactly this size, to go into a paper unscaled. One column is about 85x60mm, and a page's width 170x100mm.")),
		ui.Row("Figure size", "A width and a height in mm, cm, in or pt. Left empty, charts have their settings printed underneath.", entry))
	s.Confirm("Size of exported figures", ui.Wide(380, body), "Set", func() error {
		text := strings.TrimSpace(entry.Text)
		if _, err := charts.ParseSize(text); err != nil && text != "" {
			return err
		}
		s.Say("Figures are exported at %s", cmp.Or(text, "their usual size"))
		s.Remember(figureSizeKey, text)
		return nil
	})
	s.Focus(entry)
}
