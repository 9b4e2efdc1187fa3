package foreign

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// page is a file's lines, divided:
//
//	Collection: Mine    gaps[0]
//	; One
//	#####               blocks[0]
//	#@$.#  easy
//	#####
//	Author: me          gaps[1], which ends the file if no block follows
type page struct {
	legend *Legend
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

// divide looks for a board in each run of lines that may be rows.
func divide(lines []xsb.Line, g *Legend) page {
	p := page{legend: g}
	var run []row
	gapStart := 0
	for end := 0; end <= len(lines); end++ {
		if end < len(lines) {
			if r := rowOf(lines[end], g); r.kind != notRow && !headsNext(lines[end], r, run) {
				run = append(run, r)
				continue
			}
		}
		rows, above := trim(run)
		start := end - len(run) + above
		if isBoard(rows, g) {
			p.gaps = append(p.gaps, withoutHidden(lines[gapStart:start]))
			gapStart = start + len(rows)
			p.blocks = append(p.blocks, blockOf(lines[start:gapStart], rows))
		} else if isStray(rows) {
			p.stray = cmp.Or(p.stray, lines[start].Number)
		}
		run = run[:0]
	}
	p.gaps = append(p.gaps, withoutHidden(lines[gapStart:]))
	p.size = commonSize(p.blocks)
	return p
}

// headsNext reports whether a line is a title in Markdown, right under a board that is whole without it.
func headsNext(l xsb.Line, r row, above []row) bool {
	if r.kind != headingRow || !markdownHeading.MatchString(l.Text) {
		return false
	}
	rows, _ := trim(above)
	return len(rows) >= 3 && !belongs(r, rows, bottom)
}

func withoutHidden(lines []xsb.Line) []xsb.Line {
	isHidden := func(l xsb.Line) bool { return l.Hidden }
	if !slices.ContainsFunc(lines, isHidden) {
		return lines
	}
	return slices.DeleteFunc(slices.Clone(lines), isHidden)
}

// trim leaves out the titles, rules and banners at both ends of a run, and counts those above.
func trim(run []row) (rows []row, above int) {
	for ; len(run) > 1 && !belongs(run[0], run[1:], top); above++ {
		run = run[1:]
	}
	for last := len(run) - 1; last > 0 && !belongs(run[last], run[:last], bottom); last-- {
		run = run[:last]
	}
	return run, above
}

// belongs reports whether the row at an edge is one with the rest.
func belongs(r row, rest []row, e edge) bool {
	tiles := xsb.Unquote(r.tiles)
	switch r.kind {
	case slipRow:
		return strings.HasSuffix(tiles, "#")
	case headingRow: // only if the board needs that wall
		if len(tiles) <= len("##") || len(rest) > sokoban.MaxSide {
			return false
		}
		b, _, err := xsb.ParseBoard(tilesOf(rest))
		return err == nil && isOpen(b, e)
	case faintRow:
		return len(tiles) == len(xsb.Unquote(outermost(rest, e).tiles))
	}
	return r.kind == plainRow
}

// isBoard tells a board, even a faulty one that has to be reported, from a banner or a few symbols.
func isBoard(rows []row, g *Legend) bool {
	var height int
	var walls, player, box, wordy, slips bool
	for _, r := range rows {
		wordy = wordy || r.kind == wordyRow
		slips = slips || r.kind == slipRow
		if r.kind != codedRow && r.kind != wordyRow {
			height += 1 + strings.Count(strings.TrimRight(r.tiles, "| "), "|")
			walls = walls || strings.ContainsAny(r.tiles, "#?")
			player = player || strings.ContainsAny(r.tiles, "@+pP")
			box = box || strings.ContainsAny(r.tiles, "$*bB")
		}
	}
	switch {
	case walls && height >= 3 && !wordy:
		return true
	case wordy, slips:
		return len(rows) >= 3 && (player || box)
	}
	return g == Usual && player && box
}

// isStray reports whether rows that make no board may be a piece of one.
func isStray(rows []row) bool {
	return len(rows) == 2 && strings.Count(rows[0].tiles, "#") > 1 && !xsb.Only(rows[0].tiles+rows[1].tiles, "#")
}

func tilesOf(rows []row) []string {
	tiles := make([]string, len(rows))
	for i, r := range rows {
		tiles[i] = r.tiles
	}
	return tiles
}

// blockOf takes off the # that starts a remark, as in a script, unless the board needs it as a wall.
func blockOf(lines []xsb.Line, rows []row) block {
	k := block{lines: lines, tiles: tilesOf(rows)}
	for i, r := range rows {
		if r.remark == "" {
			continue
		}
		k.remarks = append(k.remarks, xsb.Line{Text: strings.TrimLeft(r.remark, "/ ")})
		if !strings.HasSuffix(r.tiles, "  #") || setApart(r.remark) || len(rows) > sokoban.MaxSide {
			continue
		}
		k.tiles[i] = strings.TrimRight(strings.TrimSuffix(r.tiles, "#"), " ")
		if b, _, err := xsb.ParseBoard(k.tiles); err != nil || !b.Enclosed() || !strings.HasSuffix(k.tiles[i], "#") {
			k.tiles[i] = r.tiles
		}
	}
	return k
}
