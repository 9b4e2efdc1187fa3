package depth

import (
	"math"
	"slices"

	"unmask/model/sokoban/internal/bitboard"
)

// What counts as a turn.
const (
	turnsPerViolation = 1.5
	pushesPerTurn     = 3
	movesPerTurn      = 6
)

// judge is Criteria laid on the bitboard of a search.
type judge[W bitboard.Words] struct {
	*layers[W]
	Criteria
	locked, stand               bitboard.Set[W] // stand is where the player may start
	same, fromBoxes, fromPlayer bitboard.Set[W] // of Criteria.From
	changesLeft                 int
	worth                       []float64 // by bit
	images                      []int     // by bit: where the symmetry takes it
	mostWorth                   float64   // of all the boxes
}

func newJudge[W bitboard.Words](s *layers[W], c Criteria) *judge[W] {
	j := &judge[W]{layers: s, Criteria: c, changesLeft: c.Changes - len(c.From.Marked(c.Changed))}
	if c.From.Tiles != nil {
		j.same = s.set(func(cell int) bool { return !c.Changed[cell] })
		j.fromBoxes = s.set(func(cell int) bool { return c.From.Tiles[cell].HasBox() })
		j.fromPlayer = s.set(func(cell int) bool { return c.From.Tiles[cell].HasPlayer() })
	}
	if c.Locked != nil {
		j.locked = s.set(func(cell int) bool { return c.Locked[cell] })
	}
	j.stand = s.player.And(j.locked)
	if j.stand.Empty() {
		j.stand = s.floor.Without(j.locked)
	}
	bits := make([]int, len(s.board.Tiles))
	j.worth = make([]float64, len(s.cells))
	var ofFloor []float64
	for bit, cell := range s.cells {
		bits[cell] = bit
		if c.Worth != nil && s.floor.Has(bit) {
			j.worth[bit] = float64(c.Worth[cell])
			ofFloor = append(ofFloor, j.worth[bit])
		}
	}
	for _, cell := range s.cells {
		j.images = append(j.images, bits[c.Symmetry.Cell(s.board, cell)])
	}
	slices.Sort(ofFloor)
	for _, x := range ofFloor[max(0, len(ofFloor)-s.goals.Count()):] {
		j.mostWorth += x
	}
	return j
}

// assess fills in a start's depth and shortfall, and returns where its player may stand.
func (j *judge[W]) assess(start *Start) (area bitboard.Set[W]) {
	i := start.position
	p := &j.positions[i]
	placed := p.boxes.Shared(&j.goals)
	loose := j.goals.Count() - placed
	start.Depth = int(p.turns)
	if start.Depth > j.exact {
		start.Depth = max(j.exact, loose)
	}
	start.Exact = start.Depth == int(p.turns)

	start.Violations = max(0, placed-j.OnGoals) + p.boxes.Differences(&j.boxes, &j.locked)
	area = p.area.And(j.stand)
	if area.Empty() || loose == 0 {
		start.Violations++
		area = p.area
	}
	if j.From.Tiles != nil {
		changes := p.boxes.Differences(&j.fromBoxes, &j.same)
		if area.Shared(&j.fromPlayer) > 0 {
			area = j.fromPlayer
		} else {
			changes += 1 + j.fromPlayer.And(j.same).Without(p.boxes).Count()
		}
		start.Violations += max(0, changes-j.changesLeft)
	}

	if j.Pushes > 0 {
		start.Shortfall += float64(max(0, j.Pushes-int(j.fewestPushes[i]))) / pushesPerTurn
	}
	if j.Moves > 0 {
		moves := min(int(j.fewestMoves[i]), j.Moves-1)
		if far := area.Without(j.reached[i]); !far.Empty() {
			moves = int(j.fewestMoves[i])
			area = far
		}
		start.Shortfall += float64(max(0, j.Moves-moves)) / movesPerTurn
	}
	start.LongEnough = start.Shortfall == 0
	start.Shortfall += float64(max(0, j.Depth-start.Depth)) + turnsPerViolation*float64(start.Violations)
	return area
}

// addBoxes adds to a score what some boxes are worth.
func (j *judge[W]) addBoxes(score float64, boxes *bitboard.Set[W]) float64 {
	for box := range boxes.All() {
		score += j.worth[box]
		if !boxes.Has(j.images[box]) {
			score -= j.AsymmetryCost
		}
	}
	return score
}

// logChance is that of the player's starting somewhere in an area.
func (j *judge[W]) logChance(area bitboard.Set[W]) float64 {
	chance := 1e-9
	for bit := range area.All() {
		chance += j.PlayerChances[j.cells[bit]]
	}
	return math.Log(min(1, chance))
}
