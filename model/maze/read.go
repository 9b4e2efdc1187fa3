package maze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"unmask/model/files/textfile"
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
	Line           int             // where it starts, from 1
	File           string          // its name, if it was read from a folder
	Notice         textfile.Notice // says what the reader had to choose, if anything
	// Err says why the entry could not be read; it then has no Maze.
	Err error

	row row
}

func (e *Entry) note(notice string) {
	e.Notice.Text = strings.TrimPrefix(e.Notice.Text+"; "+notice, "; ")
}

// Read reads the benchmark's CSV, typed mazes, a MovingAI map or a PNG. A bad maze is an
// entry with an Err, and costs none of the others; a file without one good maze is an error.
func Read(r io.Reader) ([]Entry, error) { return new(file).read(r) }

// ReadQuestions is Read for mazes that are to be answered afresh, so that a
// damaged answer does not cost its maze.
func ReadQuestions(r io.Reader) ([]Entry, error) { return (&file{questionsOnly: true}).read(r) }

// Unread names the first thing in a maze file, its old answers aside, that would
// be missing if it were read and written back in a format, or returns nil.
func Unread(r io.Reader, format Format) error {
	f := file{questionsOnly: true}
	if err := f.load(r); err != nil {
		return err
	}
	if f.undecoded != nil {
		return f.undecoded
	}
	for _, e := range f.entries {
		others := strings.Join(slices.AppendSeq(e.row.beyond, maps.Values(e.row.cells)), "")
		switch {
		case e.Err != nil && (format != CSV || !e.row.whole):
			return fmt.Errorf("a maze could not be read: %w", e.Err)
		case format != CSV && !blank(e.Rating+others):
			return fmt.Errorf("typed mazes have no place for the other columns of line %d", e.Line)
		}
	}
	return f.lost
}

// file gathers a file's entries, within the limits.
type file struct {
	questionsOnly bool
	entries       []Entry
	cells         int
	lost          error // what no entry holds
	undecoded     error // why some text was left out
}

func (f *file) read(r io.Reader) ([]Entry, error) {
	switch err := f.load(r); {
	case err != nil:
		return nil, err
	case f.cells == 0:
		return nil, cmp.Or(f.undecoded, f.entries[0].Err)
	case f.undecoded != nil:
		n := textfile.Noticef("titles and notes that could not be read were left out: %w", f.undecoded)
		f.entries[0].note(n.Text)
		f.entries[0].Notice.Detail = n.Detail
	}
	return f.entries, nil
}

func (f *file) load(r io.Reader) error {
	text, err := textfile.Read(r, maxFileBytes)
	if picture, ok := errors.AsType[*textfile.PNGError](err); ok {
		f.lost = errors.New("it is a picture, and mazes are written as CSV or text")
		e, err := readPicture(picture.Contents)
		return cmp.Or(err, f.add(e))
	}
	if errors.Is(err, textfile.ErrEncoding) {
		f.undecoded = err
	} else if err != nil {
		return err
	}
	if header := movingAIHeader.FindStringSubmatch(text); header != nil {
		f.lost = errors.New("it is a MovingAI map, and mazes are written as CSV or text")
		e := Entry{Line: 1}
		e.Err = e.readMovingAI(header, text)
		return f.add(e)
	}
	isCSV, err := f.readCSV(text)
	if !isCSV {
		err = f.readTyped(text)
	}
	if len(f.entries) == 0 {
		return cmp.Or(err, f.undecoded, errNoMaze)
	}
	return err
}

var errNoMaze = errors.New("no maze found: expected a CSV with a question column, rows of # S G and spaces, a MovingAI map or a PNG")

// passOver notes that the text on a line, unless that is 0, belongs to no entry.
func (f *file) passOver(line int) {
	if line > 0 && f.lost == nil {
		f.lost = fmt.Errorf("the text on line %d is not kept", line)
	}
}

func (f *file) add(e Entry) error {
	if e.Err != nil {
		e.Maze = Maze{}
		e.Answer = nil
		e.Err = fmt.Errorf("line %d: %w", e.Line, e.Err)
	}
	e.Source = cleanText(e.Source)
	e.Rating = cleanText(e.Rating)
	f.entries = append(f.entries, e)
	f.cells += e.Cells()
	if len(f.entries) > maxEntries || f.cells > maxCells {
		return fmt.Errorf("a file may hold up to %d mazes, with %d cells in all", maxEntries, maxCells)
	}
	return nil
}

// cleanText is the user's text as it may be shown and written: none, if it is garbled.
// It is a copy, which lets the file's text be freed.
func cleanText(text string) string {
	if strings.ContainsRune(text, utf8.RuneError) {
		return ""
	}
	return strings.Clone(textfile.Printable(text))
}

// ReadFile is Read for a path, which may be a folder's. A file that is skipped there is an entry with an Err.
func ReadFile(path string) ([]Entry, error) {
	if textfile.IsFolder(path) {
		entries, notices, err := ReadFolder(context.Background(), path, "", Read)
		for _, notice := range notices {
			entries = append(entries, Entry{Err: errors.New(notice.String())})
		}
		return entries, err
	}
	return textfile.ReadFile(path, filepath.Base(path), Read)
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
