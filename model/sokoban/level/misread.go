package level

import (
	"fmt"
	"strconv"
	"strings"

	"unmask/model/sokoban"
)

// misread says why the board of s is probably not what its author drew, if it is not.
func misread(b sokoban.Board, s section, above []line) string {
	if numberedRows(s.rows) {
		return "the numbers before its rows were taken for run lengths"
	}
	for _, beside := range [][]line{above[max(len(above)-1, 0):], s.text[:min(len(s.text), 1)]} {
		if len(beside) > 0 && rowLike(beside[0]) && !sound(b) {
			return fmt.Sprintf("line %d, %.40q, looks like one of its rows and was taken for text", beside[0].number, beside[0].text)
		}
	}
	return ""
}

func sound(b sokoban.Board) bool { return b.Validate() == nil && b.Enclosed() }

// numberedRows reports whether the rows count upward, as in a listing.
func numberedRows(rows []string) bool {
	last := 0
	for i, row := range rows {
		row = unquote(row)
		n, err := strconv.Atoi(strings.TrimSuffix(row, strings.TrimLeft(row, digits)))
		if err != nil || i > 0 && n != last+1 {
			return false
		}
		last = n
	}
	return len(rows) > 2
}

// rowLike reports whether a line of text has a stretch of wall, or is nearly all tiles.
func rowLike(l line) bool {
	return strings.ContainsAny(l.text, "#@$*+") && l.free() && !l.remark() &&
		(strings.Contains(l.text, "##") || len(l.words()) >= 5 && foreign(l.text) <= 2)
}
