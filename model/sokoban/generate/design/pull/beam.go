package pull

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// Scores are in the units of Criteria.Worth.
const (
	width       = 32 // positions in the beam
	siblings    = 3  // the most of them that come from one position
	stopsPerBox = 4  // that are scored in full
	turnsPerBox = 5

	lockWorth     = 12
	asymmetryCost = 0.7 // of a box without its mirror image
	opennessWorth = 3.0 // for each box still to pull, were the whole room shut off
	clumpCost     = 0.8 // of two boxes side by side
	parkingWorth  = 3.0
	waitWorth     = 0.1
)

// Criteria describe a good start.
type Criteria struct {
	// Worth is that of a box on each cell.
	Worth []float64
	// OnGoals is the most boxes that may start on goals.
	OnGoals int
	// Locked, if set, marks the cells that have to start as they are on the room's board.
	Locked []bool
	// Symmetry is a symmetry of the room that the boxes had better share.
	Symmetry sokoban.Symmetry
}

// position is reached from the solved one by turns of pulls.
type position struct {
	boxes, area set
	worth       float64 // of the boxes' cells
	score       float64
	before      *position
	box, stop   int // the turn from there: a cell, and an index into what explore gives
}

type beam struct {
	*Room
	Criteria
	rand                *rand.Rand
	locked, lockedBoxes set
	seen                map[[2]set]bool
}

// Start returns the best level that the beam finds in the room, and a solution, which is empty if it finds none.
// The player stands where the first push is made, unless it is locked.
func (r *Room) Start(ctx context.Context, want Criteria, rng *rand.Rand) (level sokoban.Board, solution string) {
	b := newBeam(r, want, rng)
	boxes := r.goals.Count()
	layer := b.solved()
	var best *position
	for turn := 1; turn <= turnsPerBox*boxes && len(layer) > 0 && ctx.Err() == nil; turn++ {
		layer = b.next(layer, max(0, boxes-turn))
		i := slices.IndexFunc(layer, b.allows)
		if i >= 0 && (best == nil || turn <= boxes || layer[i].score > best.score) {
			best = layer[i]
		}
	}
	if best == nil {
		return level, ""
	}
	return b.spell(best)
}

func newBeam(r *Room, want Criteria, rng *rand.Rand) *beam {
	b := &beam{Room: r, Criteria: want, rand: rng, seen: map[[2]set]bool{}, lockedBoxes: r.where(sokoban.Tile.HasBox)}
	b.Worth = slices.Clone(want.Worth)
	for cell, locked := range want.Locked {
		if locked {
			b.locked.Flip(cell)
			b.Worth[cell] = -lockWorth
		}
	}
	for box := range b.lockedBoxes.All() {
		b.Worth[box] = lockWorth
	}
	return b
}

// solved has a position for each area that the player could end in.
func (b *beam) solved() (layer []*position) {
	for _, area := range b.board.Groups(func(cell int) bool { return b.floor.Has(cell) && !b.goals.Has(cell) }) {
		layer = append(layer, &position{boxes: b.goals, area: bitboard.Of[words](area...)})
	}
	return layer
}

func (b *beam) allows(p *position) bool {
	player := b.board.Player()
	keepsLocks := p.boxes.And(b.locked) == b.lockedBoxes && (player < 0 || p.area.Has(player))
	return keepsLocks && p.boxes != b.goals && p.boxes.Shared(&b.goals) <= b.OnGoals
}

// next is the best new positions one turn on, the best first.
func (b *beam) next(layer []*position, toPull int) (next []*position) {
	byScore := func(p, q *position) int { return cmp.Compare(q.score, p.score) }
	for _, p := range layer {
		var children []*position
		for box := range p.boxes.All() {
			children = append(children, b.turns(p, box)...)
		}
		for _, child := range children {
			child.score = b.score(child, toPull)
		}
		slices.SortStableFunc(children, byScore)
		for _, child := range children[:min(siblings, len(children))] {
			b.seen[[2]set{child.boxes, child.area}] = true
			next = append(next, child)
		}
	}
	slices.SortStableFunc(next, byScore)
	return next[:min(width, len(next))]
}

func (b *beam) stopsOf(p *position, box int) []stop {
	return b.explore(p.boxes.Without(bitboard.Of[words](box)), stop{cell: box, area: p.area})
}

// turns draws a few new positions that one box can be pulled to, the likelier the more that its cell is worth.
func (b *beam) turns(p *position, box int) (children []*position) {
	stops := b.stopsOf(p, box)
	keys := make([]float64, len(stops))
	order := make([]int, 0, len(stops))
	for i := 1; i < len(stops); i++ {
		keys[i] = b.Worth[stops[i].cell] - math.Log(b.rand.ExpFloat64()) // Gumbel noise
		order = append(order, i)
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(keys[j], keys[i]) })
	for _, i := range order[:min(stopsPerBox, len(order))] {
		to := stops[i].cell
		child := position{boxes: p.boxes, area: stops[i].area, worth: p.worth + b.Worth[to] - b.Worth[box], before: p, box: box, stop: i}
		child.boxes.Flip(box)
		child.boxes.Flip(to)
		if !b.seen[[2]set{child.boxes, child.area}] {
			children = append(children, &child)
		}
	}
	return children
}

// score wants the room kept open while there are boxes to pull off their goals, and then tangled.
func (b *beam) score(p *position, toPull int) float64 {
	out := p.boxes.Without(b.goals)
	pairs := out.Shift(1).And(out).Count() + out.Shift(b.board.Width).And(out).Count()
	score := p.worth - clumpCost*float64(pairs)
	if toPull > 0 {
		open := b.liveAmong(b.floor.Without(out)).And(p.area).And(b.live).Without(b.goals).Count()
		return score + opennessWorth*float64(toPull*open)/float64(b.live.Count())
	}
	for box := range out.All() {
		if !p.boxes.Has(b.Symmetry.Cell(b.board, box)) {
			score -= asymmetryCost
		}
	}
	parkings, waits := b.playRelaxed(out, p.area)
	return score + parkingWorth*float64(parkings) + waitWorth*float64(waits)
}

// playRelaxed plays an easier game, in which a box vanishes once it has a clear way to a goal. Where none has,
// some box has to be parked, and all that can move vanish. waits counts the rounds that boxes stay.
func (b *beam) playRelaxed(boxes, area set) (parkings, waits int) {
	for !boxes.Empty() {
		free := b.floor.Without(boxes)
		b.walks.Flood(&area, &boxes)
		gone := b.pushable(&boxes, &area, &free, new(b.liveAmong(free)))
		if gone.Empty() {
			parkings++
			gone = b.pushable(&boxes, &area, &free, new(free.And(b.live)))
		}
		if gone.Empty() {
			break
		}
		boxes = boxes.Without(gone)
		waits += boxes.Count()
	}
	return parkings, waits
}

// spell sets a position up, and plays its pulls in reverse.
func (b *beam) spell(p *position) (level sokoban.Board, solution string) {
	level = b.board.Clone()
	level.Put(sokoban.Box, slices.Collect(p.boxes.All())...)
	var pushes []sokoban.Push
	for ; p.before != nil; p = p.before {
		stops := b.stopsOf(p.before, p.box)
		for i := p.stop; i > 0; i = stops[i].before {
			pushes = append(pushes, sokoban.Push{From: stops[i].cell, To: stops[stops[i].before].cell})
		}
	}
	if level.Player() < 0 {
		level.Put(sokoban.Player, 2*pushes[0].From-pushes[0].To)
	}
	return level, level.Spell(pushes)
}
