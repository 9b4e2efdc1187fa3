package depth

import (
	"context"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// Limits say how far to search a room.
type Limits struct {
	Turns     int // the search stops at this depth
	Positions int // or after this many positions
	// Beam, if above 0, goes on past that limit with layers of about so many
	// positions. A start found so may have only a lower bound for its depth.
	Beam int
	// Pushes and Moves, if above 0, also count the fewest that solve each start, up to so many.
	Pushes, Moves int
}

// Explore finds the starts of a room: a board whose walls and goals count. If it has all its
// boxes, starts that they could not be pushed to may be left out.
// It returns how many positions it found: none if the room has no free cell or is too large.
func (s *Search) Explore(ctx context.Context, room sokoban.Board, r Limits) (positions int) {
	count := room.Count()
	if !s.load(room, count.Boxes == count.Goals) {
		return 0
	}
	return s.last.explore(ctx, r)
}

func (s *layers[W]) explore(ctx context.Context, r Limits) int {
	whole := true
	for s.exact = 0; whole && s.exact < r.Turns && s.layer < s.next; s.exact++ {
		whole = s.advance(ctx, r.Positions)
	}
	if !whole && r.Beam > 0 {
		s.beamSearch(r.Beam, min(r.Turns-s.exact, 2*s.goals.Count()))
	}
	s.starts = len(s.positions) // those that countSteps adds are none
	if r.Pushes > 0 {
		s.fewestPushes = s.countSteps(s.fewestPushes, false, r.Pushes, s.starts+r.Positions)
	}
	if r.Moves > 0 {
		s.fewestMoves = s.countSteps(s.fewestMoves, true, r.Moves, s.starts+r.Positions)
	}
	return len(s.positions)
}

// beamSearch adds layers from the positions that have the most boxes off goals, since
// each such box proves a turn.
func (s *layers[W]) beamSearch(beam, layers int) {
	var ranked []uint64
	for from := s.next; layers > 0 && from < len(s.positions); layers-- {
		ranked = ranked[:0]
		for ; from < len(s.positions); from++ {
			loose := s.positions[from].boxes.Without(s.goals).Count()
			// Scrambling the ties keeps the beam from being one position's children.
			ranked = append(ranked, uint64(loose)<<48|mix(uint64(from))>>40<<24|uint64(from))
		}
		slices.Sort(ranked)
		for i := len(ranked) - 1; i >= 0 && len(s.positions)-from < beam; i-- {
			s.expand(int(ranked[i] & maxPositions))
		}
	}
}

// countSteps searches backward by single pushes, or by single moves, up to so many. For each position
// it gives the most that it needs for any cell of its area, or a lower bound. The cells that
// need fewer than such a bound are left in reached.
func (s *layers[W]) countSteps(lengths []uint16, walks bool, most, limit int) []uint16 {
	type arrival struct {
		position int
		cells    bitboard.Set[W] // that the player has just reached
	}
	var front, next []arrival
	lengths = lengths[:0]
	s.reached = s.reached[:0]
	steps := 0
	reach := func(i int, cells bitboard.Set[W]) {
		for len(s.reached) < len(s.positions) {
			s.reached = append(s.reached, bitboard.Set[W]{})
			lengths = append(lengths, 0)
		}
		if !walks {
			cells = s.positions[i].area
		}
		if fresh := cells.Without(s.reached[i]); !fresh.Empty() {
			s.reached[i] = s.reached[i].Or(fresh)
			lengths[i] = uint16(steps)
			next = append(next, arrival{i, fresh})
		}
	}
	for i := 0; i < s.starts && s.positions[i].turns == 0; i++ {
		reach(i, s.positions[i].area)
	}
	for steps = 1; steps < most && len(next) > 0 && len(s.positions) < limit; steps++ {
		front, next = next, front[:0]
		for _, a := range front {
			p := &s.positions[a.position]
			var movable [4]bitboard.Set[W]
			s.pushes.Undoable(&p.boxes, &p.area, &movable)
			if walks {
				reach(a.position, s.walks.Next(&a.cells).And(p.area))
			}
			for way, offset := range &s.offsets {
				for box := range movable[way].All() {
					if to := box - offset; a.cells.Has(to) {
						boxes := p.boxes
						boxes.Flip(box)
						boxes.Flip(to)
						reach(s.find(&boxes, p.hash^keys[box]^keys[to], to-offset, 0, 0, 0), bitboard.Of[W](to-offset))
					}
				}
			}
		}
	}
	for i := range s.starts {
		if s.positions[i].area != s.reached[i] {
			lengths[i] = uint16(steps)
		}
	}
	return lengths
}
