package foreign

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"unmask/model/sokoban/level/internal/xsb"
)

// These tell a board from words when its legend is not known.

// mostSymbols is more than any legend needs, and fewer than words have.
const mostSymbols = 9

// fewSymbols reports whether rows could be a board in any legend.
func fewSymbols(rows []string) bool {
	text := strings.Join(rows, "")
	switch {
	case xsb.Only(text, xsb.RowSymbols) && strings.Contains(text, "#"):
		return true
	case len(rows) < 3, len(text) < 3*len(rows), xsb.IsMoves(text):
		return false
	}
	n := len(tally(rows...))
	return n >= 2 && n <= mostSymbols && !slices.ContainsFunc(rows, hasWord)
}

// hasWord looks for four different letters in a row, of which the first is not a wall that comes again.
func hasWord(row string) bool {
	var word []rune
	for _, r := range row {
		if !unicode.IsLetter(r) {
			word = word[:0]
		} else if !slices.Contains(word, r) {
			word = append(word, r)
		}
		if len(word) > 3 && !strings.ContainsRune(strings.TrimSpace(row)[1:], word[0]) {
			return true
		}
	}
	return false
}

// tally counts each symbol but the space. It stops once there are more than mostSymbols.
func tally(rows ...string) map[rune]int {
	counts := map[rune]int{}
	for _, row := range rows {
		for _, symbol := range row {
			if !unicode.IsSpace(symbol) && len(counts) <= mostSymbols {
				counts[symbol]++
			}
		}
	}
	return counts
}

// wallOf is the symbol at both ends of a line, as a row has in any legend, or "".
func wallOf(text string) string {
	symbols := []rune(xsb.Unquote(visible(text)))
	if len(symbols) < 3 || symbols[0] != symbols[len(symbols)-1] {
		return ""
	}
	return string(symbols[0])
}

// pictures finds the runs of lines that one symbol walls in, with a few others inside: boards in other tiles.
func pictures(lines []xsb.Line) (found []Record) {
	for i := 0; i+2 < len(lines); i++ {
		wall := wallOf(lines[i].Text)
		solid := func(row string) bool { return xsb.Only(xsb.Unquote(visible(row)), wall+" \t") }
		if wall == "" || !solid(lines[i].Text) {
			continue
		}
		var rows []string
		for _, l := range lines[i:] {
			if l.Literal || wallOf(l.Text) != wall {
				break
			}
			rows = append(rows, l.Text)
		}
		if len(rows) >= 3 && solid(rows[len(rows)-1]) && fewSymbols(rows) && len(tally(rows...)) >= 4 {
			err := fmt.Errorf("this looks like a board in other tiles, with the row %.40q", rows[len(rows)/2])
			found = append(found, Record{Line: lines[i].Number, Rows: rows, Err: err})
		}
		i += max(len(rows)-1, 0)
	}
	return found
}
