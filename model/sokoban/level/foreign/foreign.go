// Package foreign does all the guessing at other people's level files: text in any habit,
// tables, JSON, arrays and PuzzleScript games. Each is divided into records, which have a
// board's rows and the words that belong to it. A file's conventions, such as its legend,
// are decided once, on its first records, and then hold for all.
//
// Each kind of file is divided in its own way: see typed.go, table.go, json.go, npy.go and
// puzzlescript.go. They share the choice of a legend, in choose.go.
package foreign

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"

	"unmask/model/files/textfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// Conventions are decided on the start of a file.
const (
	sampleBytes  = 256 << 10
	sampleBoards = 200
	sampleLines  = 3000
)

func startOf(text string) string { return text[:min(len(text), sampleBytes)] }

// Options say what a file's contents may leave open. The zero value tells all from the contents.
type Options struct {
	Legend *Legend // with one, no board is doubted
	Sketch bool    // ? is a cell to fill, even where it could be a goal
}

// File is a file whose conventions are settled.
type File struct {
	Header  Record
	Records iter.Seq[Record]  // their boards are made one at a time, so a reader can stop at its limit
	Notices []textfile.Notice // the choices that its owner should know of
	Unlike  string            // how it differs from any file that Unmask writes, if it does
}

func (f *File) notice(format string, args ...any) {
	f.Notices = append(f.Notices, textfile.Noticef(format, args...))
}

// Record is what a file says of one level, or of them all.
type Record struct {
	Line  int
	Rows  []string // as they stand
	Board sokoban.Board
	Err   error  // why there is no board
	Doubt string // why the board may not be what its author drew

	Title, Author, Comment, Solution string
	Notes                            []xsb.Line      // in a text file, the other lines that belong to it
	JSON                             json.RawMessage // an object with "rows", which may have more of Unmask's fields
}

// Text reads a PuzzleScript game, a table, or else boards that are typed out.
func (o Options) Text(text string) (*File, error) {
	if isScript(text) {
		return o.script(text)
	}
	if t := findTable(text); t.columns > 0 {
		return o.table(t, text)
	}
	return o.typed(text)
}

// withBoards completes a file whose records have their rows, but no boards until a legend is chosen.
func (o Options) withBoards(f *File, records iter.Seq[Record]) (*File, error) {
	first := slices.Values(sample(records))
	g, err := o.chooseLegend(f, func(g *Legend) []Record { return sample(o.boards(g, first)) })
	f.Records = o.boards(g, records)
	return f, err
}

func (o Options) boards(g *Legend, records iter.Seq[Record]) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for r := range records {
			if r.Err == nil {
				r.Board, r.Err = o.board(g, r)
			}
			if !yield(r) {
				return
			}
		}
	}
}

// board refuses what is probably a mistake of the search for boards, unless the user gave the legend.
func (o Options) board(g *Legend, r Record) (sokoban.Board, error) {
	if r.JSON != nil && g == Usual && !xsb.Spaced(r.Rows) {
		return sokoban.FromRows(r.Rows) // as Unmask's own, margins and all
	}
	b, err := g.Board(r.Rows)
	if err != nil || o.Legend != nil {
		return b, err
	}
	if n := b.Count(); n.Players+n.Boxes+n.Masked == 0 {
		return b, errors.New("it has no player and no boxes, so they may be in another field")
	}
	if lostIndent(b) {
		return b, errors.New("the board is " + indentLost)
	}
	return b, nil
}

func sample(all iter.Seq[Record]) (first []Record) {
	cells := 0
	for r := range all {
		first = append(first, r)
		cells += len(r.Board.Tiles)
		if len(first) == sampleBoards || cells > sampleBytes {
			break
		}
	}
	return first
}

// count is how many of the records have a board that passes a test.
func count(records []Record, test func(sokoban.Board) bool) (n int) {
	for _, r := range records {
		if r.Err == nil && test(r.Board) {
			n++
		}
	}
	return n
}

func wellFormed(b sokoban.Board) bool { return b.Validate() == nil }
