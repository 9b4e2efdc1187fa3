package foreign

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// layout is how a text file draws its boards.
type layout struct {
	legend *Legend
	ruled  bool // a line such as "-----" parts two boards, and is no row of floor
}

// page is a file's lines, divided:
//
//	Collection: Mine    gaps[0]
//	; One
//	#####               blocks[0]
//	#@$.#  easy
//	#####
//	Author: me          gaps[1], which ends the file if no block follows
type page struct {
	layout
	blocks []block
	gaps   [][]xsb.Line
	size   image.Point // that of most blocks, if they have one
	stray  int         // the first line of two rows on their own
}

// block is the lines of one board.
type block struct {
	lines   []xsb.Line
	tiles   []string   // of each line, in the usual symbols
	remarks []xsb.Line // the words beside them
}

// row is a line in the usual symbols.
type row struct {
	tiles  string
	remark string // the words after its last wall
	kind   rowKind
}

// rowKind is how much a line looks like part of a board.
type rowKind uint8

const (
	notRow    rowKind = iota
	brokenRow         // walls, and something that is no tile
	codedRow          // no wall, and letters or counts: "10-", but also the title "1."
	plainRow
)

func (c layout) row(l xsb.Line) row {
	text, _ := c.legend.respell(l.Text)
	tiles := xsb.Unquote(text)
	switch {
	case l.Literal, tiles == "", c.ruled && isUniform(tiles):
		return row{}
	case xsb.Only(tiles, xsb.TileSymbols), strings.Contains(tiles, "#") && xsb.IsRow(tiles):
		return row{tiles: text, kind: plainRow}
	case xsb.IsRow(tiles):
		return row{tiles: text, kind: codedRow}
	}
	if bare := withoutRemark(text); bare != text {
		remark := []rune(visible(l.Text))[len([]rune(bare)):]
		return row{tiles: bare, remark: string(remark), kind: plainRow}
	}
	if tiles[0] == '#' && strings.Count(tiles, "#") > 1 {
		return row{tiles: text, kind: brokenRow}
	}
	return row{}
}

// isUniform reports whether a row repeats one symbol that is not the wall.
func isUniform(tiles string) bool {
	return len(tiles) >= 3 && tiles[0] != '#' && xsb.Only(tiles, tiles[:1]+" ")
}

func tilesOf(rows []row) []string {
	tiles := make([]string, len(rows))
	for i, r := range rows {
		tiles[i] = r.tiles
	}
	return tiles
}

// page finds a board in each run of lines that look like rows.
func (c layout) page(lines []xsb.Line) page {
	p := page{layout: c}
	var run []row
	from := 0 // where the current gap starts
	for i := 0; i <= len(lines); i++ {
		if i < len(lines) {
			if r := c.row(lines[i]); r.kind != notRow {
				run = append(run, r)
				continue
			}
		}
		rows, above := c.trim(run)
		start := i - len(run) + above
		if c.isBoard(rows) {
			p.gaps = append(p.gaps, c.gap(lines[from:start]))
			from = start + len(rows)
			p.blocks = append(p.blocks, blockOf(lines[start:from], rows))
		} else if len(rows) == 2 && strings.Count(rows[0].tiles, "#") > 1 && !xsb.Only(rows[0].tiles+rows[1].tiles, "#") {
			p.stray = cmp.Or(p.stray, lines[start].Number)
		}
		run = run[:0]
	}
	p.gaps = append(p.gaps, c.gap(lines[from:]))
	p.size = commonSize(p.blocks)
	return p
}

// blockOf takes off the # that starts a remark, as in a script, unless the board needs it as a wall.
func blockOf(lines []xsb.Line, rows []row) block {
	k := block{lines: lines, tiles: tilesOf(rows)}
	for i, r := range rows {
		if r.remark == "" {
			continue
		}
		k.remarks = append(k.remarks, xsb.Line{Text: strings.TrimLeft(r.remark, "/ ")})
		if unmarked, marked := strings.CutSuffix(r.tiles, "  #"); marked && !setApart(r.remark) && len(rows) <= sokoban.MaxSide {
			k.tiles[i] = strings.TrimRight(unmarked, " ")
			if b, _, err := xsb.ParseBoard(k.tiles); err != nil || !b.Enclosed() || !strings.HasSuffix(k.tiles[i], "#") {
				k.tiles[i] = r.tiles
			}
		}
	}
	return k
}

// gap is the text that counts among the lines between two boards.
func (c layout) gap(lines []xsb.Line) []xsb.Line {
	isHidden := func(l xsb.Line) bool { return l.Hidden }
	if c.ruled || slices.ContainsFunc(lines, isHidden) {
		lines = slices.DeleteFunc(slices.Clone(lines), isHidden)
	}
	for i, l := range lines {
		if c.ruled && isRule(l) {
			lines[i].Text = ""
		}
	}
	return lines
}

// trim leaves out the titles, rules and banners at both ends of a run, and counts those above.
func (c layout) trim(run []row) (rows []row, above int) {
	for ; len(run) > 1 && !c.belongs(run[0], run[1:], top); above++ {
		run = run[1:]
	}
	for last := len(run) - 1; last > 0 && !c.belongs(run[last], run[:last], bottom); last-- {
		run = run[:last]
	}
	return run, above
}

// belongs reports whether the row at an edge is one with the rest.
func (c layout) belongs(r row, rest []row, e edge) bool {
	tiles := xsb.Unquote(r.tiles)
	switch {
	case r.kind == brokenRow:
		return strings.HasSuffix(tiles, "#") && strange(tiles) <= 2
	case r.kind == codedRow:
		return false
	case r.remark != "" && !setApart(r.remark): // "##### Two" is a title, unless the board needs that wall
		if len(tiles) <= 2 || len(rest) > sokoban.MaxSide {
			return false
		}
		b, _, err := xsb.ParseBoard(tilesOf(rest))
		return err == nil && isOpen(b, e) || len(tiles) > len("######")
	case len(tiles) == len(xsb.Unquote(outermost(rest, e).tiles)):
		return true
	case c.legend == Usual:
		return strings.ContainsAny(tiles, "#*@$+")
	}
	return strings.Count(tiles, "#") > 1 || strings.Contains(tiles, "#") && tiles != r.tiles // or the title "1" would be a box
}

// isBoard tells a board, even a faulty one that has to be reported, from a banner or a few symbols.
func (c layout) isBoard(run []row) bool {
	var rows, worst int
	var walls, player, box bool
	for _, r := range run {
		if r.kind == brokenRow {
			worst = max(worst, strange(r.tiles))
		}
		if r.kind == codedRow || r.kind == brokenRow && strange(r.tiles) > 2 {
			continue
		}
		rows += 1 + strings.Count(strings.TrimRight(r.tiles, "| "), "|")
		walls = walls || strings.ContainsAny(r.tiles, "#?")
		player = player || strings.ContainsAny(r.tiles, "@+pP")
		box = box || strings.ContainsAny(r.tiles, "$*bB")
	}
	switch {
	case walls && rows >= 3 && worst <= 2:
		return true
	case worst > 0:
		return len(run) >= 3 && (player || box)
	case c.legend != Usual || !walls || player && box:
		return c.legend == Usual && player && box
	}
	_, _, err := xsb.ParseBoard(tilesOf(run))
	return errors.Is(err, xsb.ErrTooLarge) && strange(run[0].tiles) > 0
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
