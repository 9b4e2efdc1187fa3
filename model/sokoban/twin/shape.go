package twin

import (
	"math"
	"slices"

	"unmask/model/sokoban"
)

// measures describe a level's shape. None changes when the level is turned or mirrored, and
// they are shares and means, so that they suit any size. Floor is every cell that is not wall.
var measures = []struct {
	name string
	of   func(room) float64
}{
	{"share of the rectangle that is floor", func(r room) float64 { return ratio(len(r.floor), (r.Width-2)*(r.Height-2)) }},
	{"floor cells for each box", func(r room) float64 { return ratio(len(r.floor), len(r.boxes)) }},
	{"walls beside a floor cell", func(r room) float64 { return mean(r.floor, r.wallsBeside) }},
	{"floor in dead ends", func(r room) float64 { return share(r.floor, r.deadEnd) }},
	{"floor in corners", func(r room) float64 { return share(r.floor, r.corner) }},
	{"floor in corridors", func(r room) float64 { return share(r.floor, r.corridor) }},
	{"floor that touches no wall", func(r room) float64 { return share(r.floor, r.open) }},
	{"open 2×2 squares for each floor cell", func(r room) float64 { return r.squares(0b0000) }},
	{"wall corners for each floor cell", func(r room) float64 { return r.squares(0b0001, 0b0010, 0b0100, 0b1000) }},
	{"straight wall for each floor cell", func(r room) float64 { return r.squares(0b0011, 0b1100, 0b0101, 0b1010) }},
	{"walls that meet only at a corner", func(r room) float64 { return r.squares(0b0110, 0b1001) }},
	{"floor in stairs", func(r room) float64 { return share(r.floor, r.stair) }},
	{"free-standing walls for each floor cell", func(r room) float64 { return ratio(r.islands, len(r.floor)) }},
	{"has a free-standing wall", func(r room) float64 { return min(1, float64(r.islands)) }},
	{"length of a straight run of floor", room.runLength},

	{"mirror symmetry of the walls", func(r room) float64 { return r.symmetry(r.floor, mirrors) }},
	{"turning symmetry of the walls", func(r room) float64 { return r.symmetry(r.floor, turns) }},
	{"has symmetric walls", func(r room) float64 { return math.Floor(r.symmetry(r.floor, slices.Concat(mirrors, turns))) }},
	{"mirror symmetry of the goals", func(r room) float64 { return r.symmetry(r.goals, mirrors) }},
	{"turning symmetry of the goals", func(r room) float64 { return r.symmetry(r.goals, turns) }},
	{"symmetry of the boxes", func(r room) float64 { return r.symmetry(r.boxes, slices.Concat(mirrors, turns)) }},

	{"groups of goals for each goal", func(r room) float64 { return ratio(r.groups(r.goals), len(r.goals)) }},
	{"has all goals in one group", func(r room) float64 { return math.Floor(ratio(1, r.groups(r.goals))) }},
	{"spread of the goals", func(r room) float64 { return r.spread(r.goals) }},
	{"goals in line with one another", func(r room) float64 { return r.inLine(r.goals) }},
	{"share of their rectangle that goals fill", func(r room) float64 { return r.fill(r.goals) }},
	{"goals in dead ends", func(r room) float64 { return share(r.goals, r.deadEnd) }},
	{"goals in corners", func(r room) float64 { return share(r.goals, r.corner) }},
	{"walls beside a goal", func(r room) float64 { return mean(r.goals, r.wallsBeside) }},
	{"walls around a goal", func(r room) float64 { return mean(r.goals, r.wallsAround) }},

	{"groups of boxes for each box", func(r room) float64 { return ratio(r.groups(r.boxes), len(r.boxes)) }},
	{"spread of the boxes", func(r room) float64 { return r.spread(r.boxes) }},
	{"boxes in line with one another", func(r room) float64 { return r.inLine(r.boxes) }},
	{"share of their rectangle that boxes fill", func(r room) float64 { return r.fill(r.boxes) }},
	{"boxes on goals", func(r room) float64 { return share(r.boxes, r.isGoal) }},
	{"walls beside a box", func(r room) float64 { return mean(r.boxes, r.wallsBeside) }},
	{"walls around a box", func(r room) float64 { return mean(r.boxes, r.wallsAround) }},
	{"distance from a box to the nearest goal", func(r room) float64 { return r.nearest(r.boxes, r.goals) }},

	{"player starts on a goal", func(r room) float64 { return share(r.player, r.isGoal) }},
	{"walls beside the player", func(r room) float64 { return mean(r.player, r.wallsBeside) }},
	{"distance from the player to the nearest box", func(r room) float64 { return r.nearest(r.player, r.boxes) }},
	{"floor that the player can walk to at first", func(r room) float64 { return ratio(len(r.reach), len(r.floor)) }},
}

// describe takes every measure of a well-formed, compact board.
func describe(b sokoban.Board) []float64 {
	r := newRoom(b)
	values := make([]float64, len(measures))
	for i, m := range measures {
		values[i] = m.of(r)
	}
	return values
}

func ratio(count, of int) float64 { return float64(count) / float64(of) }

func mean(cells []int, of func(cell int) int) float64 {
	sum := 0
	for _, cell := range cells {
		sum += of(cell)
	}
	return ratio(sum, len(cells))
}

func share(cells []int, test func(cell int) bool) float64 {
	count := 0
	for _, cell := range cells {
		if test(cell) {
			count++
		}
	}
	return ratio(count, len(cells))
}
