// Package report turns a comparison into files, the same for the window and the
// command line.
package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"unmask/canvas"
	"unmask/charts"
	"unmask/model/compare"
	"unmask/model/safefile"
	"unmask/model/table"
)

// Save puts every table and chart, and a picture of the boards, in a folder.
func Save(ctx context.Context, dir string, r *compare.Result) error {
	type file struct {
		name  string
		write func(io.Writer) error
	}
	files := []file{
		{"table.csv", r.Table().WriteCSV},
		{"results.json", func(w io.Writer) error { return json.NewEncoder(w).Encode(r.JSON()) }},
		{"boards.png", func(w io.Writer) error { return WriteBoards(w, r) }},
	}
	if r.Reference != nil {
		files = append(files, file{"jsd.csv", r.JSDTable().WriteCSV})
	}
	for _, figure := range charts.Comparison(r) {
		for _, format := range charts.Formats() {
			files = append(files, file{figure.Name + "." + format, func(w io.Writer) error { return figure.Write(w, format) }})
		}
	}
	// Drawing takes the time, so it all comes first: stopping then leaves no mix of old and new.
	contents := make([]bytes.Buffer, len(files))
	for i, f := range files {
		if err := cmp.Or(f.write(&contents[i]), ctx.Err()); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for i, f := range files {
		if err := safefile.WriteBytes(filepath.Join(dir, f.name), contents[i].Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// WriteBoards writes a PNG with the first boards of each sample in a labelled row.
func WriteBoards(w io.Writer, r *compare.Result) error {
	strips := make([]canvas.Strip, len(r.Rows))
	for i, row := range r.Rows {
		strips[i].Label = row.Label
		for _, b := range row.Boards {
			strips[i].Items = append(strips[i].Items, canvas.Captioned{Picture: canvas.Sampled(r.Study.Puzzle.Name, b.Rows), Caption: b.Caption})
		}
	}
	grid, err := canvas.Grid(strips, table.Describe(r.Settings()), canvas.Light)
	if err != nil {
		return err
	}
	return png.Encode(w, grid)
}

// NewFolder names a folder inside parent that does not exist yet.
func NewFolder(parent string) string {
	for n := 1; ; n++ {
		dir := filepath.Join(parent, "comparison-"+strconv.Itoa(n))
		if _, err := os.Lstat(dir); err != nil {
			return dir
		}
	}
}
