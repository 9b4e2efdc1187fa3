package foreign

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// LegendError is the refusal of a file whose symbols only its owner can explain.
type LegendError struct {
	Reason string
	Rows   []string // of its first board, as they stand
	// Symbols are those of all its boards but the space, the commonest first.
	Symbols []rune
	// Readings are legends that may be meant, the likeliest first. There may be none.
	Readings []*Legend
}

func (e *LegendError) Error() string {
	if len(e.Readings) == 0 {
		return e.Reason + "; if the file has tiles of its own, name them with --legend, as in --legend wall=W,box=B,goal=T"
	}
	var flags []string
	for _, g := range e.Readings {
		flags = append(flags, fmt.Sprintf("--legend '%s'", strings.ReplaceAll(g.String(), "'", `'\''`)))
	}
	return e.Reason + "; say what is meant with " + strings.Join(flags, " or ")
}

// Guess is a legend for all of Symbols to start from: the likeliest reading, or else a tile for each by its looks.
func (e *LegendError) Guess() *Legend {
	g := &Legend{Tiles: map[rune]sokoban.Tile{}}
	for _, symbol := range e.Symbols {
		g.Tiles[symbol] = sokoban.Floor
		if t := slices.IndexFunc(hints, func(h string) bool { return strings.ContainsRune(h, symbol) }); t >= 0 {
			g.Tiles[symbol] = sokoban.Tile(t)
		}
		if len(e.Readings) > 0 {
			g.Tiles[symbol], _ = e.Readings[0].tile(symbol)
		}
	}
	return g
}

// hints are the symbols that people tend to choose for each tile. They only order the readings that are offered.
var hints = []string{"#Ww█🧱", ".-_Ee0", "@PpAaSs&", "$BbCcOo📦", ".GgTtXxDd?^", "*", "+"}

// mostSymbols is more than any legend needs, and fewer than words have.
const mostSymbols = 9

// fewSymbols reports whether rows could be a board in any legend.
func fewSymbols(rows []string) bool {
	text := strings.Join(rows, "")
	if xsb.Only(text, xsb.RowSymbols) && strings.Contains(text, "#") {
		return true
	}
	n := len(tally(rows...))
	return len(rows) >= 3 && len(text) >= 3*len(rows) && n >= 2 && n <= mostSymbols && !xsb.IsMoves(text) && !slices.ContainsFunc(rows, hasWord)
}

// hasWord looks for four different letters in a row.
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

// pictures finds the runs of lines that one symbol walls in, with a few others inside: boards in other tiles.
func pictures(lines []xsb.Line) (found []Record) {
	for i := 0; i+2 < len(lines); i++ {
		first := xsb.Unquote(lines[i].Text)
		wall, _ := utf8.DecodeRuneInString(first)
		solid := func(row string) bool { return xsb.Only(visible(row), string(wall)+" \t") }
		if len(first) < 3 || !solid(first) {
			continue
		}
		var rows []string
		for _, l := range lines[i:] {
			if tiles := xsb.Unquote(visible(l.Text)); l.Literal || !strings.HasPrefix(tiles, string(wall)) || !isWalled(tiles) {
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

// unknownSymbols refuses a file that has no well-formed board under any legend, if its symbols are to blame.
func unknownSymbols(records []Record) error {
	e := undecided("", records)
	read := count(records, hasTiles)
	if e.Rows == nil || count(records, floorOfGoals) < read || read > 0 && len(e.Readings) == 0 {
		return nil // they may be drafts
	}
	symbols := strings.Join(strings.Split(string(e.Symbols), ""), " ")
	switch {
	case len(e.Readings) > 1:
		e.Reason = "the symbols " + symbols + " fit no known legend, and do not show which is the box and which the goal"
	case len(e.Readings) == 1:
		e.Reason = "the symbols " + symbols + " fit no known legend"
	case xsb.Only(symbols, xsb.RowSymbols):
		return nil
	}
	if first := records[0]; first.Err != nil && (e.Reason == "" || len(records) == 1) {
		e.Reason = strings.TrimSuffix(fmt.Sprintf("line %d: %v; %s", first.Line, first.Err, e.Reason), "; ")
	}
	return e
}

// undecided is the error for records that no one legend reads.
func undecided(reason string, records []Record, readings ...*Legend) *LegendError {
	e := &LegendError{Reason: reason, Readings: readings}
	var boards [][]string
	for _, r := range records {
		if len(r.Rows) > 0 && len(r.Rows) <= sokoban.MaxSide {
			boards = append(boards, xsb.Align(strings.Split(visible(strings.Join(r.Rows, "\n")), "\n")))
		}
	}
	if boards == nil {
		return e
	}
	all := tally(slices.Concat(boards...)...)
	e.Rows = boards[0]
	e.Symbols = slices.SortedFunc(maps.Keys(all), func(a, b rune) int { return cmp.Or(all[b]-all[a], int(a-b)) })
	if len(readings) == 0 {
		e.Readings = infer(boards, e.Symbols)
	}
	return e
}

// infer finds the likeliest legend under which every board is well formed, and
// its twin with boxes and goals exchanged, which counting cannot tell from it.
func infer(boards [][]string, symbols []rune) []*Legend {
	wall, _ := utf8.DecodeRuneInString(strings.TrimSpace(boards[0][0]))
	symbols = slices.DeleteFunc(slices.Clone(symbols), func(r rune) bool { return r == wall })
	counts := make([]map[rune]int, len(boards))
	for i, rows := range boards {
		counts[i] = tally(rows...)
	}
	var best []sokoban.Tile
	bestScore := -1
	var assign func(tiles []sokoban.Tile)
	assign = func(tiles []sokoban.Tile) {
		if len(tiles) < len(symbols) {
			for t := sokoban.Floor; t < sokoban.Masked; t++ {
				if !slices.Contains(tiles, t) {
					assign(append(tiles, t))
				}
			}
		} else if score := fit(symbols, tiles, counts); score > bestScore {
			best = slices.Clone(tiles)
			bestScore = score
		}
	}
	assign(nil)
	if best == nil {
		return nil
	}
	likely, twin := legendOf("", string(wall)), legendOf("", string(wall))
	exchanged := map[sokoban.Tile]sokoban.Tile{sokoban.Box: sokoban.Goal, sokoban.Goal: sokoban.Box}
	for i, t := range best {
		likely.Tiles[symbols[i]] = t
		twin.Tiles[symbols[i]] = cmp.Or(exchanged[t], t)
	}
	if slices.Contains(best, sokoban.PlayerOnGoal) {
		return []*Legend{likely}
	}
	return []*Legend{likely, twin}
}

// fit scores a tile for each symbol, or gives -1 if a board would be malformed or start solved.
func fit(symbols []rune, tiles []sokoban.Tile, boards []map[rune]int) (score int) {
	for _, counts := range boards {
		var n [sokoban.Masked]int
		for i, t := range tiles {
			n[t] += counts[symbols[i]]
		}
		if n[sokoban.Player]+n[sokoban.PlayerOnGoal] != 1 || n[sokoban.Box] == 0 || n[sokoban.Box] != n[sokoban.Goal]+n[sokoban.PlayerOnGoal] {
			return -1
		}
	}
	for i, t := range tiles {
		if strings.ContainsRune(hints[t], symbols[i]) {
			score += 2
		}
		if t == sokoban.Floor && i == 0 || t == sokoban.Player { // floor is the commonest, unless it is the space
			score += 2
		} else if t == sokoban.BoxOnGoal && i > 0 {
			score++
		}
	}
	return score
}
