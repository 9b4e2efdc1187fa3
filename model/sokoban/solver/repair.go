package solver

import (
	"cmp"
	"context"
	"slices"

	"unmask/model/sokoban"
)

// RepairOptions steers Repair. Its slices are indexed by cell and may be nil.
type RepairOptions struct {
	// Budget's Nodes and Memory bound each search, and its Time the whole repair.
	Budget Budget
	// Certainty is how sure the model was of each cell. The least sure wall that
	// works is removed; among equals, the first in reading order.
	Certainty []float32
	// Locked walls are never removed.
	Locked []bool
	// Quick stops at the first wall that works. The choice is the same, but Fixing holds only it.
	Quick bool
}

// Repaired is what Repair found.
type Repaired struct {
	Before Result // for the board as it was given
	// Fixing lists, in reading order, the walls whose removal alone makes the board solvable.
	Fixing []int
	// Removed is the chosen wall, or the chosen pair if no single wall works.
	// It is empty if the board needed no repair or none was found.
	Removed []int
	Board   sokoban.Board // without the removed walls
	Result  Result        // for Board
	// Undecided reports that the budget cut a search short, so a fix may have been missed.
	Undecided bool
}

// Repair solves a board and, if it is unsolvable, looks for one interior wall,
// or failing that two, to turn into floor. Walls on the border, and those that
// keep the player from the space around the level, are not interior.
func Repair(ctx context.Context, b sokoban.Board, opt RepairOptions) Repaired {
	lim := newLimits(ctx, opt.Budget)
	before := solve(b, lim, aim{})
	r := Repaired{Before: before, Board: b, Result: before, Undecided: before.Status == Unknown}
	if before.Status != Unsolvable {
		return r
	}
	inside, outside := b.Inside(), b.Outside()
	walls := b.Cells(func(cell int) bool {
		locked := cell < len(opt.Locked) && opt.Locked[cell]
		return b.Tiles[cell] == sokoban.Wall && !locked && !b.OnBorder(cell) && !b.Touches(cell, outside)
	})
	slices.SortStableFunc(walls, func(p, q int) int { return cmp.Compare(opt.certainty(p), opt.certainty(q)) })
	for _, wall := range walls {
		if b.Touches(wall, inside) && r.try(b, lim, wall) {
			r.Fixing = append(r.Fixing, wall)
			if opt.Quick {
				break
			}
		}
	}
	slices.Sort(r.Fixing)
	if len(r.Fixing) > 0 {
		return r
	}
	pairs := r.pairsOf(walls, b, lim)
	slices.SortFunc(pairs, func(p, q [2]int) int {
		return cmp.Or(cmp.Compare(opt.certainty(p[:]...), opt.certainty(q[:]...)), p[0]-q[0], p[1]-q[1])
	})
	for _, pair := range pairs {
		if r.try(b, lim, pair[:]...) {
			break
		}
	}
	return r
}

func (opt RepairOptions) certainty(cells ...int) (sum float32) {
	for _, cell := range cells {
		if cell < len(opt.Certainty) {
			sum += opt.Certainty[cell]
		}
	}
	return sum
}

// try reports whether removing some walls works, and records the first removal that does.
func (r *Repaired) try(b sokoban.Board, lim limits, walls ...int) bool {
	if lim.over() {
		r.Undecided = true
		return false
	}
	b = b.With(sokoban.Floor, walls...)
	result := solve(b, lim, aim{})
	r.Undecided = r.Undecided || result.Status == Unknown
	if result.Status == Solved && r.Removed == nil {
		r.Removed = slices.Clone(walls)
		r.Board = b
		r.Result = result
	}
	return result.Status == Solved
}

// pairsOf lists the pairs of walls that could matter: one touches the player's
// area, and the other touches that area as the first one's removal widens it.
func (r *Repaired) pairsOf(walls []int, b sokoban.Board, lim limits) (pairs [][2]int) {
	const mostPairs = 1 << 20 // on a very large board
	inside := b.Inside()
	for _, first := range walls {
		if !b.Touches(first, inside) {
			continue
		}
		if lim.over() || len(pairs) > mostPairs {
			r.Undecided = true
			break
		}
		wider := b.With(sokoban.Floor, first).Inside()
		for _, second := range walls {
			if b.Touches(second, wider) && (second > first || !b.Touches(second, inside)) {
				pairs = append(pairs, [2]int{min(first, second), max(first, second)})
			}
		}
	}
	return pairs
}
