package solver

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"unmask/model/sokoban"
)

// DefaultMemory is the limit of a Budget that names none.
const DefaultMemory = 1 << 30

// Budget bounds a search. With Nodes and no Time, the result is the same on every machine.
type Budget struct {
	Nodes  int           // positions to expand in each of its searches; 0 is no limit
	Time   time.Duration // 0 is no limit
	Memory int64         // bytes; 0 is DefaultMemory
	// Threads is how many FESS may use; 0 is all cores. With Nodes it uses one, so as to be repeatable.
	Threads int
	// Progress, if not nil, is told often, and by every thread, how many more positions have been expanded.
	Progress func(positions int)
}

// BudgetFor allows a small board so many nodes, and a large one as many as take the same time.
func BudgetFor(b sokoban.Board, nodes int) Budget {
	const smallCost = 400
	return Budget{Nodes: max(1, min(nodes, smallCost*nodes/nodeCost(b)))}
}

// nodeCost is about what a position costs A*: the board's cells, and its pairs of boxes.
func nodeCost(b sokoban.Board) int {
	boxes := b.Count().Boxes
	return len(b.Tiles) + 4*boxes*boxes
}

// now is the clock. The benchmark has it count CPU time.
var now = time.Now

// limits is a Budget whose clock has started, and whose defaults are filled in.
type limits struct {
	Budget
	ctx      context.Context
	deadline time.Time // if there is a Time
}

func newLimits(ctx context.Context, b Budget) limits {
	b.Memory = cmp.Or(b.Memory, DefaultMemory)
	if b.Progress == nil {
		b.Progress = func(int) {}
	}
	if b.Nodes > 0 {
		b.Threads = 1
	} else if b.Threads <= 0 {
		b.Threads = runtime.GOMAXPROCS(0)
	}
	return limits{b, ctx, now().Add(b.Time)}
}

// part is the limits with a fraction of the time that is left.
func (l limits) part(n, of time.Duration) limits {
	l.deadline = now().Add(l.deadline.Sub(now()) / of * n)
	return l
}

// upTo is the limits with no more than so many positions.
func (l limits) upTo(nodes int) limits {
	l.Nodes = min(cmp.Or(l.Nodes, nodes), nodes)
	return l
}

// over reports whether it is time to stop.
func (l limits) over() bool { return l.ctx.Err() != nil || l.Time > 0 && now().After(l.deadline) }

// tableBytes is the most that a search's tables may hold. They grow by copying,
// and the collector lets garbage reach the size of the live heap.
func (l limits) tableBytes() int64 { return l.Memory / 4 }
