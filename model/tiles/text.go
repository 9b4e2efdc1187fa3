package tiles

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"unmask/model/stats"
)

// A block is one level as it was typed, before any check of its shape.
type block struct {
	line int // of its first row, from 1
	rows [][]string
	csv  bool
	// trimmed is set where an editor seems to have cut the spaces off the rows' ends.
	trimmed bool
}

var (
	numbers = regexp.MustCompile(`^\s*(-?\d+\s*,\s*){2,}`)
	number  = regexp.MustCompile(`^-?\d+$`)
)

// isSymbol accepts one character, or the number of a tile.
func isSymbol(s string) bool {
	r, size := utf8.DecodeRuneInString(s)
	return size > 0 && size == len(s) && !unicode.IsControl(r) || number.MatchString(s)
}

// parse cuts a text into levels. Blank lines part them, and so do titles, which begin with "; ".
func parse(text string, csv bool) []block {
	lines := strings.Split(text, "\n")
	isTitle := func(line string) bool { return strings.HasPrefix(line, "; ") }
	if slices.ContainsFunc(lines, func(line string) bool { return !isTitle(line) && strings.Contains(line, ";") }) {
		isTitle = func(string) bool { return false } // ; is one of the game's symbols
	}
	var rows, spaced int
	var trailing bool
	for _, line := range lines {
		if isTitle(line) || line == "" {
			continue
		}
		rows++
		trailing = trailing || strings.HasSuffix(line, " ")
		if strings.Contains(strings.TrimRight(line, " "), " ") {
			spaced++
		}
	}
	blocks := cut(lines, csv, func(line string) bool { return isTitle(line) || line == "" }, "")
	ragged := slices.ContainsFunc(blocks, block.ragged)
	if csv || ragged && spaced == 0 {
		// Spaces that only spoil the ends of rows are strays.
		return cut(lines, csv, func(line string) bool { return isTitle(line) || strings.TrimSpace(line) == "" }, " \t")
	}
	// A space in only a few lines is more likely that of a heading than a symbol.
	if !ragged || trailing || 3*spaced < rows {
		return blocks
	}
	// Trimming has also emptied the rows that were all spaces.
	blocks = cut(lines, false, isTitle, "")
	for i := range blocks {
		blocks[i].trimmed = true
	}
	return blocks
}

// cut makes a block of each run of lines between gaps, less the strays at their ends.
func cut(lines []string, csv bool, isGap func(string) bool, strays string) (blocks []block) {
	for first := 0; first < len(lines); first++ {
		b := block{line: first + 1, csv: csv}
		for ; first < len(lines) && !isGap(lines[first]); first++ {
			b.rows = append(b.rows, split(strings.TrimRight(lines[first], strays), csv))
		}
		for len(b.rows) > 0 && len(b.rows[len(b.rows)-1]) == 0 {
			b.rows = b.rows[:len(b.rows)-1]
		}
		if len(b.rows) > 0 {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func split(row string, csv bool) []string {
	if !csv {
		return strings.Split(row, "")
	}
	symbols := strings.Split(strings.TrimSuffix(row, ","), ",") // a .tmx file ends its rows with one
	for i, symbol := range symbols {
		symbols[i] = strings.TrimSpace(symbol)
	}
	return symbols
}

// parseLines reads the JSON lines that WriteJSON makes.
func parseLines(text string, csv bool) (blocks []block, err error) {
	for i, line := range strings.Split(strings.TrimSpace(text), "\n") {
		var r record
		if json.Unmarshal([]byte(line), &r) != nil || len(r.Rows) == 0 {
			return nil, fmt.Errorf("line %d is not a JSON object with rows", i+1)
		}
		b := block{line: i + 1, csv: csv}
		for _, row := range r.Rows {
			b.rows = append(b.rows, split(row, csv))
		}
		blocks = append(blocks, b)
	}
	return blocks, nil
}

// oddRows lists the rows that differ from the commonest width, and gives that width.
func (b block) oddRows() (odd []int, usual int) {
	var widths stats.Histogram
	for _, row := range b.rows {
		widths.Add(len(row))
		if widths[len(row)] > widths[usual] {
			usual = len(row)
		}
	}
	for y, row := range b.rows {
		if len(row) != usual {
			odd = append(odd, y)
		}
	}
	return odd, usual
}

func (b block) ragged() bool {
	odd, _ := b.oddRows()
	return len(odd) > 0
}

// width is that of the longest row.
func (b block) width() (width int) {
	for _, row := range b.rows {
		width = max(width, len(row))
	}
	return width
}

// checkSymbols refuses what cannot be a level of any game.
func (b block) checkSymbols() error {
	for y, row := range b.rows {
		for _, symbol := range row {
			if !isSymbol(symbol) {
				return fmt.Errorf("line %d: %.20q is not a symbol", b.line+y, symbol)
			}
		}
	}
	if len(b.rows) < MinSide || b.width() < MinSide {
		return fmt.Errorf("line %d: a level has at least %d rows and %[2]d columns, and this has %d and %d", b.line, MinSide, len(b.rows), b.width())
	}
	return nil
}

// grid checks the block's shape, and turns its symbols into tokens.
func (b block) grid(token func(symbol string) (Token, error)) (Grid, error) {
	if odd, usual := b.oddRows(); len(odd) > 0 && !b.trimmed {
		return Grid{}, fmt.Errorf("line %d has %d symbols, where the level's other rows have %d", b.line+odd[0], len(b.rows[odd[0]]), usual)
	}
	g := Grid{Width: b.width(), Height: len(b.rows)}
	if g.Width*g.Height > maxBytes {
		return g, fmt.Errorf("line %d: the level is too large, at %d×%d", b.line, g.Width, g.Height)
	}
	for y, row := range b.rows {
		for _, symbol := range slices.Concat(row, slices.Repeat([]string{" "}, g.Width-len(row))) {
			t, err := token(symbol)
			if err != nil {
				return g, fmt.Errorf("line %d: %w", b.line+y, err)
			}
			g.Cells = append(g.Cells, t)
		}
	}
	return g, nil
}

// ErrAmbiguous means that a sketch holds ?, which is also one of the game's symbols.
var ErrAmbiguous = errors.New("? is one of this game's symbols, so it cannot also be taken for a cell to fill")

// Parse reads levels in these symbols. Cells that hold blank, if it is not empty, are masked.
func (a Alphabet) Parse(text, blank string) (grids []Grid, err error) {
	blocks := parse(text, a.CSV)
	if strings.HasPrefix(text, `{"`) {
		if blocks, err = parseLines(text, a.CSV); err != nil {
			return nil, err
		}
	}
	for _, b := range blocks {
		b.trimmed = b.trimmed && slices.Contains(a.Symbols, " ")
		g, err := b.grid(func(symbol string) (Token, error) {
			if blank != "" && symbol == blank {
				return Mask, nil
			}
			return a.Token(symbol)
		})
		if err != nil {
			return nil, err
		}
		grids = append(grids, g)
	}
	if len(grids) == 0 {
		return nil, errors.New("it holds no level")
	}
	return grids, nil
}

// Sketch reads one level in which blank, by default ?, marks the cells to fill.
func (a Alphabet) Sketch(text, blank string) (Grid, error) {
	if blank == "" && slices.Contains(a.Symbols, "?") && strings.Contains(text, "?") {
		return Grid{}, ErrAmbiguous
	}
	blank = cmp.Or(blank, "?")
	grids, err := a.Parse(text, blank)
	switch {
	case err != nil:
		return Grid{}, err
	case len(grids) > 1:
		return Grid{}, fmt.Errorf("it holds %d levels, and a sketch is one", len(grids))
	case grids[0].Count(Mask) == 0:
		return Grid{}, fmt.Errorf("it has no cell to fill: mark those with %s", blank)
	}
	return grids[0], nil
}
