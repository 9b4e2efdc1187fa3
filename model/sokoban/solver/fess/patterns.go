package fess

// patterns are small groups of boxes that are known to be lost, with the player in a given region.
// So is any position that has those boxes and more.
type patterns struct {
	byCell []bitboard // the patterns with a box on the cell: for each, its boxes and then its region
	bytes  int
}

// mostPatterns is how many a cell keeps. The oldest gives way.
const mostPatterns = 128

func (p *patterns) add(boxes, region bitboard) {
	size := 2 * len(boxes)
	for cell := range boxes.all() {
		if p.match(boxes, region.first(), cell) {
			continue
		}
		list := append(append(p.byCell[cell], boxes...), region...)
		list = list[max(0, len(list)-mostPatterns*size):]
		p.bytes += 8 * (len(list) - len(p.byCell[cell]))
		p.byCell[cell] = list
	}
}

// match reports whether a position has one of the patterns with a box on a cell.
func (p *patterns) match(boxes bitboard, player, cell int) bool {
	n := len(boxes)
	for list := p.byCell[cell]; len(list) > 0; list = list[2*n:] {
		if list[:n].within(boxes) && list[n:].has(player) {
			return true
		}
	}
	return false
}
