package foreign

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"unmask/model/files/textfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// Legend says which tile each symbol of a file stands for. A space is floor in all of them.
type Legend struct {
	Name  string // empty for a user's own
	Tiles map[rune]sokoban.Tile
}

// The symbols of each legend, in the order of sokoban.Tile: wall, floor, player,
// box, goal, box on goal, player on goal.
var (
	// Usual is the legend of XSB, and of all that Unmask writes.
	Usual    = legendOf("xsb", "#", "-_", "@p", "$b", ".", "*B", "+P")
	question = legendOf("question", "#", "-_", "@", "$", "?", "*", "+")
	gym      = legendOf("gym-sokoban", "0", "1", "5", "4", "2", "3", "6")
	legends  = []*Legend{
		Usual,
		question,
		legendOf("x-walls", "X", "-_", "@", "*", ".", "&", "+"),
		legendOf("ampersand", "#", "-_", "&", "B", ".", "X", "%"),
		legendOf("reasoning-gym", "+", "-", "*", "@", "X", "$", "%"),
		legendOf("gvgai", "w", ".", "A", "1", "0", "g", "+"),
		legendOf("griddly", "w", ".", "A", "b", "h", "", ""),
		legendOf("puzzlescript", "#", ".", "Pp", "*", "Oo", "@", ""),
		legendOf("ragen", "#", "_", "P", "X", "O", "√", "S"),
		gym,
	}
	tileNames = []string{"wall", "floor", "player", "box", "goal", "box-on-goal", "player-on-goal"}
)

func legendOf(name string, symbols ...string) *Legend {
	g := &Legend{name, map[rune]sokoban.Tile{}}
	for tile, all := range symbols {
		for _, symbol := range all {
			g.Tiles[symbol] = sokoban.Tile(tile)
		}
	}
	return g
}

// LegendNames lists the legends that are told from a file's contents.
func LegendNames() (names []string) {
	for _, g := range legends {
		names = append(names, g.Name)
	}
	return names
}

// TileNames lists what a legend calls the tiles, in the order of sokoban.Tile.
func TileNames() []string { return slices.Clone(tileNames) }

var legendEntry = regexp.MustCompile(`(?i)(?:^|,) *([a-z][a-z_ -]+)=`)

// ParseLegend reads a legend's name, or a list such as "wall=W,box=Bb,goal=T".
// A tile that the list leaves out keeps its usual symbol, unless another took it.
func ParseLegend(text string) (*Legend, error) {
	if i := slices.Index(LegendNames(), strings.ToLower(strings.TrimSpace(text))); i >= 0 {
		return legends[i], nil
	}
	entries := legendEntry.FindAllStringSubmatchIndex(text, -1)
	if len(entries) == 0 || entries[0][0] > 0 {
		return nil, fmt.Errorf("use one of %s, or a list such as wall=W,box=B,goal=T", strings.Join(LegendNames(), ", "))
	}
	g := &Legend{Tiles: map[rune]sokoban.Tile{}}
	given := map[sokoban.Tile]bool{}
	for i, at := range entries {
		name, symbols := text[at[2]:at[3]], text[at[1]:]
		if i+1 < len(entries) {
			symbols = text[at[1]:entries[i+1][0]]
		}
		index := slices.Index(tileNames, strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(name)))
		if index < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(tileNames, ", "))
		}
		tile := sokoban.Tile(index)
		given[tile] = true
		for _, symbol := range visible(symbols) {
			if other, taken := g.tile(symbol); taken && other != tile {
				return nil, fmt.Errorf("%q cannot be both %s and %s", symbol, tileNames[other], name)
			}
			g.Tiles[symbol] = tile
		}
	}
	for tile := range sokoban.Masked {
		if _, taken := g.tile(rune(tile.Symbol())); !given[tile] && !taken {
			g.Tiles[rune(tile.Symbol())] = tile
		}
	}
	return g, nil
}

// String is the legend as ParseLegend reads it.
func (g *Legend) String() string {
	if g.Name != "" {
		return g.Name
	}
	return g.list()
}

// notice tells of a legend that was chosen.
func (g *Legend) notice() textfile.Notice {
	return textfile.Notice{Text: "read with the legend " + g.Name, Detail: ": " + g.list()}
}

func (g *Legend) list() string {
	var entries []string
	for tile, name := range tileNames {
		symbols := slices.DeleteFunc(slices.Sorted(maps.Keys(g.Tiles)), func(r rune) bool { return g.Tiles[r] != sokoban.Tile(tile) })
		if len(symbols) > 0 {
			entries = append(entries, name+"="+string(symbols))
		}
	}
	return strings.Join(entries, ",")
}

func (g *Legend) tile(symbol rune) (sokoban.Tile, bool) {
	if symbol == ' ' || symbol == '\u00a0' {
		return sokoban.Floor, true
	}
	t, ok := g.Tiles[symbol]
	return t, ok
}

// visible drops the mark that follows many an emoji.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, text)
}

// Board reads rows that are known to be a board.
func (g *Legend) Board(rows []string) (sokoban.Board, error) {
	usual := make([]string, len(rows))
	for i, row := range rows {
		var unknown rune
		usual[i], unknown = g.respell(row)
		if unknown != 0 {
			return sokoban.Board{}, fmt.Errorf("%q in row %d is not a tile", unknown, i+1)
		}
	}
	b, _, err := xsb.ParseBoard(usual)
	return b, err
}

// respell writes a line in the usual symbols, a byte for each of its own, with
// ~ for one that the legend lacks. It also returns the first such.
func (g *Legend) respell(line string) (row string, unknown rune) {
	if g == Usual {
		return line, 0
	}
	out := make([]byte, 0, len(line))
	margin := true
	for _, symbol := range visible(line) {
		t, ok := g.tile(symbol)
		quoteMark := !ok && (symbol == '>' || symbol == '\t')
		margin = margin && (symbol == ' ' || quoteMark)
		switch {
		case margin, symbol == '\t':
			out = append(out, byte(symbol))
		case !ok:
			out = append(out, '~')
			unknown = cmp.Or(unknown, symbol)
		case t == sokoban.Floor && !unicode.IsSpace(symbol):
			out = append(out, '-')
		default:
			out = append(out, t.Symbol())
		}
	}
	return string(out), unknown
}
