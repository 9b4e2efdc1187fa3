package tidy

import (
	"context"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// fill turns what is needless into wall. Each change can lay bare another.
func fill(ctx context.Context, b sokoban.Board) (filled sokoban.Board, spared string) {
	b = b.Clone()
	best := solver.Solve(ctx, b, budget)
	switch {
	case best.Status == solver.Unsolvable:
		return b, "it has no solution, so only its outer walls are trimmed"
	case b.Solved():
		return b, "it starts solved, so only its outer walls are trimmed"
	}
	for {
		before := b.Clone()
		for wallUp(b, b.Inside()) || fillDead(ctx, b) {
		}
		if !b.Equal(before) {
			best = solver.Solve(ctx, b, budget)
		}
		if best.Status != solver.Solved {
			if slices.Contains(b.Tiles, sokoban.BoxOnGoal) {
				spared = "it is too large to search, so boxes that could move are kept"
			}
			return b, spared
		}
		if !fillIdleBoxes(ctx, b, best.Pushes) {
			return b, ""
		}
	}
}

// wallUp turns floor, and boxes with their goals, into wall unless they are to be kept. It reports whether any were.
func wallUp(b sokoban.Board, keep []bool) (changed bool) {
	for cell, t := range b.Tiles {
		if !keep[cell] && (t == sokoban.Floor || t == sokoban.BoxOnGoal) {
			b.Tiles[cell] = sokoban.Wall
			changed = true
		}
	}
	return changed
}

// fillDead fills frozen boxes, or else the floor that is in no push and on no shortest way between two.
//
//	#######
//	#@$ .a#    No push from a could bring the box nearer to a goal, and b leads nowhere.
//	###b###
//	  ###
func fillDead(ctx context.Context, b sokoban.Board) bool {
	live := solver.LivePushes(ctx, b)
	if live == nil {
		return false
	}
	placed := b.Where(func(t sokoban.Tile) bool { return t == sokoban.BoxOnGoal })
	if frozen := b.Frozen(placed, func(box int, d sokoban.Direction) bool { return live[box][d] }); len(frozen) > 0 {
		for _, box := range frozen {
			b.Tiles[box] = sokoban.Wall
		}
		return true
	}
	busy := b.Mark(b.Where(func(t sokoban.Tile) bool { return t != sokoban.Wall && t != sokoban.Floor }))
	for cell := range b.Tiles {
		for d := range sokoban.Direction(4) {
			if live[cell][d] {
				busy[b.Neighbour(cell, d)] = true
				busy[cell] = true
				busy[b.Neighbour(cell, d.Opposite())] = true
			}
		}
	}
	keep := passages(ctx, b, busy)
	return keep != nil && wallUp(b, keep)
}

// mostSteps bounds the work of passages, which on a huge board can grow as the square of its floor.
const mostSteps = 20_000_000

// passages marks the busy cells, and the others that lie on a shortest way from one
// to another with no busy cell between. It returns nil if it gave up.
func passages(ctx context.Context, b sokoban.Board, busy []bool) []bool {
	keep, onWay := make([]bool, len(busy)), make([]bool, len(busy))
	steps := make([]int, len(busy)) // 1 + the walk from the cell at hand
	work := 0
	for from := range busy {
		if !busy[from] {
			continue
		}
		queue := []int{from}
		steps[from] = 1
		for i := 0; i < len(queue); i++ {
			if i > 0 && busy[queue[i]] {
				continue
			}
			for d := range sokoban.Direction(4) {
				if next := b.Neighbour(queue[i], d); b.Open(next) && steps[next] == 0 {
					steps[next] = steps[queue[i]] + 1
					queue = append(queue, next)
				}
			}
		}
		for i := len(queue) - 1; i >= 0; i-- {
			cell := queue[i]
			onWay[cell] = busy[cell]
			for d := range sokoban.Direction(4) {
				next := b.Neighbour(cell, d)
				onWay[cell] = onWay[cell] || next >= 0 && steps[next] == steps[cell]+1 && onWay[next]
			}
			keep[cell] = keep[cell] || onWay[cell]
		}
		for _, cell := range queue {
			steps[cell] = 0
		}
		work += len(queue)
		if work > mostSteps || ctx.Err() != nil {
			return nil
		}
	}
	return keep
}

// fillIdleBoxes fills each box on a goal without which the level takes no more pushes.
func fillIdleBoxes(ctx context.Context, b sokoban.Board, pushes int) (changed bool) {
	for cell, t := range b.Tiles {
		if t != sokoban.BoxOnGoal {
			continue
		}
		b.Tiles[cell] = sokoban.Wall
		if r := solver.Solve(ctx, b, budget); r.Status == solver.Solved && r.Pushes == pushes {
			changed = true
		} else {
			b.Tiles[cell] = t
		}
	}
	return changed
}
