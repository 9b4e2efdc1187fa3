package tiles

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"

	"unmask/app/internal/ui"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/files/safefile"
	"unmask/model/files/textfile"
	"unmask/model/tiles"
)

func (v *View) chooseFolder() { v.shell.OpenFolder("Open a folder of levels", v.open) }

// drop takes a folder of levels, or a tile sheet, while this view is in front.
func (v *View) drop(path string) bool {
	switch {
	case !v.shell.Showing(v):
		return false
	case view.ModelFiles.Matches(path):
		v.GenerateTiles(path)
	case view.PngFiles.Matches(path) && v.board.Cells != nil:
		v.askSheet(path)
	default:
		v.open(path)
	}
	return true
}

func (v *View) open(path string) {
	window.Get(v.shell, "Reading the levels", func(ctx context.Context) (*tiles.Examples, error) { return tiles.Read(ctx, path) }, func(e *tiles.Examples) {
		window.Show[*View](v.shell)
		v.folder = path
		v.sheet = nil
		v.shelves[examples] = nil
		for i, g := range e.Levels {
			v.shelves[examples] = append(v.shelves[examples], level{g, e.Alphabet, e.Titles[i]})
		}
		v.tabs.Choose(examples)
		v.gallery.Select(0)
		v.board.lockAll(false)
		about := fmt.Sprintf("%s: %s in %d symbols.", e.Source, ui.Plural(len(e.Levels), "level", "levels"), len(e.Symbols))
		v.form.about.SetText(about)
		view.SayRead(v.shell, about, e.Notices)
	})
}

func (v *View) chooseSheet() { v.shell.OpenFile("Open a tile sheet", view.PngFiles, v.askSheet) }

func (v *View) askSheet(path string) {
	var f ui.Form
	var symbols string
	pixels := 16
	fields := container.NewVBox(ui.Row("Tile size", "The side of one tile, in pixels.", f.Int(&pixels, 1, 1024)))
	if alphabet := v.board.alphabet; alphabet.CSV {
		fields.Add(ui.NewNote("A level's numbers count the sheet's tiles from 0, row after row."))
	} else {
		symbols = strings.Join(slices.Sorted(slices.Values(alphabet.Symbols)), "")
		fields.Add(ui.Stacked("The symbol of each tile, row after row", "Any other character skips a tile. A symbol that is left out keeps its colour.", f.Text(&symbols, "")))
	}
	v.shell.Confirm("Draw with "+filepath.Base(path), ui.Wide(340, fields), "Use", func() error {
		if err := f.Read(); err != nil {
			return err
		}
		window.Get(v.shell, "Reading the tile sheet", func(context.Context) (*canvas.TileSheet, error) {
			return textfile.ReadFile(path, filepath.Base(path), func(r io.Reader) (*canvas.TileSheet, error) {
				return canvas.ReadTileSheet(r, pixels, symbols)
			})
		}, func(sheet *canvas.TileSheet) {
			v.sheet = sheet
			v.board.redraw()
			v.gallery.Reload(len(v.shelf()), v.gallery.Selected())
		})
		return nil
	})
}

func (l level) fileName() string {
	return safefile.Name(strings.TrimSuffix(filepath.Base(l.title), "."+l.alphabet.Ending()))
}

func (v *View) save() {
	l := v.board.level
	ending := l.alphabet.Ending()
	v.shell.Export("Save the level", l.fileName()+"."+ending, window.Kind("Level", ending), func(_ context.Context, w io.Writer, _ string) error {
		_, err := io.WriteString(w, l.alphabet.Text(l.Grid))
		return err
	})
}

func (v *View) saveAll() {
	levels := slices.Clone(v.shelves[generated])
	v.shell.OpenFolder("Choose a folder for the levels", func(dir string) {
		window.Get(v.shell, "Saving the levels", func(context.Context) (int, error) {
			for _, l := range levels {
				if err := l.alphabet.Save(filepath.Join(dir, l.fileName()), l.Grid); err != nil {
					return 0, err
				}
			}
			return len(levels), nil
		}, func(n int) { v.shell.Say("Saved %s in %s", ui.Plural(n, "level", "levels"), dir) })
	})
}

func (v *View) exportPicture() {
	view.ExportPNG(v.shell, v.board.fileName(), v.board.scene(v.sheet, 0))
}

func (v *View) copy() { v.shell.CopyText("the level", v.board.alphabet.Text(v.board.Grid)) }
