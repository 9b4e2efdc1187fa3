// Package export writes packs for games and other programs, in formats that are not meant to be edited and read back.
package export

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/internal/valid"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// The formats of this package.
const (
	HTML         level.Format = "html" // a game in one web page
	PuzzleScript level.Format = "puzzlescript"
	Tiled        level.Format = "tiled" // a map for each level, and their tileset's picture
	TiledJSON    level.Format = "tiled-json"
	PDDL         level.Format = "pddl" // a planning problem for each level, and their domain
	NPY          level.Format = "npy"  // a NumPy array of the boards alone. Package level reads it back
	SVG          level.Format = "svg"  // a contact sheet
)

// Formats lists all that Write takes: the level formats, then those of this package.
func Formats() []level.Format {
	return append(level.Formats(), HTML, PuzzleScript, Tiled, TiledJSON, PDDL, NPY, SVG)
}

var endings = map[level.Format]string{PuzzleScript: "txt", Tiled: "tmx", TiledJSON: "tmj"}

// Extension is the usual ending of a file's name, without the dot.
func Extension(format level.Format) string { return cmp.Or(endings[format], format.Extension()) }

// FormatFor is level.FormatFor, and also knows the endings of exports. A .txt may be anything, so it is XSB.
func FormatFor(path string) (level.Format, error) {
	for _, format := range Formats() {
		if ending := Extension(format); ending == textfile.Ending(path) && ending != "txt" {
			return format, nil
		}
	}
	return level.FormatFor(path)
}

// Write writes a pack in any of Formats. If a level does not suit the format, the error names it and nothing is written.
func Write(w io.Writer, format level.Format, p *level.Pack) error {
	if slices.Contains(level.Formats(), format) {
		return level.Write(w, format, p)
	}
	p, err := prepare(format, p)
	switch {
	case err != nil:
		return err
	case IsFolder(format):
		return writeZip(w, format, p)
	case format == HTML:
		return writePage(w, p)
	case format == PuzzleScript:
		return writeScript(w, p)
	case format == NPY:
		return writeArray(w, p)
	case format == SVG:
		return WriteSheet(w, p, 0, 0)
	}
	return valid.OneOf("format", format, Formats()...)
}

// prepare returns a copy of the pack with clean texts, if it suits the format.
func prepare(format level.Format, p *level.Pack) (*level.Pack, error) {
	switch n := len(p.Levels); {
	case n == 0:
		return nil, level.ErrNoLevels
	case n > maxInFolder && IsFolder(format):
		return nil, fmt.Errorf("%s has a file for each level, and %d are more than the limit of %d", format, n, maxInFolder)
	}
	p = &level.Pack{Title: p.Title, Author: p.Author, Comment: strings.TrimSpace(p.Comment), Levels: slices.Clone(p.Levels)}
	p.Clean()
	for i := range p.Levels {
		l := &p.Levels[i]
		l.Clean()
		l.Comment = strings.TrimSpace(l.Comment)
		if err := l.Board.Validate(); err != nil && format != SVG && format != NPY {
			return nil, fmt.Errorf("cannot write %s as %s: a game could not play it (%w)", l.Name(i), format, err)
		}
	}
	return p, nil
}

// drawn gives each cell its tile's entry in a table, and the floor around the level the entry for sokoban.Masked.
func drawn[T any](b sokoban.Board, table []T) []T {
	cells := make([]T, len(b.Tiles))
	for cell, outside := range b.Outside() {
		cells[cell] = table[b.Tiles[cell]]
		if outside && b.Tiles[cell] == sokoban.Floor {
			cells[cell] = table[sokoban.Masked]
		}
	}
	return cells
}

// lines is a file in the making.
type lines struct{ bytes.Buffer }

func (w *lines) printf(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
