package pack

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"unmask/app/internal/output"
	"unmask/app/internal/view"
	"unmask/app/internal/window"
	"unmask/canvas"
	"unmask/model/files/safefile"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/level/export"
)

var formatNames = map[level.Format]string{
	level.XSB: "XSB", level.SOK: "SOK", level.SLC: "SLC", level.Boxoban: "Boxoban", level.JSONL: "JSON lines", level.JSON: "JSON",
	export.HTML: "Web page", export.PuzzleScript: "PuzzleScript game", export.Tiled: "Tiled maps", export.TiledJSON: "Tiled maps as JSON",
	export.PDDL: "PDDL problems", export.NPY: "NumPy array", export.SVG: "Contact sheet as SVG",
}

// exportCommands adds a command for each format.
func (v *View) exportCommands(m *window.Menu) {
	if len(v.project.Entries) == 0 {
		return
	}
	for _, format := range export.Formats() {
		m.Add(cmp.Or(formatNames[format], strings.ToUpper(string(format)))+"…", func() { v.export(format) })
	}
	m.Divide()
	m.Add("Contact sheet…", v.exportSheet)
}

func (v *View) exportSheet() {
	entries := v.project.Entries
	view.ExportSheet(v.shell, safefile.Name(v.project.Name()), len(entries), func(i int) canvas.Captioned {
		return canvas.Captioned{Picture: canvas.Scene{Board: entries[i].Board}, Caption: export.Caption(entries[i].Level, i)}
	})
}

// export asks where to, and exports the pack as it is now.
func (v *View) export(format level.Format) {
	s, p := v.shell, v.project.Pack()
	ending := export.Extension(format)
	title := "Export the pack"
	if export.IsFolder(format) {
		title = "Export a numbered file for each level"
	}
	s.SaveFile(title, safefile.Name(v.project.Name())+"."+ending, window.Kind(formatNames[format], ending), func(path string) {
		// The dialog could not warn about numbered names.
		if first := export.Replaces(path, format, len(p.Levels)); first != "" && first != path {
			s.AskToReplace("Replace the earlier export?", first, func() { savePack(s, format, p, path) })
		} else {
			savePack(s, format, p, path)
		}
	})
}

func savePack(s *window.Shell, format level.Format, p *level.Pack, path string) {
	var saved any = path
	s.Run("Exporting "+filepath.Base(path), func(ctx context.Context, j *window.Job) (err error) {
		if n := len(p.Levels); export.HoldsRatings(format) && n <= export.MostRated {
			p, err = export.Rate(ctx, format, p, func(done int) { j.Progress(done, n, "finding each level's par") })
			if err != nil {
				return err
			}
		}
		if export.IsFolder(format) {
			saved, err = export.Save(path, format, p)
			return err
		}
		return output.Write(path, func(w io.Writer) error { return export.Write(w, format, p) })
	}, func(err error) {
		if err == nil {
			s.Say("Saved %v", saved)
		}
	})
}
