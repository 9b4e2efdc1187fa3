package foreign

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"unmask/model/sokoban/level/internal/xsb"
)

// singleSpaced undoes a careless conversion that put an empty line after each line.
func singleSpaced(lines []xsb.Line) []xsb.Line {
	walls := false // without a row of them, each line may be a whole board
	for i, l := range lines {
		if i%2 == 1 && l.Text != "" {
			return lines
		}
		row := strings.Trim(l.Text, " -_>\t")
		walls = walls || len(row) > 1 && xsb.Only(row, row[:1]+" -_")
	}
	if !walls {
		return lines
	}
	return slices.DeleteFunc(lines, func(l xsb.Line) bool { return l.Number%2 == 0 })
}

var rowNumber = regexp.MustCompile(`^\s*(?:(?i:row|line) ?)?(\d{1,7})( ?[|│]|[:.)\]|]?[ \t]|[:)→]|\.?$|)`)

// listed is a line of a listing, cut after its number.
type listed struct {
	at, number   int
	margin, rest string
	parted       bool // by a space or a mark
}

func listedAt(lines []xsb.Line, at int) (l listed, ok bool) {
	text := lines[at].Text
	if lines[at].Literal || strings.IndexAny(strings.TrimLeft(text, " \t"), xsb.Digits+"RrLl") != 0 { // quicker than the pattern
		return l, false
	}
	m := rowNumber.FindStringSubmatch(text)
	if m == nil {
		return l, false
	}
	number, _ := strconv.Atoi(m[1]) // seven digits always fit
	return listed{at, number, m[0], text[len(m[0]):], m[2] != ""}, true
}

func (l listed) follows(above listed) bool {
	return l.number == above.number+1 || l.number == above.number-1
}

// listings finds the runs of lines that count up or down and have a board among them.
func listings(lines []xsb.Line) (all []listed) {
	for at := 0; at < len(lines); {
		var run []listed
		rows := 0
		for i := at; i < len(lines); i++ {
			l, ok := listedAt(lines, i)
			if !ok || run != nil && !l.follows(run[len(run)-1]) {
				break
			}
			run = append(run, l)
			// "3#" is a run length, but nobody writes "1#".
			if wallOf(withoutRemark(l.rest)) != "" && (l.parted || run[0].number <= 1) {
				rows++
			}
		}
		if rows >= 3 {
			all = append(all, run...)
		}
		at += max(len(run), 1)
	}
	return all
}

// unnumber takes the numbers off boards that were pasted from a listing, where they would be read as run
// lengths. The rows start in one column, or else right after numbers of any width: whichever lines them up.
func unnumber(lines []xsb.Line) {
	all := listings(lines)
	var inColumn, afterNumber []string
	for _, l := range all {
		width := len([]rune(strings.TrimRight(l.margin, " \t")))
		inColumn = append(inColumn, strings.Repeat(" ", width)+string([]rune(l.margin)[width:])+l.rest)
		afterNumber = append(afterNumber, l.rest)
	}
	rows := afterNumber
	if stacked(inColumn) > stacked(afterNumber) {
		rows = inColumn
	}
	for i, l := range all {
		lines[l.at].Text = rows[i]
		if above := &lines[max(l.at-1, 0)]; isRuler(above.Text) {
			above.Text = ""
		}
	}
}

// stacked counts the symbols that stand on their like, and twice the rows that start where the one above does.
func stacked(rows []string) (n int) {
	for i := 1; i < len(rows); i++ {
		started := false
		for x := range min(len(rows[i-1]), len(rows[i])) {
			if rows[i][x] != ' ' && rows[i][x] == rows[i-1][x] {
				n++
				if !started {
					n += 2
				}
			}
			started = started || rows[i][x] != ' ' || rows[i-1][x] != ' '
		}
	}
	return n
}

// isRuler reports whether a line numbers a board's columns.
func isRuler(text string) bool {
	numbers := strings.Join(strings.Fields(text), "")
	return strings.HasPrefix(numbers, "0123") || strings.HasPrefix(numbers, "12345")
}
