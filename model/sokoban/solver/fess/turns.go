package fess

import (
	"math/bits"
	"slices"
)

// turn is the search's move: one box taken any distance. After it the player is in the region of a cell.
type turn struct{ from, to, player uint16 }

// stop is a place where a turn can end.
type stop struct {
	cell     int
	side     int // that the player moved it from last
	previous int // the stop one move earlier
	moves    int
	gaps     int
	parts    int // how many regions the box cuts its area into
}

// mover finds the turns of one box at a time.
type mover struct {
	*game
	stops   []stop   // breadth first; stop 0 is where the box stands
	reaches []uint64 // for each stop, the player's region
	area    bitboard // the player's region, were the box not there
	seen    []uint8  // by cell: the sides of the stops there
}

func newMover(g *game) *mover {
	return &mover{game: g, area: g.board(), seen: make([]uint8, g.cells())}
}

func (m *mover) reach(stop int) bitboard { return m.reaches[stop*len(m.area):][:len(m.area)] }

// explore finds the stops of the box on a cell. It has none if the player cannot get to it.
func (m *mover) explore(p *position, box int) {
	for _, s := range m.stops {
		m.seen[s.cell] = 0
	}
	m.stops = m.stops[:0]
	m.reaches = m.reaches[:0]
	m.area.set(p.reach)
	m.area.add(box)
	p.free.add(box)
	m.spread(m.area, p.free, box>>6)
	p.free.remove(box)
	if sides := m.sidesIn(p.reach, box); sides != 0 {
		m.addStop(stop{cell: box, side: bits.TrailingZeros8(sides)})
	}
	for i := 0; i < len(m.stops); i++ {
		cell := m.stops[i].cell
		for sides := m.sidesIn(m.reach(i), cell); sides != 0; sides &= sides - 1 {
			side := bits.TrailingZeros8(sides)
			if to := m.move(m.area, cell, side); to != 0 && m.seen[to]>>side&1 == 0 {
				m.addStop(stop{cell: to, side: side, previous: i, moves: m.stops[i].moves + 1})
			}
		}
	}
}

func (m *mover) addStop(s stop) {
	m.reaches = slices.Grow(m.reaches, len(m.area))[:len(m.reaches)+len(m.area)]
	reach := m.reach(len(m.stops))
	s.gaps = m.gaps(m.area, s.cell)
	s.parts = 1
	m.area.remove(s.cell)
	if s.gaps == 1 {
		reach.set(m.area)
	} else {
		m.flood(reach, m.area, s.cell+m.step[s.side])
		s.parts += m.countRegions(m.area, reach, s.gaps-1)
	}
	m.area.add(s.cell)
	m.seen[s.cell] |= m.sidesIn(reach, s.cell)
	m.stops = append(m.stops, s)
}
