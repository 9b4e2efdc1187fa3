package foreign

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
)

// edge is the top or the bottom of a board, and the step that leads out through it.
type edge int

const (
	top    edge = -1
	bottom edge = 1
)

func (e edge) String() string { return map[edge]string{top: "top", bottom: "bottom"}[e] }

// outermost is the item at that edge.
func outermost[T any](items []T, e edge) T {
	if e == top {
		return items[0]
	}
	return items[len(items)-1]
}

func (k block) size() image.Point {
	return image.Pt(len(slices.MaxFunc(k.tiles, func(a, b string) int { return len(a) - len(b) })), len(k.tiles))
}

// commonSize is the size that most of three or more blocks have, as a model's samples do. It may be none.
func commonSize(blocks []block) image.Point {
	counts := map[image.Point]int{}
	for _, k := range blocks {
		counts[k.size()]++
		if n := counts[k.size()]; n >= 3 && 2*n > len(blocks) {
			return k.size()
		}
	}
	return image.Point{}
}

// checkWhole says why the board of a block is only a part of what its author drew.
// Where that is just possible, it gives a doubt instead.
func (p page) checkWhole(b sokoban.Board, i int) (doubt string, err error) {
	if p.blocks[i].size() == p.size {
		return "", nil
	}
	for _, e := range []edge{top, bottom} {
		if !isOpen(b, e) {
			continue
		}
		if line := p.goesOn(b, i, e); line > 0 {
			return "", fmt.Errorf("this is only part of a board: it is open at the %s, and cut off from the row on line %d", e, line)
		}
		doubt = "open at the top or the bottom, so rows may be missing; the edge acts as a wall"
	}
	if lostIndent(b) {
		doubt = indentLost
	}
	return doubt, nil
}

// widestGap is the most lines that may have come between two parts of a board.
const widestGap = 3

// goesOn is the line on which a board that is open at an edge continues, or 0: a damaged row
// near that edge, or the next block if that is open towards it.
func (p page) goesOn(b sokoban.Board, i int, e edge) int {
	gap := p.gaps[i+1]
	outward := slices.All(gap)
	if e == top {
		gap = p.gaps[i]
		outward = slices.Backward(gap)
	}
	passed := 0
	for _, l := range outward {
		passed++
		if isNote(l) { // its author saw the board end
			return 0
		}
		if text, _ := p.legend.respell(l.Text); looksLikeRow(text) {
			return l.Number
		}
		if passed > widestGap {
			return 0
		}
	}
	next := i + int(e)
	if next < 0 || next == len(p.blocks) || p.blocks[next].size() == p.size {
		return 0
	}
	other, _, err := xsb.ParseBoard(p.blocks[next].tiles)
	if err != nil || !isOpen(other, -e) || wellFormed(b) && wellFormed(other) {
		return 0
	}
	return outermost(p.blocks[next].lines, -e).Number
}

// isNote reports whether a key, a semicolon or a game's name marks a line as text.
func isNote(l xsb.Line) bool { return !l.Blank() && (!l.Free() || l.Remark() || xsb.NamesGame(l.Text)) }

var markdownHeading = regexp.MustCompile(`^#{1,6} \pL`)

// looksLikeRow reports whether a line of text has a stretch of wall, or a wall among little but tiles.
func looksLikeRow(text string) bool {
	if !strings.Contains(text, "#") || markdownHeading.MatchString(text) {
		return false
	}
	return strings.Contains(text, "###") || len(xsb.Unquote(text)) >= 5 && strange(text) <= mostSlips
}

// isOpen reports whether a board's room runs out through an edge, between the walls there. A sketch never does.
func isOpen(b sokoban.Board, e edge) bool {
	notWall := func(t sokoban.Tile) bool { return t != sokoban.Wall }
	from, to := 0, b.Width // the cells of the edge
	if e == bottom {
		from, to = len(b.Tiles)-b.Width, len(b.Tiles)
	}
	left, right := slices.Index(b.Tiles[from:to], sokoban.Wall), len(xsb.TrimEnd(b.Tiles[from:to], notWall))
	if right-left >= 2 {
		from, to = from+left, from+right
	}
	if !slices.ContainsFunc(b.Tiles[from:to], notWall) || b.Count().Masked > 0 {
		return false
	}
	// The room is the floor around the player, or else around the other pieces. A bare outline's is what it closes in.
	pieces := b.Where(sokoban.Tile.HasPlayer)
	if pieces == nil {
		pieces = b.Where(func(t sokoban.Tile) bool { return t != sokoban.Wall && t != sokoban.Floor })
	}
	if pieces == nil {
		return len(b.Marked(b.Outside())) == len(b.Where(notWall))
	}
	return slices.Contains(b.Flood(pieces, func(cell int) bool { return notWall(b.Tiles[cell]) })[from:to], true)
}

const indentLost = "open, but closed if its first row is indented, so the spaces before that row were probably lost"

// lostIndent reports whether a board is open only because its first row starts too far to the left,
// as it does once a program has trimmed the spaces around a text.
func lostIndent(b sokoban.Board) bool {
	if b.Tiles[0] != sokoban.Wall || b.Tiles[b.Width-1] != sokoban.Floor || b.Enclosed() {
		return false
	}
	moved := b.Clone()
	for row := moved.Tiles[:b.Width]; row[b.Width-1] == sokoban.Floor; {
		copy(row[1:], row)
		row[0] = sokoban.Floor
		if moved.Enclosed() {
			return true
		}
	}
	return false
}
