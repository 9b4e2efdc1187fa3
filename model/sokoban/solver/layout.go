package solver

import (
	"slices"

	"unmask/model/sokoban"
)

// layout is what the solver knows of a board before any box moves.
//
// The squares of the player's area are numbered from 1, and square 0 stands for
// every wall. A spot is a square for a box together with the side of it that the
// player is on, where sides that connect around the box count as one:
//
//	#######
//	# $   #    two spots: from the left the box can only go right,
//	#######    and from the right only left
type layout struct {
	squares []square
	number  []int32 // by cell: its square
	spots   []int32 // by spot: its square
	goals   []int32
	// pushes[spot*len(goals)+g] is how many pushes take a lone box to goal g, or never.
	pushes []int32

	low, parent, queue []int32 // scratch
}

type square struct {
	next  [4]int32 // neighbouring squares
	spot  [4]int32 // of a box here, with the player on that neighbour
	after [4]int32 // of a box here after that push; -1 if it could then reach no goal
	cell  int32
	block int32 // the biconnected block of the edge to the square's parent
	goal  bool
}

const never = 1 << 29

// survey numbers the player's area, from the player, and its spots. It reports
// false if a box or a goal that needs attention lies outside the area.
func (l *layout) survey(b sokoban.Board) bool {
	l.number = zeroed(l.number, len(b.Tiles))
	l.squares = append(l.squares[:0], square{})
	l.low = append(l.low[:0], 0)
	l.parent = append(l.parent[:0], 0)
	l.spots, l.goals, l.pushes = l.spots[:0], l.goals[:0], l.pushes[:0]
	l.visit(b, b.Player(), 0)
	for cell, t := range b.Tiles {
		if (t == sokoban.Box || t == sokoban.Goal) && l.number[cell] == 0 {
			return false
		}
	}

	// Two neighbours of a square connect around it exactly when their edges are in one block.
	for q := int32(2); int(q) < len(l.squares); q++ {
		l.squares[q].block = q
		if p := l.parent[q]; l.low[q] < p {
			l.squares[q].block = l.squares[p].block
		}
	}
	for q := int32(1); int(q) < len(l.squares); q++ {
		sq := &l.squares[q]
		var blocks [4]int32
		for d, next := range sq.next {
			sq.spot[d] = -1
			if next == 0 {
				continue
			}
			blocks[d] = l.squares[max(q, next)].block
			if first := slices.Index(blocks[:], blocks[d]); first < d {
				sq.spot[d] = sq.spot[first]
			} else {
				sq.spot[d] = int32(len(l.spots))
				l.spots = append(l.spots, q)
			}
		}
	}
	return true
}

// visit numbers squares depth first, noting for each the lowest number next to its subtree.
func (l *layout) visit(b sokoban.Board, cell int, parent int32) {
	q := int32(len(l.squares))
	l.number[cell] = q
	l.squares = append(l.squares, square{cell: int32(cell), goal: b.Tiles[cell].HasGoal()})
	l.low = append(l.low, q)
	l.parent = append(l.parent, parent)
	if l.squares[q].goal {
		l.goals = append(l.goals, q)
	}
	for d := range sokoban.Direction(4) {
		next := b.Neighbour(cell, d)
		if !b.Open(next) {
			continue
		}
		if l.number[next] == 0 {
			l.visit(b, next, q)
			l.low[q] = min(l.low[q], l.low[l.number[next]])
		}
		l.low[q] = min(l.low[q], l.number[next])
		l.squares[q].next[d] = l.number[next]
	}
}

// measure fills in pushes and after by pulling a lone box away from each goal.
// It reports false if the limits stopped it.
func (l *layout) measure(lim limits) bool {
	n := len(l.goals)
	size := len(l.spots) * n
	large := size > 1<<16
	if large && 4*int64(size) > lim.tableBytes() {
		return false
	}
	l.pushes = zeroed(l.pushes, size)
	for i := range l.pushes {
		l.pushes[i] = never
	}
	for q := range l.squares {
		l.squares[q].after = [4]int32{-1, -1, -1, -1}
	}
	for g, goal := range l.goals {
		if large && lim.over() {
			return false
		}
		queue := l.queue[:0]
		for _, spot := range l.squares[goal].spot {
			if spot >= 0 && l.pushes[int(spot)*n+g] == never {
				l.pushes[int(spot)*n+g] = 0
				queue = append(queue, spot)
			}
		}
		for i := 0; i < len(queue); i++ {
			spot := queue[i]
			sq := &l.squares[l.spots[spot]]
			for d, side := range sq.spot {
				if side != spot {
					continue
				}
				from := &l.squares[sq.next[d]]
				if before := from.spot[d]; before >= 0 {
					from.after[d^2] = spot
					if at := int(before)*n + g; l.pushes[at] == never {
						l.pushes[at] = l.pushes[int(spot)*n+g] + 1
						queue = append(queue, before)
					}
				}
			}
		}
		l.queue = queue
	}
	return true
}

// toGoals returns the pushes from a spot to each goal.
func (l *layout) toGoals(spot int32) []int32 {
	n := len(l.goals)
	return l.pushes[int(spot)*n:][:n]
}
