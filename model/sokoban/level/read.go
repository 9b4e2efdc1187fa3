package level

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"unmask/model/textfile"
)

// The limits on what is read. A board's is sokoban.MaxSide.
const (
	MaxBytes  = 256 << 20
	maxLines  = 16_000_000
	maxLevels = 1_000_000
	maxMoves  = 1_000_000 // in one game
	// A file's cells and moves together, run lengths expanded, may exceed twice its size by this much.
	maxExpansion = 32 << 20
)

// ErrNoLevels is the error for text that has no board in it.
var ErrNoLevels = errors.New("no Sokoban levels found")

var errTooMany = fmt.Errorf("more levels than the limit of %d", maxLevels)

// ReadFile is Read for a file, whose name it adds to errors.
func ReadFile(path string) (*Pack, error) { return textfile.ReadFile(path, path, Read) }

// ReadFiles joins files into one pack. With several, the pack has no header of its own.
func ReadFiles(paths ...string) (*Pack, error) {
	all := &Pack{}
	for _, path := range paths {
		p, err := ReadFile(path)
		if err != nil || len(paths) == 1 {
			return p, err
		}
		for _, problem := range p.Problems {
			problem.Index, problem.Reason = problem.Index+len(all.Levels), problem.Reason+", in "+filepath.Base(path)
			all.Problems = append(all.Problems, problem)
		}
		all.Levels = append(all.Levels, p.Credited()...)
	}
	return all, nil
}

// Read reads levels in any format and encoding, which it tells from the contents.
// A level that cannot be read goes into Problems; it is an error only if none can.
func Read(r io.Reader) (*Pack, error) {
	text, err := textfile.Read(r, MaxBytes)
	if err != nil {
		return nil, err
	}
	if strings.Count(text, "\n") > maxLines {
		return nil, fmt.Errorf("more lines than the limit of %d", maxLines)
	}
	in := &reader{room: maxExpansion + 2*len(text)}
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%w: the file is empty", ErrNoLevels)
	}
	if !in.readMarkup(text) {
		in.readText(textfile.Ungrid(text))
	}
	if in.err == nil && len(in.Levels)+len(in.Problems) == 0 {
		in.Pack = Pack{}
		in.readUnderTitle(text)
	}
	switch {
	case in.err != nil:
		return nil, in.err
	case len(in.Levels) > 0:
		return &in.Pack, nil
	case len(in.Problems) > 0:
		return nil, in.Problems[0]
	}
	return nil, ErrNoLevels
}

// Parse is Read for text in memory, such as the clipboard's.
func Parse(text string) (*Pack, error) { return Read(strings.NewReader(text)) }

// reader collects a pack within the limits.
type reader struct {
	Pack
	room int   // for more cells and moves
	err  error // ends the reading
}

// readMarkup reads text if it is XML or JSON, and reports whether it was.
func (r *reader) readMarkup(text string) bool {
	switch start := strings.TrimSpace(text); {
	case isXML(start):
		r.readSLC(text)
	case isJSON(start):
		r.readJSON(text)
	default:
		return false
	}
	return true
}

// readUnderTitle reads XML or JSON that starts below a few lines of text.
func (r *reader) readUnderTitle(text string) {
	const mostLines = 20
	for n := 1; n <= mostLines; n++ {
		_, text, _ = strings.Cut(text, "\n")
		if start := strings.TrimSpace(text); isXML(start) || isJSON(start) {
			r.readMarkup(strings.Repeat("\n", n) + text) // so that lines keep their numbers
			return
		}
	}
}

func (r *reader) spend(n int) {
	if r.room -= n; r.room < 0 && r.err == nil {
		r.err = fmt.Errorf("the levels expand to more than the limit of %d MB beyond twice the file's size", maxExpansion>>20)
	}
	if len(r.Levels)+len(r.Problems) > maxLevels && r.err == nil {
		r.err = errTooMany
	}
}

// keep takes a level, unless err says why it is lost.
func (r *reader) keep(l Level, err error) {
	if err != nil {
		r.Problems = append(r.Problems, Problem{Line: l.Line, Title: l.Title, Reason: err.Error(), Lost: true, Index: len(r.Levels)})
	} else {
		r.Levels = append(r.Levels, l)
	}
	r.spend(len(l.Board.Tiles))
}

// addGame gives l a game whose moves are as they were written.
func (r *reader) addGame(l *Level, g Game, line int) {
	if r.err != nil {
		return
	}
	var err error
	g.Moves, err = parseMoves(g.Moves)
	if err != nil {
		r.Problems = append(r.Problems, Problem{Line: line, Title: l.Title, Reason: "a saved game was left out: " + err.Error(), Index: len(r.Levels)})
	} else {
		l.Games = append(l.Games, g)
	}
	r.spend(len(g.Moves))
}
