package foreign

import (
	"regexp"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// row is a line in the usual symbols.
type row struct {
	tiles  string
	remark string // the words after its last wall
	kind   rowKind
}

// rowKind is how much a line looks like part of a board. Any kind but notRow is one between other rows.
type rowKind uint8

const (
	notRow     rowKind = iota
	codedRow           // no wall, and letters or counts: "10-", but also the title "1-"
	wordyRow           // "# Hello #": a banner, or a row that is badly damaged
	slipRow            // "#@X.#": a row with a symbol or two that are no tiles
	headingRow         // "##### Two": a title in Markdown, or a wall with a remark
	faintRow           // "---": floor, or a line that is only drawn
	plainRow
)

// mostSlips is how many symbols that are no tiles a row may have, and still be clearly a row.
const mostSlips = 2

// ordinal is a title, though it could also be read as a run of goals.
var ordinal = regexp.MustCompile(`^\d+\.$`)

func rowOf(l xsb.Line, g *Legend) row {
	text, _ := g.respell(l.Text)
	tiles := xsb.Unquote(text)
	walls := strings.Count(tiles, "#")
	switch {
	case l.Literal, tiles == "", g == Usual && ordinal.MatchString(tiles):
		return row{}
	case xsb.Only(tiles, xsb.TileSymbols), walls > 0 && xsb.IsRow(tiles):
		if isFaint(text, g) {
			return row{tiles: text, kind: faintRow}
		}
		return row{tiles: text, kind: plainRow}
	case xsb.IsRow(tiles):
		return row{tiles: text, kind: codedRow}
	}
	if bare := withoutRemark(text); bare != text {
		remark := string([]rune(visible(l.Text))[len([]rune(bare)):])
		if !setApart(remark) && len(xsb.Unquote(bare)) <= len("######") {
			return row{bare, remark, headingRow}
		}
		return row{bare, remark, plainRow}
	}
	switch {
	case tiles[0] != '#', walls < 2:
		return row{}
	case strange(tiles) > mostSlips:
		return row{tiles: text, kind: wordyRow}
	}
	return row{tiles: text, kind: slipRow}
}

// isFaint reports whether tiles have too little that is solid to be a row for certain.
// Other legends need more, since in them the title "1" may be a box, and "0" a wall.
func isFaint(text string, g *Legend) bool {
	if g == Usual {
		return !strings.ContainsAny(text, "#*@$+")
	}
	walls := strings.Count(text, "#")
	return walls == 0 || walls == 1 && text == xsb.Unquote(text)
}

// strange counts the symbols of a line that cannot be tiles.
func strange(text string) (n int) {
	for _, symbol := range xsb.Unquote(text) {
		if _, ok := sokoban.TileOf(symbol); !ok {
			n++
		}
	}
	return n
}

// remarked is tiles up to a wall, and then words or a number. What ends in a wall itself is a banner.
var remarked = regexp.MustCompile(`^([-_\s\x{a0}#@$.*+?>pPbB]*#)((?:[\s;/<]|[\pL~]{4}).*[^#]|\s\d|\pL{4})$`)

// remarkMarks start a remark in one language or another.
const remarkMarks = ";/<"

// withoutRemark cuts words from after a row's last wall.
func withoutRemark(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	m := remarked.FindStringSubmatch(text)
	if m == nil || m[1] == "#" {
		return text
	}
	// A single stray symbol is more likely a slip for a wall.
	if remark := m[2]; strange(remark) > 1 || xsb.Only(remark, xsb.Digits+" \t") || strings.ContainsAny(remark, remarkMarks) {
		return m[1]
	}
	return text
}

// setApart reports whether more than a single space comes before a remark.
func setApart(remark string) bool {
	return strings.HasPrefix(remark, "  ") || remark[0] == '\t' || strings.IndexAny(strings.TrimSpace(remark), remarkMarks) == 0
}

// isRule reports whether a line is only drawn, as "-----" is.
func isRule(l xsb.Line) bool {
	text := xsb.Unquote(l.Text)
	return !l.Literal && len(text) >= 3 && strings.Contains("-_=*~+.", text[:1]) && xsb.Only(text, text[:1]+" ")
}
