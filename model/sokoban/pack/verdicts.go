package pack

import (
	"context"
	"math"
	"slices"
	"time"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// Search is how hard Solve tries.
type Search int

// The searches.
const (
	Quick    Search = iota // enough for nearly any generated level
	Thorough               // up to ten seconds a level, on all cores
)

// Undecided lists the entries that a search could say more about.
func (p *Pack) Undecided(search Search) []*Entry {
	return filter(p.Entries, func(e *Entry) bool {
		return e.Verdict.Status == "" || search == Thorough && e.Verdict.Status == solver.Unknown
	})
}

// Solve solves entries. The caller stores each verdict, on the pack's goroutine.
func Solve(ctx context.Context, entries []*Entry, search Search, report func(i int, verdict solver.Result)) error {
	opt := level.SolveOptions{Budget: solver.Budget{Nodes: 20_000, Time: time.Second}, Threads: 1}
	if search == Thorough {
		opt = level.SolveOptions{Budget: solver.Budget{Time: 10 * time.Second}}
	}
	return Snapshot{Entries: entries}.Pack().Solve(ctx, opt, func(v level.Verdict) error {
		report(v.Index, v.Before)
		return nil
	})
}

// Tally counts the entries by the status of their verdicts.
func (p *Pack) Tally() map[solver.Status]int {
	counts := map[solver.Status]int{}
	for _, e := range p.Entries {
		counts[e.Verdict.Status]++
	}
	return counts
}

// AddSolutions gives each solved level that has no solution the solver's, and returns how many there were.
func (p *Pack) AddSolutions() int {
	return p.rewrite(func(_ int, e *Entry) bool {
		if _, has := e.Solution(); has || e.Verdict.Solution == "" {
			return false
		}
		e.AddSolution(e.Verdict.Solution)
		return true
	})
}

// Measure is a way to compare the difficulty of levels.
type Measure int

// The measures. Effort and pushes break each other's ties.
const (
	Effort Measure = iota // positions that the solver expanded
	Pushes
	Difficulty // the entries' Rating
)

// Sort sorts the levels from the easiest. Those that the solver could not finish
// follow, by their own solutions or else their boxes, and the broken ones come last.
func (p *Pack) Sort(by Measure) {
	rank := func(e *Entry) []int {
		switch r := e.Verdict; {
		case by == Difficulty && e.Rating.Rated() && !e.Broken():
			return []int{0, int(math.Round(10 * e.Rating.Difficulty))}
		case by == Difficulty, e.Broken():
			return []int{3}
		case r.Status == solver.Solved && by == Effort:
			return []int{0, r.Nodes, r.Pushes}
		case r.Status == solver.Solved:
			return []int{0, r.Pushes, r.Nodes}
		}
		if moves, ok := e.Solution(); ok {
			return []int{1, sokoban.CountPushes(moves)}
		}
		return []int{2, e.Board.Count().Boxes}
	}
	ranks := make(map[*Entry][]int, len(p.Entries))
	for _, e := range p.Entries {
		ranks[e] = rank(e)
	}
	p.changeIfOther(slices.SortedStableFunc(slices.Values(p.Entries), func(a, b *Entry) int { return slices.Compare(ranks[a], ranks[b]) }))
}
