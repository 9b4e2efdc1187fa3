package maze

import (
	"fmt"
	"io"
	"strings"

	"unmask/model/table"
)

// Format is a way to write mazes.
type Format string

// The formats.
const (
	CSV  Format = "csv"  // the benchmark's
	Text Format = "text" // typed mazes
)

// ParseFormat reads a format's name or extension, in any letter case.
func ParseFormat(name string) (Format, error) {
	switch strings.ToLower(strings.TrimPrefix(name, ".")) {
	case "csv":
		return CSV, nil
	case "text", "txt":
		return Text, nil
	}
	return "", fmt.Errorf("unknown maze format %q: use csv or text", name)
}

// Writer writes entries one at a time.
type Writer struct {
	out     io.Writer
	format  Format
	started bool
}

// NewWriter returns a writer that has yet to write anything.
func NewWriter(out io.Writer, format Format) *Writer { return &Writer{out: out, format: format} }

// Write adds an entry. One that could not be read keeps its row of a CSV, with
// no answer, and is left out of text.
func (w *Writer) Write(e Entry) error {
	var text string
	switch {
	case w.format == CSV && w.started:
		text = e.record()
	case w.format == CSV:
		text = strings.Join(columns, ",") + "\n" + e.record()
	case e.Err != nil:
		return nil
	case w.started:
		text = "\n" + e.typed()
	default:
		text = e.typed()
	}
	w.started = true
	_, err := io.WriteString(w.out, text)
	return err
}

func (e Entry) typed() string {
	if title := strings.Join(strings.Fields(e.Source), " "); title != "" {
		return "; " + title + "\n" + e.Text(e.Answer)
	}
	return e.Text(e.Answer)
}

// record differs from csv.Writer's in leaving a field that starts with a space
// unquoted, as the benchmark does.
func (e Entry) record() string {
	fields := []string{table.Guard(e.Source), table.Guard(e.unread), "", table.Guard(e.Rating)}
	if e.Err == nil {
		fields[1] = e.field(nil)
	}
	if e.Answer != nil {
		fields[2] = e.field(e.Answer)
	}
	for i, f := range fields {
		if strings.ContainsAny(f, ",\"\r\n") {
			fields[i] = `"` + strings.ReplaceAll(f, `"`, `""`) + `"`
		}
	}
	return strings.Join(fields, ",") + "\n"
}
