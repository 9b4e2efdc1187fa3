package level

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// SolveOptions steers Pack.Solve.
type SolveOptions struct {
	// Budget is for each level, except that searches running at once share its Memory.
	Budget  solver.Budget
	Threads int // 0 is all cores. Levels are solved side by side, as many as Memory has room for
	Repair  bool
	Search  solver.Search // nil is solver.SolveBest; it is told of each level's saved solutions
	// Progress, if not nil, is the Budget's for the level at an index. Several goroutines may call it at once.
	Progress func(index, positions int)
}

// Verdict is what the solver says of one level of a file.
type Verdict struct {
	Index int // in the file, counting levels that could not be read
	Title string
	Board sokoban.Board
	// Reason says why the level is sokoban.Invalid.
	Reason string
	// Repaired has only Before set unless repair was asked for.
	solver.Repaired
}

// searchMemory is the least that a search gets, unless more threads are asked for.
const searchMemory = 256 << 20

// Solve solves every level, and reports the verdicts in order. A level that could not be read is invalid.
func (p *Pack) Solve(ctx context.Context, opt SolveOptions, report func(Verdict) error) error {
	places := p.Places()
	search := opt.Search
	if search == nil {
		search = solver.SolveBest
	}
	budget := opt.Budget
	memory := cmp.Or(budget.Memory, solver.DefaultMemory)
	cores := cmp.Or(opt.Threads, runtime.GOMAXPROCS(0))
	affordable := max(1, min(cores, int(memory/searchMemory)))
	threads := min(cmp.Or(opt.Threads, affordable), max(1, len(places)))
	budget.Memory = max(1, memory/int64(threads))
	budget.Threads = max(1, cores/threads)
	return parallel.Each(ctx, len(places), threads, func(ctx context.Context, i int) (Verdict, error) {
		l := places[i]
		v := Verdict{Index: i, Title: l.Title, Board: l.Board}
		if err := l.Board.Validate(); err != nil {
			v.Reason = cmp.Or(l.Lost, &Problem{Line: l.Line, Reason: err.Error()}).Error()
			v.Before.Status = solver.Invalid
			return v, nil
		}
		budget := budget
		if opt.Progress != nil {
			budget.Progress = func(positions int) { opt.Progress(i, positions) }
		}
		began := time.Now()
		found := search(ctx, l.Board, budget, l.Solutions()...)
		if opt.Repair && found.Status == solver.Unsolvable {
			if budget.Time > 0 {
				budget.Time = max(1, budget.Time-time.Since(began))
			}
			v.Repaired = solver.Repair(ctx, l.Board, solver.RepairOptions{Budget: budget})
		}
		v.Before = found
		v.Undecided = v.Undecided || found.Status == solver.Unknown
		return v, nil
	}, func(_ int, v Verdict) error { return report(v) })
}

// WithSolutions returns the pack with the solutions of the verdicts among its saved
// games, but for those that are no shorter, in moves or in pushes, than a saved one.
func (p *Pack) WithSolutions(verdicts []Verdict) *Pack {
	solved := *p
	solved.Levels = slices.Clone(p.Levels)
	places := solved.Places()
	for _, v := range verdicts {
		found := v.Before
		if found.Status != solver.Solved {
			continue
		}
		l := places[v.Index]
		asGood := func(saved string) bool {
			return len(saved) <= found.Moves && sokoban.CountPushes(saved) <= found.Pushes
		}
		if !slices.ContainsFunc(l.Solutions(), asGood) {
			l.AddSolution(found.Solution)
		}
	}
	return &solved
}
