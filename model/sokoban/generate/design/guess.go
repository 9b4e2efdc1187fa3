package design

import (
	"cmp"
	"math"
	"math/rand/v2"

	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
)

// depthFor is the depth at which designed levels with so many boxes usually have a difficulty. Ratings scatter by about 5 around that.
func depthFor(difficulty float64, boxes int) float64 {
	return math.Exp((difficulty + 18 - 2.5*float64(boxes)) / 27.5)
}

// fewBoxesBelow is the difficulty up to which levels have one box or two.
const fewBoxesBelow = 28

// tryBudget ends a climb that is stuck, since another is likely to do better. A small room has less to try.
const tryBudget, cellBudget = 600, 6

// guess fills in a request so that its level is likely to have a difficulty, with no more than a depth. Chance chooses
// among the sizes and numbers of boxes that suit. It reports whether they fall well short of the depth that is needed, or exceed it.
func guess(r request.Request, difficulty float64, deepest int, random *rand.Rand) (_ request.Request, unsuited bool) {
	sized := r.Width != 0 || r.Height != 0
	if r.Boxes == 0 {
		r.Boxes = boxesFor(difficulty, random)
		if sized {
			r.Boxes = max(1, min(r.Boxes, (r.Width-2)*(r.Height-2)/6))
		}
		if r.Symmetry == style.QuarterTurn && r.Boxes > 1 { // its goals come in fours, with perhaps one in the middle
			r.Boxes = min(max(r.Boxes, 4), 5)
		}
	}
	if !sized {
		side := min(10, max(7, r.Boxes+4))
		r.Width = side - 1 + random.IntN(4)
		r.Height = side - 1 + random.IntN(2)
	}
	r.Budget = cmp.Or(r.Budget, min(tryBudget, cellBudget*(r.Width-2)*(r.Height-2)))
	// Rounding by chance reaches the difficulties between two depths.
	needed := int(depthFor(difficulty, r.Boxes) + random.Float64())
	depth := max(r.Boxes, min(needed, deepest, DepthAt(r.Width, r.Height, r.Boxes, 1).Min))
	r.Depth = request.Depth{Min: depth, Max: depth + depth/12}
	if r.Boxes == 1 { // its depth is always 1, and the length of its way makes it hard
		r.MinPushes = max(r.MinPushes, min(int(difficulty), r.Width+r.Height-9))
		return r, difficulty > 20
	}
	return r, needed < depth || needed > depth+depth/5
}

// boxesFor leaves the boxes something to do but go straight home, at a depth that the search reaches quickly.
func boxesFor(difficulty float64, random *rand.Rand) int {
	for _, band := range []struct {
		below       float64
		least, most int
	}{{9, 1, 1}, {fewBoxesBelow, 2, 2}, {36, 2, 3}, {46, 3, 4}, {58, 3, 5}, {72, 4, 6}, {82, 5, 6}} {
		if difficulty < band.below {
			return band.least + random.IntN(band.most-band.least+1)
		}
	}
	return 6
}
