package level

import (
	"fmt"
	"slices"
	"strings"

	"unmask/model/files/textfile"
)

// Format is a kind of level file.
type Format string

// The formats. Boxoban keeps only boards. The others keep everything in a Pack.
const (
	XSB     Format = "xsb"
	SOK     Format = "sok"
	SLC     Format = "slc"
	Boxoban Format = "boxoban"
	JSONL   Format = "jsonl"
	JSON    Format = "json"
)

// Formats lists the formats.
func Formats() []Format { return []Format{XSB, SOK, SLC, Boxoban, JSONL, JSON} }

// Extensions lists the endings of level files' names, without the dot.
func Extensions() []string { return []string{"xsb", "sok", "slc", "txt", "jsonl", "json"} }

// InputExtensions adds the endings of files that are read, but not written as levels.
func InputExtensions() []string { return append(Extensions(), "xml", "csv", "tsv", "dat", "npy") }

// FormatOf returns the format that a file's name suggests, or else XSB.
func FormatOf(path string) Format {
	if f := Format(textfile.Ending(path)); slices.Contains(Formats(), f) {
		return f
	}
	return XSB
}

// FormatFor is FormatOf for a file to write. It refuses the ending of a format
// that levels are not written in, such as .csv.
func FormatFor(path string) (Format, error) {
	format := FormatOf(path)
	if err := textfile.CheckEnding(path, string(format), format.Extension()); err != nil {
		return "", fmt.Errorf("%w: levels are written as .%s", err, strings.Join(Extensions(), ", ."))
	}
	return format, nil
}

// Extension is the usual ending of a file's name, without the dot.
func (f Format) Extension() string {
	if f == Boxoban {
		return "txt"
	}
	return string(f)
}
