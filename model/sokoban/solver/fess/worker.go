package fess

import (
	"sync/atomic"

	"gonum.org/v1/gonum/stat/combin"
)

// team is what the workers on a level share.
type team struct {
	Limits
	attempts, positions, bytes atomic.Int64
	found                      atomic.Pointer[outcome]
}

// over reports whether the work should end. Once it has, it always does.
func (t *team) over() bool {
	return t.found.Load() != nil || t.Stop() || t.Positions > 0 && t.positions.Load() >= int64(t.Positions)
}

// side is all that a worker knows of one way to play.
type side struct {
	*game
	deadlocks *deadlocks
	hotspots  *hotspots
	mover     *mover
	forcer    *forcer
	stop      func() bool
}

func (t *team) newSide(r *room, way int) *side {
	g := newGame(r, way)
	cache := int(min(4<<20, t.Bytes/int64(16*t.Threads)))
	return &side{g, newDeadlocks(g, cache), newHotspots(g, t.over), newMover(g), newForcer(g), t.over}
}

// worker makes one attempt after another, on one goroutine.
type worker struct {
	*team
	forward, backward *side
	long              *attempt // while it waits for its next turn
	held              int      // its part of the team's bytes
	done              bool
}

func (t *team) newWorker(r *room) *worker {
	return &worker{team: t, forward: t.newSide(r, push), backward: t.newSide(r, pull)}
}

// spend accounts for a position, and reports whether an attempt that holds so many bytes may go on.
// A worker that runs out of memory leaves its share to the others.
func (w *worker) spend(bytes int) bool {
	bytes += w.forward.deadlocks.bytes() + w.backward.deadlocks.bytes()
	if w.long != nil {
		bytes += w.long.bytes()
	}
	all := w.bytes.Add(int64(bytes - w.held))
	w.held = bytes
	w.done = w.done || all > w.Bytes || w.over()
	if !w.done {
		w.positions.Add(1)
		w.Progress(1)
	}
	return !w.done
}

// work takes the team's next attempt, until one settles the level or a limit is reached.
// After each round, attempts get twice as many positions.
func (w *worker) work() {
	const firstSize, mostDoublings = 2000, 18
	defer func() { w.bytes.Add(-int64(w.held)) }()
	round := len(strategies) * max(1, w.Threads/2)
	for !w.done {
		n := int(w.attempts.Add(1) - 1)
		size := firstSize << min(n/round, mostDoublings)
		w.fillSubsets(size)
		if o := w.try(strategies[n%len(strategies)], uint64(n), size); o != nil {
			w.found.CompareAndSwap(nil, o)
			return
		}
	}
}

func (w *worker) try(how strategy, seed uint64, size int) *outcome {
	const longShare = 3
	if !how.long {
		return w.run(w.begin(how, seed, size/2), size)
	}
	a := w.long
	w.long = nil
	if a == nil {
		a = w.begin(how, seed, size)
	}
	o := w.run(a, longShare*size)
	w.long = a
	return o
}

// fillSubsets gives both sides the largest tables that cost little beside an attempt of some size.
func (w *worker) fillSubsets(positions int) {
	const placingsPerPosition = 20
	const bytesPerPlacing = 16 // while a table is filled
	usable := usableCells(w.forward.game, w.backward.game)
	most := min(mostInSubset, usable.shared(w.forward.start), usable.shared(w.forward.goals))
	size := 1
	for size < most && combin.Binomial(usable.count(), size+1) <= positions*placingsPerPosition {
		size++
	}
	for _, s := range []*side{w.forward, w.backward} {
		d := s.deadlocks
		if size > 1 && (d.subsets == nil || d.subsets.size < size) && w.spend(bytesPerPlacing*combin.Binomial(usable.count(), size)) {
			d.subsets = newSubsets(s.game, usable, size, w.over)
		}
	}
}
