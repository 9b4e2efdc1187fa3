package foreign

import (
	"cmp"
	"fmt"
	"slices"

	"unmask/model/sokoban"
)

// chooseLegend is the legend that the options name, or else bestLegend. It notes the choice in f.
func (o Options) chooseLegend(f *File, read func(*Legend) []Record) (g *Legend, err error) {
	if g = o.Legend; g == nil {
		g, err = o.bestLegend(read)
	}
	if g != Usual {
		f.Unlike = cmp.Or(f.Unlike, fmt.Sprintf("its tiles, in the legend %s, would be replaced by the usual ones", g))
	}
	if g != Usual && o.Legend == nil {
		f.Notices = append(f.Notices, g.notice())
	}
	return g, err
}

// bestLegend is the one under which most boards are well formed, the usual one first.
// read gives the file's first records under a legend.
func (o Options) bestLegend(read func(*Legend) []Record) (*Legend, error) {
	best, records := Usual, read(Usual)
	most := count(records, wellFormed)
	if 2*most > len(records) {
		return Usual, nil
	}
	var rival *Legend // as good as best, with other boards
	var near *Legend  // it has all the symbols, but the boards are malformed
	for _, g := range legends[1:] {
		if g == question && o.Sketch {
			continue
		}
		tried := read(g)
		switch well := count(tried, wellFormed); {
		case well == 0 || 2*well < len(tried):
			if near == nil && len(tried) > 0 && count(tried, hasPlayer) == len(tried) {
				near = g
			}
		case well > most:
			best, records, most = g, tried, well
			rival = nil
		case well == most && best != Usual && !slices.EqualFunc(tried, records, func(a, b Record) bool { return a.Board.Equal(b.Board) }):
			rival = g
		}
	}
	switch {
	case rival != nil:
		return best, undecided("the boards are well formed under more than one legend", records, best, rival)
	case best == Usual && near != nil && count(records, hasTiles) == 0:
		records = read(near)
		r := records[slices.IndexFunc(records, func(r Record) bool { return !wellFormed(r.Board) })]
		reason := fmt.Sprintf("the symbols are those of the legend %s, but under it the board on line %d is malformed (%v)", near, r.Line, r.Board.Validate())
		return best, undecided(reason, records, near)
	case most == 0:
		return best, unknownSymbols(records)
	}
	return best, nil
}

func hasTiles(b sokoban.Board) bool { return len(b.Tiles) > 0 }

func hasPlayer(b sokoban.Board) bool { return b.Player() >= 0 }

// NeedsLegend reports whether a board in the usual tiles could be taken for something else: one in other
// tiles, or two with a rule between them. Unmask writes "Legend: xsb" under it, which ends all guessing.
func NeedsLegend(b sokoban.Board) bool {
	n := b.Count()
	return n.Walls == 0 || floorOfGoals(b) || !wellFormed(b) && slices.ContainsFunc(b.Rows(), isUniform)
}

// floorOfGoals reports whether a board has spare goals and no floor, so that its dots probably meant floor.
func floorOfGoals(b sokoban.Board) bool {
	if n := b.Count(); n.Goals <= n.Boxes+2 {
		return false
	}
	for cell, outside := range b.Outside() {
		if !outside && b.Tiles[cell] == sokoban.Floor {
			return false
		}
	}
	return true
}
