package foreign

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"unmask/model/sokoban/level/internal/xsb"
)

// What stands before, between and after the rows of a board is taken off here.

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
}

// listings finds the runs of lines that count up or down and have a board among them.
func listings(lines []xsb.Line) (all []listed) {
	var run []listed
	rows := 0
	end := func() {
		if rows >= 3 {
			all = append(all, run...)
		}
		run = run[:0]
		rows = 0
	}
	for i, l := range lines {
		var m []string
		if start := strings.TrimLeft(l.Text, " \t"); !l.Literal && start != "" && strings.Contains(xsb.Digits+"RrLl", start[:1]) {
			m = rowNumber.FindStringSubmatch(l.Text)
		}
		if m == nil {
			end()
			continue
		}
		number, _ := strconv.Atoi(m[1])
		if n := len(run); n > 0 && number != run[n-1].number+1 && number != run[n-1].number-1 {
			end()
		}
		run = append(run, listed{i, number, m[0], l.Text[len(m[0]):]})
		// "3#" is a run length, but nobody writes "1#".
		if rest := run[len(run)-1].rest; isWalled(withoutRemark(rest)) && (m[2] != "" || run[0].number <= 1) {
			rows++
		}
	}
	end()
	return all
}

// isWalled reports whether a line starts and ends with the same symbol, as a row does in any legend.
func isWalled(text string) bool {
	symbols := []rune(xsb.Unquote(text))
	return len(symbols) >= 3 && symbols[0] == symbols[len(symbols)-1]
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

var remarked = regexp.MustCompile(`^([-_\s\x{a0}#@$.*+?>pPbB]*#)((?:[\s;/<]|[\pL~]{4}).*[^#]|\s\d|\pL{4})$`)

// withoutRemark cuts words from after a row's last wall. What ends in a wall itself
// is a banner, and a single stray symbol is more likely a slip for a wall.
func withoutRemark(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	m := remarked.FindStringSubmatch(text)
	if m == nil || m[1] == "#" || strange(m[2]) < 2 && !xsb.Only(m[2], xsb.Digits+" \t") && !strings.ContainsAny(m[2], ";/<") {
		return text
	}
	return m[1]
}

// setApart reports whether more than a single space comes before a remark.
func setApart(remark string) bool {
	return strings.HasPrefix(remark, "  ") || strings.HasPrefix(remark, "\t") || strings.ContainsAny(strings.TrimSpace(remark)[:1], ";/<")
}
