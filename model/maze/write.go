package maze

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"unmask/model/files/textfile"
)

// Format is a way to write mazes.
type Format string

// The formats.
const (
	CSV  Format = "csv"  // the benchmark's
	Text Format = "text" // typed mazes
)

// FormatFor returns the format that a file's name suggests, or else CSV. It
// refuses the ending of any other format.
func FormatFor(path string) (Format, error) {
	if err := textfile.CheckEnding(path, string(CSV)); err != nil {
		return "", fmt.Errorf("%w: mazes are written as .csv or .txt", err)
	}
	if ending := textfile.Ending(path); ending == "txt" || ending == "text" {
		return Text, nil
	}
	return CSV, nil
}

// NewWriter returns what writes entries one at a time. A CSV has the columns of the file that the
// first came from. An entry that could not be read keeps its row there, and is left out of text.
func NewWriter(out io.Writer, format Format) (write func(Entry) error) {
	var l *layout
	gap := "" // before the next typed maze
	return func(e Entry) (err error) {
		switch {
		case format == CSV && l == nil:
			l = cmp.Or(e.row.layout, benchmarkLayout)
			_, err = io.WriteString(out, l.header()+l.record(e))
		case format == CSV:
			_, err = io.WriteString(out, l.record(e))
		case e.Err == nil:
			if title := strings.Join(strings.Fields(e.Source), " "); title != "" {
				gap += "; " + title + "\n"
			}
			_, err = io.WriteString(out, gap+e.Text(e.Answer))
			gap = "\n"
		}
		return err
	}
}
