package depth

import (
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// Want says which start in a room is the best. Its scores are in turns.
type Want struct {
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
	// Chances, if set, are those of the player's starting on each cell. The log of their sum over a start's area counts Stand times.
	Chances []float64
	Stand   float64
	// Each box that Turn takes to a cell without one costs Lopsided.
	Turn     sokoban.Symmetry
	Lopsided float64
}

// Start is a placing of the boxes and the player from which a room can be solved.
type Start struct {
	Depth int
	Exact bool // or else Depth is a lower bound
	Long  bool // it needs the pushes and moves that are wanted
	// Faults counts boxes too many on goals, locked cells that differ, and changes too many.
	Faults int
	// Shortfall is by how many turns it misses what is wanted, with pushes, moves and faults at their rates.
	Shortfall float64
	// Score is the worth of its boxes, less the shortfall. It is -Inf if there is no start.
	Score float64
	// Boxes are their cells, and Area is where the player may stand.
	Boxes, Area []int

	position int
}

// What counts as a turn.
const (
	turnsAFault = 1.5
	pushesATurn = 3
	movesATurn  = 6
)

// Best finds the best start in the room that was last explored.
func (s *Search) Best(w Want) Start { return s.last.best(&w) }

func (s *layers[W]) best(w *Want) Start {
	var locked, same, fromBoxes, fromPlayer, bestArea bitboard.Set[W]
	if w.From.Tiles != nil {
		same = s.set(func(cell int) bool { return !w.Changed[cell] })
		fromBoxes = s.set(func(cell int) bool { return w.From.Tiles[cell].HasBox() })
		fromPlayer = s.set(func(cell int) bool { return w.From.Tiles[cell].HasPlayer() })
	}
	spare := w.Changes - len(w.From.Marked(w.Changed))
	if w.Locked != nil {
		locked = s.set(func(cell int) bool { return w.Locked[cell] })
	}
	stand := s.player.And(locked)
	if stand.Empty() {
		stand = s.floor.Without(locked)
	}
	boxes := s.goals.Count()
	worth, images, mostWorth := s.weigh(w)
	best := Start{Score: math.Inf(-1), Shortfall: math.Inf(1)}
	for i := s.starts - 1; i >= 0; i-- {
		p := &s.positions[i]
		if mostWorth-float64(max(0, w.Depth-int(p.turns))) <= best.Score {
			break
		}
		home := p.boxes.Shared(&s.goals)
		c := Start{Depth: int(p.turns), Exact: true, position: i}
		if c.Depth > s.exact {
			c.Depth = max(s.exact, boxes-home)
			c.Exact = c.Depth == int(p.turns)
		}
		c.Faults = max(0, home-w.OnGoals) + p.boxes.Differences(&s.boxes, &locked)
		area := p.area.And(stand)
		if area.Empty() || home == boxes {
			c.Faults++
			area = p.area
		}
		if w.From.Tiles != nil {
			changes := p.boxes.Differences(&fromBoxes, &same)
			if area.Shared(&fromPlayer) > 0 {
				area = fromPlayer
			} else {
				changes += 1 + fromPlayer.And(same).Without(p.boxes).Count()
			}
			c.Faults += max(0, changes-spare)
		}
		if w.Pushes > 0 {
			c.Shortfall += float64(max(0, w.Pushes-int(s.fewestPushes[i]))) / pushesATurn
		}
		if w.Moves > 0 {
			moves := min(int(s.fewestMoves[i]), w.Moves-1)
			if far := area.Without(s.reached[i]); !far.Empty() {
				moves, area = int(s.fewestMoves[i]), far
			}
			c.Shortfall += float64(max(0, w.Moves-moves)) / movesATurn
		}
		c.Long = c.Shortfall == 0
		c.Shortfall += float64(max(0, w.Depth-c.Depth)) + turnsAFault*float64(c.Faults)
		if mostWorth-c.Shortfall <= best.Score {
			continue
		}
		c.Score = -c.Shortfall
		for box := range p.boxes.All() {
			c.Score += worth[box]
			if !p.boxes.Has(images[box]) {
				c.Score -= w.Lopsided
			}
		}
		if c.Score > best.Score && w.Chances != nil {
			chance := 1e-9
			for bit := range area.All() {
				chance += w.Chances[s.cells[bit]]
			}
			c.Score += w.Stand * math.Log(min(1, chance))
		}
		if c.Score > best.Score {
			best, bestArea = c, area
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
