package fess

import (
	"math"
	"slices"
)

// entry is a turn that waits to be tried in a position.
type entry struct {
	rank   uint64 // its weight, then whether it is advised, then the score of the position after it
	parent int32
	turn        // with none, the entry stands for all turns that are not queued yet
	safe   bool // no deadlock rule applies after it
}

func rank(weight int, advised bool, score int) uint64 {
	r := uint64(weight)<<41 + uint64(int64(score)+1<<39)
	if !advised {
		r += 1 << 40
	}
	return r
}

func (e *entry) weight() int { return int(e.rank >> 41) }

// class is a cell of the feature space: the positions that agree in the main features.
type class struct {
	mainFeatures
	heap    []entry
	reached bitboard // by the player, in any of its positions

	betters int // the classes that dominate it
	visits  int
	due     int
}

// frontier holds the turns still to try, by class.
type frontier struct {
	classes []*class
	size    int
	now     int
}

func (f *frontier) classOf(key mainFeatures, r *room) int32 {
	if id := slices.IndexFunc(f.classes, func(c *class) bool { return c.mainFeatures == key }); id >= 0 {
		return int32(id)
	}
	c := &class{mainFeatures: key, reached: r.board(), due: f.now}
	for _, other := range f.classes {
		if other.dominates(key) {
			c.betters++
		} else if key.dominates(other.mainFeatures) {
			other.betters++
		}
	}
	f.classes = append(f.classes, c)
	return int32(len(f.classes) - 1)
}

// due returns the class to serve next, or nil. Every class comes round, so that no kind of progress
// can starve another, but it waits longer the more classes dominate it and the more it has had.
func (f *frontier) due() (next *class) {
	for _, c := range f.classes {
		if len(c.heap) > 0 && (next == nil || c.due <= next.due) {
			next = c
		}
	}
	if next != nil {
		f.now = max(f.now, next.due)
		next.visits++
		next.due = f.now + (1+next.betters)*int(4*math.Sqrt(float64(next.visits)))
	}
	return next
}

func (f *frontier) add(c *class, e entry) {
	f.size++
	c.heap = append(c.heap, e)
	i := len(c.heap) - 1
	for ; i > 0 && c.heap[(i-1)/2].rank >= e.rank; i = (i - 1) / 2 {
		c.heap[i] = c.heap[(i-1)/2]
	}
	c.heap[i] = e
}

func (f *frontier) take(c *class) entry {
	f.size--
	top, last := c.heap[0], c.heap[len(c.heap)-1]
	heap := c.heap[:len(c.heap)-1]
	i := 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].rank < heap[child].rank {
			child++
		}
		if heap[child].rank >= last.rank {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	c.heap[i] = last
	c.heap = heap
	return top
}
