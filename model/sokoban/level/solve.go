package level

import (
	"cmp"
	"context"
	"runtime"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
)

// SolveOptions steers Pack.Solve.
type SolveOptions struct {
	// Budget is for each level, except that searches running at once share its Memory.
	Budget  sokoban.Budget
	Threads int // 0 is as many cores as Memory has room for
	Repair  bool
}

// Verdict is what the solver says of one level of a file.
type Verdict struct {
	Index int // in the file, counting levels that could not be read
	Title string
	Board sokoban.Board
	// Reason says why the level is sokoban.Invalid.
	Reason string
	// Repaired has only Before set unless repair was asked for.
	sokoban.Repaired
}

// searchMemory is the least that a search gets, unless more threads are asked for.
const searchMemory = 256 << 20

// Solve solves every level, and reports the verdicts in order. A level that could not be read is invalid.
func (p *Pack) Solve(ctx context.Context, opt SolveOptions, report func(Verdict) error) error {
	var entries []int // an index into Levels, or its complement into Problems
	next := 0
	upTo := func(end int) {
		for ; next < end; next++ {
			entries = append(entries, next)
		}
	}
	for i, problem := range p.Problems {
		if problem.Lost {
			upTo(problem.Index)
			entries = append(entries, ^i)
		}
	}
	upTo(len(p.Levels))

	budget := opt.Budget
	memory := cmp.Or(budget.Memory, sokoban.DefaultMemory)
	threads := cmp.Or(opt.Threads, max(1, min(runtime.GOMAXPROCS(0), int(memory/searchMemory))))
	budget.Memory = max(1, memory/int64(max(1, min(threads, len(entries)))))
	return parallel.Each(ctx, len(entries), threads, func(ctx context.Context, i int) (Verdict, error) {
		v := Verdict{Index: i}
		if entries[i] < 0 {
			problem := p.Problems[^entries[i]]
			v.Title, v.Reason, v.Before.Status = problem.Title, problem.Error(), sokoban.Invalid
			return v, nil
		}
		l := p.Levels[entries[i]]
		v.Title, v.Board = l.Title, l.Board
		switch err := l.Board.Validate(); {
		case err != nil:
			v.Reason, v.Before.Status = Problem{Line: l.Line, Reason: err.Error()}.Error(), sokoban.Invalid
		case opt.Repair:
			v.Repaired = sokoban.Repair(ctx, l.Board, sokoban.RepairOptions{Budget: budget})
		default:
			v.Before = sokoban.Solve(ctx, l.Board, budget)
		}
		return v, nil
	}, func(_ int, v Verdict) error { return report(v) })
}
