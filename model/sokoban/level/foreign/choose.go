package foreign

import (
	"cmp"
	"fmt"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level/internal/xsb"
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

// bestLegend is the usual one if most boards are well formed in it, and otherwise the one under which the most are,
// if those are at least half. read gives the file's first records under a legend.
func (o Options) bestLegend(read func(*Legend) []Record) (*Legend, error) {
	usual := read(Usual)
	best, most := Usual, count(usual, wellFormed)
	if 2*most > len(usual) {
		return Usual, nil
	}
	var found []Record // under best, unless that is the usual one
	var rival *Legend  // which does as well as best, with other boards
	var nearMiss error // of the first legend that has all the symbols
	for _, g := range legends[1:] {
		if g == question && o.Sketch {
			continue
		}
		records := read(g)
		switch well := count(records, wellFormed); {
		case well > most && 2*well >= len(records):
			best, most = g, well
			found = records
			rival = nil
		case well == most && found != nil && 2*well >= len(records) && !slices.EqualFunc(records, found, sameBoard):
			rival = g
		case well < len(records) && count(records, hasPlayer) == len(records):
			nearMiss = cmp.Or(nearMiss, malformedUnder(g, records))
		}
	}
	switch {
	case rival != nil:
		e, _ := legendError(found)
		e.Reason = "the boards are well formed under more than one legend"
		e.Readings = []*Legend{best, rival}
		return Usual, e
	case most > 0:
		return best, nil
	case nearMiss != nil && count(usual, hasTiles) == 0:
		return Usual, nearMiss
	}
	return Usual, unknownSymbols(usual)
}

func sameBoard(a, b Record) bool { return a.Board.Equal(b.Board) }

func hasTiles(b sokoban.Board) bool { return len(b.Tiles) > 0 }

func hasPlayer(b sokoban.Board) bool { return b.Player() >= 0 }

// NeedsLegend reports whether a board in the usual tiles could be taken for something else: one in other
// tiles, or two with a rule between them. Unmask writes "Legend: xsb" under it, which ends all guessing.
func NeedsLegend(b sokoban.Board) bool {
	if b.Count().Walls == 0 || floorOfGoals(b) {
		return true
	}
	return !wellFormed(b) && slices.ContainsFunc(xsb.Rows(b), func(row string) bool { return isRule(xsb.Line{Text: row}) })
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
