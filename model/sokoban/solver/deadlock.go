package solver

import "unmask/model/sokoban"

// movable reports whether the box on square q has a useful push that no box obstructs.
func (s *solver) movable(q int32) bool {
	sq := &s.squares[q]
	for d := range 2 {
		if (sq.after[d] >= 0 || sq.after[d^2] >= 0) && s.boxAt[sq.next[d]]|s.boxAt[sq.next[d^2]] == 0 {
			return true
		}
	}
	return false
}

// frozen reports whether a box off its goal can never move.
func (s *solver) frozen() bool {
	stuck := s.lift()
	for i, spot := range s.boxes {
		s.boxAt[s.spots[spot]] = int32(i + 1)
	}
	return stuck
}

// lift takes movable boxes out of boxAt until none is left: the rest hold each
// other for good. It reports whether one of those is off its goal.
func (s *solver) lift() (stuck bool) {
	for lifted := true; lifted; {
		lifted, stuck = false, false
		for _, spot := range s.boxes {
			switch q := s.spots[spot]; {
			case s.boxAt[q] == 0:
			case s.movable(q):
				s.boxAt[q] = 0
				lifted = true
			case !s.squares[q].goal:
				stuck = true
			}
		}
		lifted = lifted && stuck
	}
	return stuck
}

// corralMoves looks for a corral: squares fenced off by boxes, which has to be
// opened sooner or later, and whose fence can only be pushed inward, from where
// the player can stand now.
//
//	######
//	#  . #    Pushing the fence first blocks nothing outside it, so some shortest
//	##$###    solution starts that way, and no other push need be tried.
//	# @$.#
//
// If there is one, it sets moves to the pushes of the corral with the fewest,
// which may be none, and reports true.
func (s *solver) corralMoves() bool {
	found := false
	before := s.stamp
	for _, spot := range s.boxes {
		for _, seed := range &s.squares[s.spots[spot]].next {
			if s.hidden[seed] == 1 && s.mark[seed] <= before && s.corral(seed) && (!found || len(s.fewer) < len(s.moves)) {
				found = true
				s.moves, s.fewer = s.fewer, s.moves
			}
		}
	}
	return found
}

// corral grows a corral from a hidden square, and leaves its pushes in fewer.
func (s *solver) corral(seed int32) bool {
	s.stamp++
	s.fewer = s.fewer[:0]
	members := s.queue[:0]
	unfinished := false
	join := func(q int32) {
		if q != 0 && s.mark[q] != s.stamp {
			s.mark[q] = s.stamp
			members = append(members, q)
		}
	}
	join(seed)
	for i := 0; i < len(members); i++ {
		sq := &s.squares[members[i]]
		box := s.boxAt[members[i]] - 1
		unfinished = unfinished || sq.goal != (box >= 0)
		for d := range sokoban.Direction(4) {
			to, behind := sq.next[d], sq.next[d^2]
			switch {
			case box < 0:
				join(to)
			case sq.after[d] < 0, s.boxAt[to] != 0 && s.mark[to] == s.stamp:
				// This push cannot be the first in the corral.
			case !s.reach.has(behind):
				join(behind)
			case s.reach.has(to):
				return false
			default:
				join(to)
				if s.boxAt[to] == 0 {
					s.fewer = append(s.fewer, move{box, d})
				}
			}
		}
	}
	return unfinished
}
