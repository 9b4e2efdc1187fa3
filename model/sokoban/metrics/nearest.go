package metrics

import (
	"math/bits"

	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
)

// neighbours finds the distance from a board to the nearest training board:
// the number of cells that differ, with the player counted as floor.
// It is safe for concurrent use.
type neighbours struct {
	width, height int
	// A board is three bit planes (walls, boxes, goals) of this many words each.
	words    int
	planes   []uint64
	sketched []int // up to 64 cells, from the middle of the board
	sketches []sketch
}

// sketch is a board at the sketched cells, with boxes and goals taken as alike. The
// distance between sketches is a lower bound that rules out nearly every board.
type sketch struct{ walls, pieces uint64 }

// newNeighbours indexes a corpus's training boards. It is nil if there are none.
func newNeighbours(c *corpus.Corpus) *neighbours {
	if len(c.Train) == 0 {
		return nil
	}
	b := c.Train[0]
	inner := b.Cells(func(cell int) bool { return !b.OnBorder(cell) })
	n := &neighbours{width: c.Width, height: c.Height, words: (len(b.Tiles) + 63) / 64}
	n.sketched = inner[max(0, len(inner)/2-32):][:min(len(inner), 64)]
	n.planes = make([]uint64, 3*n.words*len(c.Train))
	n.sketches = make([]sketch, len(c.Train))
	for i := range n.sketches {
		n.sketches[i] = n.encode(c.Train[i], n.planes[3*n.words*i:])
	}
	return n
}

func (n *neighbours) encode(b sokoban.Board, planes []uint64) (s sketch) {
	for cell, tile := range b.Tiles {
		for plane, set := range [3]bool{tile == sokoban.Wall, tile.HasBox(), tile.HasGoal()} {
			if set {
				planes[3*(cell/64)+plane] |= 1 << (cell % 64)
			}
		}
	}
	for i, cell := range n.sketched {
		if tile := b.Tiles[cell]; tile == sokoban.Wall {
			s.walls |= 1 << i
		} else if tile.HasBox() || tile.HasGoal() {
			s.pieces |= 1 << i
		}
	}
	return s
}

// distance is -1 without training boards, and for a board of another size.
func (n *neighbours) distance(b sokoban.Board) int {
	if n == nil || b.Width != n.width || b.Height != n.height {
		return -1
	}
	query := make([]uint64, 3*n.words)
	s := n.encode(b, query)
	best := len(b.Tiles)
	for i := 0; ; i++ {
		i += firstWithin(n.sketches[i:], s, best)
		if i == len(n.sketches) {
			return best
		}
		other := n.planes[len(query)*i:]
		apart := 0
		for w := 0; w < len(query); w += 3 {
			apart += bits.OnesCount64((query[w] ^ other[w]) | (query[w+1] ^ other[w+1]) | (query[w+2] ^ other[w+2]))
		}
		best = min(best, apart)
	}
}

// firstWithin is the index of the first sketch fewer than limit bits from
// s, or len(sketches). It is apart so that its loop stays in registers.
//
//go:noinline
func firstWithin(sketches []sketch, s sketch, limit int) int {
	for i, other := range sketches {
		if bits.OnesCount64((other.walls^s.walls)|(other.pieces^s.pieces)) < limit {
			return i
		}
	}
	return len(sketches)
}
