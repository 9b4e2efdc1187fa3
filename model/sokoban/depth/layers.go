package depth

import (
	"context"
	"math/bits"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// position is the boxes and the player's area.
type position[W bitboard.Words] struct {
	boxes, area bitboard.Set[W]
	pulled      bitboard.Set[W] // the boxes whose pulls from here have been followed
	hash        uint64          // of the boxes, less that of the goals
	parent      int32           // the position one turn nearer the goal
	turns       uint16
	moved       uint8 // the box that this turn pushes
}

// layers is the backward search on one width of bitboard. Positions are numbered in the order found, so a layer is a range of numbers.
type layers[W bitboard.Words] struct {
	room[W]
	table
	positions                 []position[W]
	running                   []run
	layer, next               int      // the first numbers of the last whole layer and of the one after
	exact                     int      // the last layer of explore that holds true depths
	starts                    int      // how many of the positions have a depth
	fewestPushes, fewestMoves []uint16 // for each position: see countSteps
	reached                   []bitboard.Set[W]
}

// run is a turn in progress.
type run struct {
	position, box int
	ways          uint // a bit for each way in which the box can be pulled on
}

func (s *layers[W]) begin(b sokoban.Board, cells []int, width int, toStart bool) {
	s.lay(b, cells, width, toStart)
	s.reset(max(firstSlots, 2<<bits.Len(uint(len(s.positions))))) // a room is seldom much unlike the last
	s.positions = s.positions[:0]
	free := s.floor.Without(s.goals)
	for player := range free.All() {
		s.find(&s.goals, 0, player, 0, 0, 0)
	}
	s.layer, s.next = 0, len(s.positions)
}

// advance adds a layer, and reports whether it is whole and within limit
// positions in all. That does not depend on how the board is turned.
func (s *layers[W]) advance(ctx context.Context, limit int) bool {
	limit = min(limit, maxPositions/2)
	for i := s.layer; i < s.next; i++ {
		s.expand(i)
		if len(s.positions) > limit || i&0xfff == 0xfff && ctx.Err() != nil {
			return false
		}
	}
	s.layer, s.next = s.next, len(s.positions)
	return true
}

// find returns a position's index, adding it if it is new. The table is keyed
// by the boxes alone, so that only a new position costs a flood.
func (s *layers[W]) find(boxes *bitboard.Set[W], hash uint64, player, parent int, turns uint16, moved uint8) int {
	slot, tag := s.home(hash)
	for ; s.slots[slot] != 0; slot = (slot + 1) & (len(s.slots) - 1) {
		if i := s.slots[slot] ^ tag; i <= maxPositions {
			if p := &s.positions[i-1]; p.boxes == *boxes && p.area.Has(player) {
				return int(i - 1)
			}
		}
	}
	s.positions = append(s.positions, position[W]{})
	n := len(s.positions)
	p := &s.positions[n-1]
	p.boxes = *boxes
	p.hash = hash
	p.parent = int32(parent)
	p.turns = turns
	p.moved = moved
	p.area.Flip(player)
	s.walks.Flood(&p.area, boxes)
	s.slots[slot] = tag | uint32(n)
	if 3*n > len(s.slots) {
		s.reset(4 * len(s.slots))
		for i := range s.positions {
			s.insert(s.positions[i].hash, i)
		}
	}
	return n - 1
}

// expand adds all that one turn reaches from a position. A box is pulled from a
// position only once: whatever lay beyond is already in this layer or the next.
func (s *layers[W]) expand(from int) {
	p := &s.positions[from]
	turns := p.turns + 1
	unpulled := p.boxes.Without(p.pulled)
	var movable [4]bitboard.Set[W]
	s.pushes.Undoable(&unpulled, &p.area, &movable)
	for way := range movable {
		for box := range movable[way].All() {
			s.pull(p, box, way, from, turns)
		}
	}
	for len(s.running) > 0 {
		r := s.running[len(s.running)-1]
		s.running = s.running[:len(s.running)-1]
		for p = &s.positions[r.position]; r.ways != 0; r.ways &= r.ways - 1 {
			s.pull(p, r.box, bits.TrailingZeros(r.ways), from, turns)
		}
	}
}

// pull moves a box of one position, as part of a turn from another.
func (s *layers[W]) pull(at *position[W], box, way, from int, turns uint16) {
	offset := s.offsets[way&3]
	to := box - offset
	boxes := at.boxes
	boxes.Flip(box)
	boxes.Flip(to)
	i := s.find(&boxes, at.hash^keys[uint8(box)]^keys[uint8(to)], to-offset, from, turns, uint8(to))
	p := &s.positions[i]
	if p.turns != turns || p.pulled.Has(to) {
		return
	}
	p.pulled.Flip(to)
	var ways uint
	for way, offset := range &s.offsets {
		ways |= s.pushes.Ends[way].Bit(to) & p.area.Bit(to-offset) & p.area.Bit(to-2*offset) << way
	}
	ways &^= at.area.Bit(box+offset) << (way&3 ^ 1) // that only leads back
	if ways != 0 {
		s.running = append(s.running, run{i, to, ways})
	}
}
