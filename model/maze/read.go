package maze

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"unmask/model/textfile"
)

// Limits on a file. 100,000 mazes of side 30 take 180 MB.
const (
	maxFileBytes = 256 << 20
	maxEntries   = 1_000_000
	// Padding short rows makes cells that the file does not pay for.
	maxCells = maxFileBytes
)

// Entry is one maze of a file.
type Entry struct {
	Maze
	Answer         Answer // nil if the file gives none
	Source, Rating string
	Line           int // where it starts, from 1
	// Err says why the entry could not be read; it then has no Maze.
	Err error

	unread string // its question, kept so that writing it back loses nothing
}

// Read reads the benchmark's CSV or typed mazes. A bad maze is an entry with an
// Err, and costs none of the others; a file without one good maze is an error.
func Read(r io.Reader) ([]Entry, error) {
	text, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var all collection
	if h, ok := findHeader(text); ok {
		err = readCSV(h, &all)
	} else {
		err = readTyped(text, &all)
	}
	switch {
	case err != nil:
		return nil, err
	case len(all.entries) == 0:
		return nil, errors.New("no maze found: expected a CSV with a question column, or rows of # S G and spaces")
	case all.cells == 0:
		return nil, all.entries[0].Err
	}
	return all.entries, nil
}

// ReadFile is Read for a path.
func ReadFile(path string) ([]Entry, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	entries, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return entries, nil
}

// Usable splits entries into the mazes and the errors of the rest.
func Usable(entries []Entry) (mazes []Entry, problems []error) {
	for _, e := range entries {
		if e.Err != nil {
			problems = append(problems, e.Err)
		} else {
			mazes = append(mazes, e)
		}
	}
	return mazes, problems
}

// collection gathers a file's entries, within the limits.
type collection struct {
	entries []Entry
	cells   int
}

func (c *collection) add(e Entry) error {
	if e.Err != nil {
		e.Maze, e.Answer, e.Err = Maze{}, nil, fmt.Errorf("line %d: %w", e.Line, e.Err)
	}
	// Copies let the file's text be freed.
	e.Source, e.Rating, e.unread = strings.Clone(e.Source), strings.Clone(e.Rating), strings.Clone(e.unread)
	c.entries, c.cells = append(c.entries, e), c.cells+e.Cells()
	if len(c.entries) > maxEntries || c.cells > maxCells {
		return fmt.Errorf("a file may hold up to %d mazes, with %d cells in all", maxEntries, maxCells)
	}
	return nil
}
