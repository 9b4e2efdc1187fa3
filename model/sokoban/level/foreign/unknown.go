package foreign

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"unmask/model/files/textfile"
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

// NameTheTiles is the advice where no legend is likely.
const NameTheTiles = textfile.Advice("if the file has tiles of its own, name them with --legend")

func (e *LegendError) Error() string { return e.Reason + "; " + e.Unwrap().Error() }

// Unwrap is the advice.
func (e *LegendError) Unwrap() error {
	if len(e.Readings) == 0 {
		return NameTheTiles + ", as in --legend wall=W,box=B,goal=T"
	}
	var flags []string
	for _, g := range e.Readings {
		flags = append(flags, fmt.Sprintf("--legend '%s'", strings.ReplaceAll(g.String(), "'", `'\''`)))
	}
	return textfile.Advice("say what is meant with " + strings.Join(flags, " or "))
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

// malformedUnder refuses a file whose symbols are those of a legend, under which one of its boards is malformed.
func malformedUnder(g *Legend, records []Record) error {
	r := records[slices.IndexFunc(records, func(r Record) bool { return !wellFormed(r.Board) })]
	e, _ := legendError(records)
	e.Reason = fmt.Sprintf("the symbols are those of the legend %s, but under it the board on line %d is malformed (%v)", g, r.Line, r.Board.Validate())
	e.Readings = []*Legend{g}
	return e
}

// unknownSymbols refuses a file that has no well-formed board under any legend, if its symbols are to blame.
// Boards that were read in the usual tiles are drafts, unless their dots meant floor and another reading fits.
func unknownSymbols(records []Record) error {
	e, boards := legendError(records)
	read := count(records, hasTiles)
	if boards == nil || count(records, floorOfGoals) < read {
		return nil
	}
	e.Readings = infer(boards, e.Symbols)
	symbols := strings.Join(strings.Split(string(e.Symbols), ""), " ")
	switch {
	case len(e.Readings) > 1:
		e.Reason = "the symbols " + symbols + " fit no known legend, and do not show which is the box and which the goal"
	case len(e.Readings) == 1:
		e.Reason = "the symbols " + symbols + " fit no known legend"
	case read > 0, xsb.Only(symbols, xsb.RowSymbols):
		return nil
	}
	if first := records[0]; first.Err != nil && (e.Reason == "" || len(records) == 1) {
		e.Reason = strings.TrimSuffix(fmt.Sprintf("line %d: %v; %s", first.Line, first.Err, e.Reason), "; ")
	}
	return e
}

// legendError has the symbols of some records, and comes with the rows of each of their boards.
func legendError(records []Record) (e *LegendError, boards [][]string) {
	for _, r := range records {
		if len(r.Rows) > 0 && len(r.Rows) <= sokoban.MaxSide {
			boards = append(boards, xsb.Align(strings.Split(visible(strings.Join(r.Rows, "\n")), "\n")))
		}
	}
	if boards == nil {
		return &LegendError{}, nil
	}
	all := tally(slices.Concat(boards...)...)
	symbols := slices.SortedFunc(maps.Keys(all), func(a, b rune) int { return cmp.Or(all[b]-all[a], int(a-b)) })
	return &LegendError{Rows: boards[0], Symbols: symbols}, boards
}

// infer finds the likeliest legend under which every board is well formed, and
// its twin with boxes and goals exchanged, which counting cannot tell from it.
// The first symbol is the wall, and every way to give the others a tile each is tried.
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
		players, boxes, goals := n[sokoban.Player]+n[sokoban.PlayerOnGoal], n[sokoban.Box], n[sokoban.Goal]+n[sokoban.PlayerOnGoal]
		if players != 1 || boxes == 0 || boxes != goals {
			return -1
		}
	}
	for i, t := range tiles {
		if strings.ContainsRune(hints[t], symbols[i]) {
			score += 2
		}
		switch commonest := i == 0; {
		case t == sokoban.Player, t == sokoban.Floor && commonest:
			score += 2
		case t == sokoban.BoxOnGoal && !commonest:
			score++
		}
	}
	return score
}
