// Package report turns a comparison into files, the same for the window and the
// command line.
package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"unmask/canvas"
	"unmask/charts"
	"unmask/model/files/safefile"
	"unmask/model/files/table"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

type file struct {
	name  string
	write func(io.Writer) error
}

func filesOf(r *study.Result, size charts.Size) []file {
	var files []file
	results := func(w io.Writer) error {
		object := r.JSON()
		object["files"] = namesOf(files)
		return json.NewEncoder(w).Encode(object)
	}
	files = []file{{resultsFile, results}, {"table.csv", r.Table().WriteCSV}, {"boards.png", func(w io.Writer) error { return WriteBoards(w, r, size) }}}
	if r.Corpus != nil {
		files = append(files, file{"jsd.csv", r.JSDTable().WriteCSV})
	}
	if r.Study.Puzzle == studies.Boards && r.Study.Varies(study.OrderingAxis) >= 0 {
		files = append(files, file{"unmasking.gif", func(w io.Writer) error {
			return canvas.WriteGIF(context.Background(), w, Unmasking(r, 0), canvas.Light)
		}})
	}
	for _, figure := range charts.Comparison(r) {
		figure.Size = size
		for _, format := range charts.Formats() {
			files = append(files, file{figure.Name + "." + format, func(w io.Writer) error { return figure.Write(w, format) }})
		}
	}
	return files
}

func namesOf(files []file) (names []string) {
	for _, f := range files {
		names = append(names, f.name)
	}
	return names
}

// Save puts every table and chart, and a picture of the boards, in a folder. An
// earlier study there is replaced whole, and no other file is touched.
func Save(ctx context.Context, dir string, r *study.Result, size charts.Size) error {
	files := filesOf(r, size)
	earlier := earlierFiles(dir)
	names := namesOf(files)
	if err := checkRoom(dir, names, earlier); err != nil {
		return err
	}
	// Drawing takes the time, so it all comes first: stopping then leaves nothing behind.
	drawn := make([]safefile.File, len(files))
	for i, f := range files {
		var contents bytes.Buffer
		if err := cmp.Or(f.write(&contents), ctx.Err()); err != nil {
			return err
		}
		drawn[i] = safefile.File{Path: filepath.Join(dir, f.name), Write: func(w io.Writer) error {
			_, err := contents.WriteTo(w)
			return err
		}}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := safefile.WriteAll(drawn...); err != nil {
		return err
	}
	for _, stale := range slices.DeleteFunc(earlier, func(name string) bool { return slices.Contains(names, name) }) {
		if err := os.Remove(filepath.Join(dir, stale)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("saved, but a file of the earlier comparison remains: %w", err)
		}
	}
	return nil
}

// WriteBoards writes a PNG with the first boards of each sample in a labelled row.
func WriteBoards(w io.Writer, r *study.Result, size charts.Size) error {
	strips := make([]canvas.Strip, len(r.Samples()))
	for i, row := range r.Samples() {
		strips[i].Label = row.Label
		for _, b := range row.Boards {
			strips[i].Items = append(strips[i].Items, canvas.Captioned{Picture: canvas.Sampled(r.Study.Puzzle.Name, b.Rows, b.Symbols...), Caption: b.Caption})
		}
	}
	return png.Encode(w, canvas.Grid(strips, table.Describe(r.Caption()), canvas.Page(size), canvas.Light))
}
