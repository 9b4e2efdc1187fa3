package maze

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"unmask/model/files/textfile"
)

// A lone line of at least this many cells is a square pasted from a CSV, if it
// can be; a shorter one is a corridor.
const minFoldedCells = MinGeneratedSide * MinGeneratedSide

// From this length, such lines need no empty one between them.
const minFoldedColumn = 15 * 15

// readTyped reads mazes typed as lines, set apart by empty lines or titles.
func (f *file) readTyped(text string) error {
	text, digits := respellDigits(text)
	b := block{digits: digits}
	text = textfile.Ungrid(text)
	number := 0
	titled := 0
	spaced := doubleSpaced(text)
	for line := range strings.Lines(text) {
		number++
		if spaced && number%2 == 0 {
			continue
		}
		line = strings.Trim(line, "\t\n")
		title := isTitle(line)
		if title || line == "" || b.gapBefore(line) || b.isFolded() {
			if err := b.flush(f); err != nil {
				return err
			}
		}
		switch {
		case title:
			if b.title != "" {
				f.passOver(titled)
			}
			b.title = strings.TrimSpace(strings.TrimLeft(line, ";/ "))
			titled = number
		case line != "":
			b.add(line, number)
		}
	}
	err := b.flush(f)
	if b.title != "" {
		f.passOver(titled)
	}
	return err
}

// digitRow is a row of 0 and 1, perhaps with the ends in it, as a program might print or list it.
const digitRow = `[][{}(), \t;]*(?:[0-3SGEAB][][{}(), \t;]*){2,}`

var (
	digitRows  = regexp.MustCompile(`(?m)^` + digitRow + `\n` + digitRow + `$`)
	digitLine  = regexp.MustCompile(`(?m)^(?:` + digitRow + `|[][{}(), \t;]+)$`)
	digitCells = strings.NewReplacer("0", ".", "1", "#", "2", "S", "3", "G")
)

// respellDigits gives a file of mazes in 0 and 1 the usual symbols, and reports whether it was one.
func respellDigits(text string) (string, bool) {
	if strings.ContainsAny(text, "#█") || !strings.Contains(text, "1") || !digitRows.MatchString(text) {
		return text, false
	}
	return digitLine.ReplaceAllStringFunc(text, func(row string) string {
		cells := strings.FieldsFunc(row, func(r rune) bool { return strings.ContainsRune("[]{}(), \t;", r) })
		return digitCells.Replace(strings.Join(cells, ""))
	}), true
}

// doubleSpaced reports whether an empty line follows every line, although some
// are rows with no start, which cannot be mazes of their own.
func doubleSpaced(text string) (spaced bool) {
	odd := false
	for line := range strings.Lines(text) {
		odd = !odd
		if !odd && line != "\n" {
			return false
		}
		spaced = spaced || !blank(line) && !isTitle(line) && !strings.ContainsAny(line, "SsA")
	}
	return spaced
}

// isTitle tells words from a row of cells, which may have a slip in it.
func isTitle(line string) bool {
	var cells, others int
	for _, r := range line {
		switch symbol := symbolOf(r); {
		case symbol == 0, (r == 'A' || r == 'B') && !strings.ContainsAny(line, "#."):
			others++
		case r != ' ' && (symbol == wallSymbol || symbol == openSymbol):
			cells++
		}
	}
	return others > cells || strings.HasPrefix(line, ";")
}

// block is the lines of one typed maze.
type block struct {
	digits bool // the file spells its cells so
	title  string
	line   int
	rows   []string
	width  int // of the widest row that is not all spaces
}

func blank(row string) bool { return strings.TrimSpace(row) == "" }

func (b *block) add(row string, line int) {
	if b.rows == nil {
		b.line = line
	}
	if len(b.rows) <= 2*MaxSide { // enough to be refused, even after trimming
		b.rows = append(b.rows, row)
	}
	if !blank(row) {
		b.width = max(b.width, utf8.RuneCountInString(row))
	}
}

// gapBefore reports whether a line of spaces is too short to be a row.
func (b *block) gapBefore(line string) bool { return blank(line) && len(line) < b.width }

// isFolded reports whether the block is one long line that is a
// whole maze: a cell of a column pasted from a CSV.
func (b *block) isFolded() bool {
	return len(b.rows) == 1 && b.width >= minFoldedColumn && isField(b.rows[0])
}

func (b *block) flush(f *file) error {
	rows, line := b.rows, b.line
	for len(rows) > 0 && blank(rows[0]) && (b.width == 0 || len(rows[0]) != b.width) {
		rows = rows[1:]
		line++
	}
	title := b.title
	*b = block{digits: b.digits}
	if len(rows) == 0 {
		b.title = title
		return nil
	}
	e, err := b.read(rows)
	e.Source = title
	e.Line = line
	e.Err = err
	return f.add(e)
}

func (b *block) read(rows []string) (Entry, error) {
	if len(rows) > MaxSide { // add may have left some out
		return Entry{}, fmt.Errorf("the maze has more rows than the limit of %d", MaxSide)
	}
	if len(rows) == 1 && len(rows[0]) >= minFoldedCells {
		if m, answer, err := parseField(rows[0]); err == nil {
			return Entry{Maze: m, Answer: answer}, nil
		}
	}
	// A dot is surely a cell. A space may be an indent, or the page around the maze.
	dotted := strings.ContainsAny(strings.Join(rows, ""), "._")
	indent := unindent(rows)
	if dotted {
		closeUp(rows)
	}
	d, err := draw(rows)
	if err != nil {
		return Entry{}, err
	}
	inverted := false
	if b.digits {
		d, inverted = d.inverted()
	} else if !dotted {
		d = d.crop(d.frame())
	}
	e, err := d.placeEnds(b.digits || d.walled())
	if err != nil {
		return e, err
	}
	switch {
	case inverted:
		e.note("0 was read as wall, since it surrounds the maze")
	case b.digits:
		e.note("1 was read as wall and 0 as open; for the opposite, write walls as # and open cells as dots")
	case !dotted:
		if indent > 0 && !d.walled() {
			e.note("the spaces that begin every row were read as an indent; if they are open cells, write them as dots")
		}
		e.keepInside(d.rim())
	}
	return e, nil
}

// unindent takes off the spaces that begin every row, and counts them.
func unindent(rows []string) int {
	indent := math.MaxInt
	for _, row := range rows {
		if !blank(row) {
			indent = min(indent, len(row)-len(strings.TrimLeft(row, " ")))
		}
	}
	for i, row := range rows {
		rows[i] = row[min(indent, len(row)):]
	}
	return indent
}

// closeUp takes the spaces out of a maze that has dots for its open cells, where
// they only trail its rows, or stand between all its cells.
func closeUp(rows []string) {
	tight := true
	spread := true
	for _, row := range rows {
		cells := strings.Trim(row, " ")
		gaps := strings.Count(cells, " ")
		tight = tight && gaps == 0
		alternates := !strings.Contains(cells, "  ") && utf8.RuneCountInString(cells) == 2*gaps+1
		spread = spread && (cells == "" || alternates)
	}
	for i, row := range rows {
		if tight {
			rows[i] = strings.TrimRight(row, " ")
		} else if spread {
			rows[i] = strings.ReplaceAll(row, " ", "")
		}
	}
}
