package depth

import (
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// Criteria say which start in a room is the best. Their scores are in turns.
type Criteria struct {
	// Depth, Pushes and Moves are the least that are wanted. More is worth nothing.
	Depth, Pushes, Moves int
	// OnGoals is the most boxes that may start on goals.
	OnGoals int
	// Locked cells keep the box or the player that the room has on them, or stay without. It may be nil.
	Locked []bool
	// From, if it has tiles, is a level from which the start may differ in at most Changes
	// cells. Changed marks those that differ already, whatever the start.
	From    sokoban.Board
	Changed []bool
	Changes int

	// Worth is what a box on each cell adds to the score. It may be nil.
	Worth []float32
	// PlayerChances, if set, are those of the player's starting on each cell. The log of their sum over a start's area counts PlayerWeight times.
	PlayerChances []float64
	PlayerWeight  float64
	// Each box that Symmetry takes to a cell without one costs AsymmetryCost.
	Symmetry      sokoban.Symmetry
	AsymmetryCost float64
}

// Start is a placing of the boxes and the player from which a room can be solved.
type Start struct {
	Depth      int
	Exact      bool // or else Depth is a lower bound
	LongEnough bool // it needs the pushes and moves that are wanted
	// Violations counts boxes too many on goals, locked cells that differ, and changes too many.
	Violations int
	// Shortfall is by how many turns it misses what is wanted, with pushes, moves and faults at their rates.
	Shortfall float64
	// Score is the worth of its boxes, less the shortfall. It is -Inf if there is no start.
	Score float64
	// Boxes are their cells, and Area is where the player may stand.
	Boxes, Area []int

	position int
}

// Best finds the best start in the room that was last explored.
func (s *Search) Best(c Criteria) Start { return s.last.best(c) }

func (s *layers[W]) best(c Criteria) Start {
	j := newJudge(s, c)
	best := Start{Score: math.Inf(-1), Shortfall: math.Inf(1)}
	var bestArea bitboard.Set[W]
	// The deepest come first, so those that are too shallow to win need not be looked at.
	for i := s.starts - 1; i >= 0 && j.mostWorth-float64(max(0, c.Depth-int(s.positions[i].turns))) > best.Score; i-- {
		start := Start{position: i}
		area := j.assess(&start)
		if j.mostWorth-start.Shortfall <= best.Score {
			continue
		}
		start.Score = j.addBoxes(-start.Shortfall, &s.positions[i].boxes)
		if start.Score > best.Score && c.PlayerChances != nil {
			start.Score += c.PlayerWeight * j.logChance(area)
		}
		if start.Score > best.Score {
			best = start
			bestArea = area
		}
	}
	best.Boxes = s.list(s.positions[best.position].boxes)
	best.Area = s.list(bestArea)
	return best
}

// On sets the start up in its room, with the player on a cell.
func (c Start) On(room sokoban.Board, player int) sokoban.Board {
	b := room.Ground()
	b.Put(sokoban.Box, c.Boxes...)
	b.Put(sokoban.Player, player)
	return b
}
