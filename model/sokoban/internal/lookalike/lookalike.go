// Package lookalike tells levels that a player would take for the same.
package lookalike

import "unmask/model/sokoban"

// Two levels are near-twins if their differences, laid over each other in the best way, come to
// no more than a share of the floor. The same room with the boxes elsewhere is usually within that.
const (
	wallCost, goalCost, boxCost = 4, 2, 1
	allowedShare                = 0.15
)

// Shape is a level made ready to compare.
type Shape struct {
	turned [sokoban.Symmetries]sokoban.Board
	floor  int
}

// ShapeOf prepares a well-formed board.
func ShapeOf(b sokoban.Board) *Shape {
	b = b.Compact()
	s := &Shape{floor: b.Count().Open}
	for symmetry := range sokoban.Symmetries {
		s.turned[symmetry] = b.Transform(symmetry)
	}
	return s
}

// Near reports whether two levels are the same or nearly so, however they are turned.
func (s *Shape) Near(other *Shape) bool {
	allowed := int(allowedShare * wallCost * float64(min(s.floor, other.floor)))
	if wallCost*max(s.floor-other.floor, other.floor-s.floor) > allowed {
		return false
	}
	const slack = 1 // rows or columns that either may have beyond the other, on a side
	a := s.turned[0]
	for _, b := range other.turned {
		taller, wider := a.Height-b.Height, a.Width-b.Width
		for down := max(0, taller) - slack; down <= min(0, taller)+slack; down++ {
			for across := max(0, wider) - slack; across <= min(0, wider)+slack; across++ {
				if within(a, b, down, across, allowed) {
					return true
				}
			}
		}
	}
	return false
}

// within compares a with b, moved by at most a cell: their borders of wall cover all the floor of both.
func within(a, b sokoban.Board, down, across, allowed int) bool {
	for row := range a.Height {
		for col, s := range a.Tiles[row*a.Width:][:a.Width] {
			t := sokoban.Wall
			if r, c := row-down, col-across; 0 <= r && r < b.Height && 0 <= c && c < b.Width {
				t = b.Tiles[r*b.Width+c]
			}
			allowed -= costs[s][t]
			if allowed < 0 {
				return false
			}
		}
	}
	return true
}

var costs = func() (table [sokoban.Masked][sokoban.Masked]int) {
	for s := range sokoban.Masked {
		for t := range sokoban.Masked {
			if (s == sokoban.Wall) != (t == sokoban.Wall) {
				table[s][t] += wallCost
			}
			if s.HasGoal() != t.HasGoal() {
				table[s][t] += goalCost
			}
			if s.HasBox() != t.HasBox() {
				table[s][t] += boxCost
			}
		}
	}
	return table
}()
