package foreign

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"unmask/model/files/textfile"
	"unmask/model/sokoban/level/internal/xsb"
)

// What other programs call a title and a board, the likeliest first.
var (
	titleKeys = strings.Fields("title name level_name level maze puzzle id level_id")
	boardKeys = strings.Fields("rows layout board map grid level puzzle ascii xsb gamestr tiles lines data state room_state")
)

// value is a cell of a table under its column's name, or a field of a JSON object.
type value struct {
	key, text string
	rows      []string // the board that it holds, if any
}

type values []value

// find is the index of the value that passes a test under the first key that has one, or -1.
func (all values) find(test func(value) bool, keys ...string) int {
	for _, key := range keys {
		if i := slices.IndexFunc(all, func(v value) bool { return test(v) && strings.EqualFold(v.key, key) }); i >= 0 {
			return i
		}
	}
	return -1
}

// board is the index of the value that holds the level's board, or -1.
func (all values) board() int {
	isBoard := func(v value) bool { return v.rows != nil }
	if i := all.find(isBoard, boardKeys...); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, isBoard)
}

// take returns the text under the first of the keys that has any, and empties that value.
func (all values) take(keys ...string) (text string) {
	if i := all.find(func(v value) bool { return v.rows == nil && v.text != "" }, keys...); i >= 0 {
		text, all[i].text = all[i].text, ""
	}
	return text
}

// record takes what a level has fields for. A solution that is not in LURD is left.
func (all values) record(line int) Record {
	r := Record{Line: line, Title: all.take(titleKeys...), Author: all.take("author"), Comment: all.take("comment", "description")}
	if all.find(func(v value) bool { return xsb.IsMoves(v.text) }, "solution") >= 0 {
		r.Solution = all.take("solution")
	}
	if i := all.board(); i >= 0 {
		r.Rows = all[i].rows
	}
	for _, v := range all {
		if v.rows != nil && isUntrimmed(v.rows, r.Rows) {
			r.Rows = v.rows
		}
	}
	return r
}

// isUntrimmed reports whether a copy of some rows still has the spaces that an exporter trimmed from the first.
func isUntrimmed(copied, rows []string) bool {
	same := func(a, b string) bool { return strings.TrimRight(a, " ") == strings.TrimRight(b, " ") }
	return copied[0] != rows[0] && strings.TrimLeft(copied[0], " ") == rows[0] && slices.EqualFunc(copied[1:], rows[1:], same)
}

var (
	listOfRows    = regexp.MustCompile(`^\[\s*['"].*['"],?\s*\]$`) // as Python or JSON prints it
	quotedRow     = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
	rowSeparators = []string{"\n", `\n`, "|", "/", ";"}
)

// rowsIn gives the board in a piece of text, or nil if it holds none.
func rowsIn(text string) (rows []string) {
	switch i := slices.IndexFunc(rowSeparators, func(s string) bool { return strings.Contains(text, s) }); {
	case len(text) > 8*xsb.MaxCells:
	case listOfRows.MatchString(strings.ReplaceAll(text, "\n", "")):
		for _, m := range quotedRow.FindAllStringSubmatch(text, -1) {
			rows = append(rows, cmp.Or(m[1], m[2]))
		}
	case i < 0:
		rows = foldSquare(text)
	default:
		lines := textfile.Ungrid(strings.NewReplacer("\r", "", rowSeparators[i], "\n").Replace(text))
		blank := func(row string) bool { return strings.TrimSpace(row) == "" }
		rows = xsb.TrimEnd(strings.Split(lines, "\n"), blank)
		for len(rows) > 0 && blank(rows[0]) {
			rows = rows[1:]
		}
	}
	if len(rows) < 3 || !fewSymbols(rows) || !strings.Contains(text, "\n") && !walledIn(rows) {
		return nil
	}
	return rows
}

// foldSquare gives the rows of a square board that was flattened into one line, or nil.
func foldSquare(text string) (rows []string) {
	cells := []rune(text)
	side := int(math.Sqrt(float64(len(cells))))
	if side < 4 || side*side != len(cells) || len(tally(text)) < 3 {
		return nil
	}
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, string(row))
	}
	return rows
}

// walledIn tells a board on one line from a date or a path: its first and last rows have walls.
func walledIn(rows []string) bool {
	wall := cmp.Or(wallOf(rows[0]), "#")
	return strings.Contains(rows[0], wall) && strings.Contains(rows[len(rows)-1], wall)
}
