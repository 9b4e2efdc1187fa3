// Package fess solves large Sokoban levels by feature space search (Shoham and Schaeffer, 2020).
//
// A move is a whole turn: one box pushed to any cell. Positions fall into classes by a few
// features, such as how far they are through a plan for packing the goals, and the search
// serves the classes in turn. In each it tries the turn of least weight. A turn that an advisor
// names adds nothing to the weight. Only deadlocks are pruned, so a search that runs out of turns is a proof.
package fess

import (
	"sync"

	"unmask/model/sokoban"
)

// Limits bound a search. On one thread, and unless it is stopped, it is the same on every machine.
type Limits struct {
	Positions int   // to expand; 0 is no limit
	Bytes     int64 // that the tables may hold
	Threads   int
	// All threads call these for each position. Once Stop has returned true, it has to go on doing so.
	Stop     func() bool
	Progress func(positions int)
}

// Result is what a search found. It is neither solved nor unsolvable if a limit ended it.
type Result struct {
	Solved, Unsolvable bool
	Solution           string // in LURD notation
	Positions          int
}

// Suits reports whether a well-formed board is small enough to search.
func Suits(b sokoban.Board) bool { return newRoom(b) != nil }

// Solve searches a board that Suits, and whose boxes and goals are all where the player could walk.
func Solve(b sokoban.Board, limits Limits) Result {
	t := team{Limits: limits}
	var workers sync.WaitGroup
	for range limits.Threads {
		workers.Go(func() { t.newWorker(newRoom(b)).work() })
	}
	workers.Wait()
	result := Result{Positions: int(t.positions.Load())}
	if found := t.found.Load(); found != nil && found.solved {
		replayer := newReplayer(newGame(newRoom(b), push))
		result.Solved = true
		result.Solution = replayer.spell(b, replayer.merge(found.turns, limits.Stop))
	} else {
		result.Unsolvable = found != nil
	}
	return result
}
