package window

import (
	"context"
	"image/png"
	"io"
	"path/filepath"

	"unmask/canvas"
	"unmask/canvas/tiles"
	"unmask/model/safefile"
)

// export asks where to save and writes the file in the background, so write
// must use only what it was given, not the view.
func (s *shell) export(title, name string, kind FileKind, write func(ctx context.Context, w io.Writer, path string) error) {
	s.saveFile(title, name, kind, func(path string) {
		s.run("Saving "+filepath.Base(path), func(ctx context.Context, _ *job) error {
			return safefile.Write(path, func(w io.Writer) error { return write(ctx, w, path) })
		}, func(err error) {
			if err == nil {
				s.say("Saved %s", path)
			}
		})
	})
}

// exportPNG saves a picture. Here and below, name has no extension.
func (s *shell) exportPNG(name string, picture canvas.Picture) {
	palette := tiles.Palette()
	s.export("Export a picture", name+".png", pngFiles, func(_ context.Context, w io.Writer, _ string) error {
		return png.Encode(w, canvas.Image(picture, palette))
	})
}

func (s *shell) exportGIF(name string, film canvas.Film) {
	palette := tiles.Palette()
	s.export("Export an animation", name+".gif", fileKind("GIF animation", "gif"), func(ctx context.Context, w io.Writer, _ string) error {
		return canvas.WriteGIF(ctx, w, film, palette)
	})
}

func (s *shell) exportSheet(name string, items []canvas.Captioned) {
	if s.fail(canvas.CheckSheet(len(items))) {
		return
	}
	palette := tiles.Palette()
	s.export("Export a contact sheet", name+".png", pngFiles, func(ctx context.Context, w io.Writer, _ string) error {
		sheet, err := canvas.Sheet(ctx, items, palette)
		if err != nil {
			return err
		}
		return png.Encode(w, sheet)
	})
}
