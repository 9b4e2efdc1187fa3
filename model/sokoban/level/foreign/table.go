package foreign

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level/internal/xsb"
)

const shortestBoard = len("###|#@#|###")

// table is a CSV file with a board in one of its columns.
type table struct {
	separator rune
	header    []string // may be nil
	columns   int
	column    int // that of the boards
	first     int // the line of the first record with a board
}

func (t table) reader(text string) *csv.Reader {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma = t.separator
	in.FieldsPerRecord = -1
	return in
}

func (t table) values(cells []string) values {
	all := make(values, len(cells))
	for i, cell := range cells {
		all[i] = value{text: strings.TrimSpace(cell), rows: rowsIn(cell)}
		if i < len(t.header) {
			all[i].key = strings.TrimSpace(t.header[i])
		}
	}
	return all
}

// findTable takes the separator that gives the most columns. With none, text is no table.
func findTable(text string) (best table) {
	for _, separator := range ",;\t" {
		if t := (table{separator: separator}).find(startOf(text)); t.columns > best.columns {
			best = t
		}
	}
	return best
}

// find looks for a board in a field of the first records. The header is the last one before it that could be.
func (t table) find(text string) table {
	const mostRecords = 20
	in := t.reader(text)
	for range mostRecords {
		cells, err := in.Read()
		if err != nil {
			continue
		}
		key, _ := xsb.Line{Text: cells[0]}.Key()
		column := t.values(cells).board()
		switch {
		case key == "comment":
			return table{}
		case key != "": // as in "Title: a, b"
		case column >= 0 && isCell(cells, column):
			if len(t.header) != len(cells) {
				t.header = nil
			}
			t.columns = len(cells)
			t.column = column
			t.first, _ = in.FieldPos(0)
			return t
		case column >= 0, len(cells) == 1 && xsb.Line{Text: cells[0]}.WalledRow():
			return table{} // boards that are typed out come first
		case len(cells) != len(t.header), slices.ContainsFunc(cells, namesColumn): // a title above the header may be as wide
			t.header = cells
		}
	}
	return table{}
}

func namesColumn(cell string) bool {
	return slices.Contains(slices.Concat(titleKeys, boardKeys), strings.ToLower(strings.TrimSpace(cell)))
}

// isCell tells a board in a table from a typed row with run lengths, which has a line to itself.
func isCell(cells []string, column int) bool {
	cell := cells[column]
	square := foldSquare(cell)
	flattened := square != nil && len(tally(square[0], square[len(square)-1])) == 1
	return flattened || strings.Contains(cell, "\n") || len(strings.TrimSpace(strings.Join(cells, ""))) > len(cell)
}

func (o Options) table(t table, text string) (*File, error) {
	for line := range strings.Lines(text) {
		if len(line) > sampleBytes { // the reader spends some 50 bytes on each field
			return nil, fmt.Errorf("a line of the table is longer than the limit of %d KB", sampleBytes>>10)
		}
	}
	return o.withBoards(&File{Unlike: "it is a table, of which only the levels are read"}, t.records(text))
}

// records passes over a title above the table, and a row of units or totals.
func (t table) records(text string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		in, first := t.reader(text), t.first
		for {
			cells, err := in.Read()
			var r Record // on line 0 unless it is wanted
			switch bad, damaged := errors.AsType[*csv.ParseError](err); {
			case damaged:
				r = Record{Line: bad.StartLine, Err: bad.Err}
			case err != nil:
				return
			case slices.Equal(cells, t.header):
				first = 1
			case t.column < len(cells) && len(cells[t.column]) >= shortestBoard:
				line, _ := in.FieldPos(0)
				r = t.record(cells, line)
			}
			if r.Line >= first && !yield(r) {
				return
			}
		}
	}
}

// record makes notes of the columns that a level has no field for.
func (t table) record(cells []string, line int) Record {
	all := t.values(cells)
	if t.header == nil {
		all[0].key = "title"
	}
	r := all.record(line)
	for _, v := range all {
		if v.text != "" && v.rows == nil {
			r.Comment += "\n" + strings.TrimPrefix(v.key+": "+strings.ReplaceAll(v.text, "\n", " "), ": ")
		}
	}
	if r.Rows == nil {
		r.Err = errors.New("no column holds a board")
	}
	return r
}

// IsTable reports, from its start alone, whether a file is a table of levels.
func IsTable(path string) bool {
	start, _ := textfile.ReadFile(path, path, func(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, sampleBytes)) })
	t := findTable(textfile.Decode(start))
	isMaze := func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "question") }
	return t.columns > 0 && !slices.ContainsFunc(t.header, isMaze)
}
