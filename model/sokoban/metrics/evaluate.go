package metrics

import (
	"context"
	"crypto/sha256"
	"maps"
	"math"
	"slices"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
)

// DefaultNodes is how many positions one search may expand before a board
// counts as unknown. A limit on work, unlike one on time, repeats exactly.
const DefaultNodes = 200_000

// curveSizes are the paper's sample sizes, after some for samples still growing.
var curveSizes = []int{8, 25, 50, 100, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000}

// Options steers an evaluation. The zero value measures everything against
// the built-in Boxoban statistics.
type Options struct {
	Reference *Reference
	Nodes     int  // 0 is DefaultNodes
	NoRepair  bool // skip the search for walls to remove, which takes most of the time
	Threads   int  // 0 is one for each core
}

// Subject is a board to measure. One with no tiles stands for a level that could
// not be read, and counts as malformed.
type Subject struct {
	Board sokoban.Board
	// Solutions were saved with the level. They are replayed, never trusted.
	Solutions []string
	// Certainty, if a model made the board, is the probability that it gave each
	// cell's tile when the cell was revealed.
	Certainty []float32
	// Calls is how often that model's network was asked.
	Calls int
}

// Finding is what was found out about one board.
type Finding struct {
	solver.Repaired
	nearest int // -1 if not known
}

// Evaluation gathers the figures of a growing sample. Its memory grows by a few
// bytes a board. It is not safe for concurrent use.
type Evaluation struct {
	opt        Options
	report     Report
	divergence *stats.Divergence // of the boards that have tiles
	seen       map[[16]byte]struct{}
}

// NewEvaluation starts with no boards.
func NewEvaluation(opt Options) *Evaluation {
	if opt.Reference == nil {
		opt.Reference = Boxoban()
	}
	if opt.Nodes <= 0 {
		opt.Nodes = DefaultNodes
	}
	return &Evaluation{
		opt:        opt,
		report:     Report{Reference: opt.Reference, Repaired: !opt.NoRepair},
		divergence: stats.NewDivergence(opt.Reference.Patterns, append(slices.Clip(curveSizes), opt.Reference.HeldOut)...),
		seen:       map[[16]byte]struct{}{},
	}
}

// Add measures more boards, in parallel, and counts them in order. If ctx ends,
// it has counted those whose findings it returns.
func (e *Evaluation) Add(ctx context.Context, subjects ...Subject) ([]Finding, error) {
	findings := make([]Finding, 0, len(subjects))
	err := parallel.Each(ctx, len(subjects), e.opt.Threads, func(ctx context.Context, i int) (Finding, error) {
		return e.examine(ctx, subjects[i]), nil
	}, func(i int, f Finding) error {
		e.report.N++
		if subjects[i].Certainty != nil {
			e.report.Calls.Add(subjects[i].Calls)
		}
		e.countVerdict(subjects[i], f)
		if b := subjects[i].Board; len(b.Tiles) > 0 {
			e.countLikeness(b, f)
		}
		findings = append(findings, f)
		return nil
	})
	return findings, err
}

// Solve is the solver's verdict, except that a board that starts solved is no level, and so malformed.
func Solve(ctx context.Context, b sokoban.Board, budget solver.Budget) solver.Result {
	if b.Solved() {
		return solver.Result{Status: solver.Invalid}
	}
	return solver.Solve(ctx, b, budget)
}

func (e *Evaluation) examine(ctx context.Context, s Subject) Finding {
	f := Finding{nearest: e.opt.Reference.neighbours.distance(s.Board)}
	budget := solver.Budget{Nodes: e.opt.Nodes}
	if e.opt.NoRepair || s.Board.Solved() {
		f.Before = Solve(ctx, s.Board, budget)
	} else {
		// Only the probabilities at reveal need every fixing wall.
		f.Repaired = solver.Repair(ctx, s.Board, solver.RepairOptions{Budget: budget, Certainty: s.Certainty, Quick: s.Certainty == nil})
	}
	if f.Before.Status == solver.Unknown {
		// The fewest pushes are out of reach, but any solution shows that a level is solvable.
		const cheaper = 10 // a position costs this search much more
		found := solver.SolveAny(ctx, s.Board, solver.Budget{Nodes: max(1, e.opt.Nodes/cheaper)}, s.Solutions...)
		if found.Status == solver.Solved {
			f.Before = found
		}
	}
	return f
}

func (e *Evaluation) countLikeness(b sokoban.Board, f Finding) {
	r := &e.report
	ref := e.opt.Reference
	r.Walls.Add(b.Count().Walls)
	if b.Width != ref.Width || b.Height != ref.Height {
		r.OtherSize++
	}
	if f.nearest >= 0 {
		r.Nearest.Add(f.nearest)
	}
	sum := sha256.Sum256([]byte(b.String()))
	e.seen[[16]byte(sum[:])] = struct{}{}
	e.divergence.Add(stats.Windows(b.Tiles, b.Width))
}

func (e *Evaluation) countVerdict(s Subject, f Finding) {
	r := &e.report
	switch f.Before.Status {
	case solver.Solved:
		r.Solvable++
		if f.Before.Proved {
			r.Pushes.Add(f.Before.Pushes)
			r.Effort.Add(f.Before.Nodes)
		}
	case solver.Invalid:
		r.Malformed++
		if s.Board.Solved() && s.Board.Validate() == nil {
			r.StartSolved++
		}
	case solver.Unknown:
		r.Unknown++
	case solver.Unsolvable:
		r.Unsolvable++
		switch len(f.Removed) {
		case 1:
			r.FixedByOne++
			r.countCertainty(s, f.Fixing)
		case 2:
			r.FixedByTwo++
		}
		if f.Undecided && len(f.Removed) != 1 {
			r.RepairUndecided++
		}
	}
}

func (r *Report) countCertainty(s Subject, fixing []int) {
	if len(s.Certainty) != len(s.Board.Tiles) {
		return
	}
	for cell, tile := range s.Board.Tiles {
		if tile != sokoban.Wall || s.Board.OnBorder(cell) {
			continue
		}
		if thousandths := int(math.Round(1000 * float64(s.Certainty[cell]))); slices.Contains(fixing, cell) {
			r.FixingWalls.Add(thousandths)
		} else {
			r.OtherWalls.Add(thousandths)
		}
	}
}

// Report returns the figures so far. Later boards do not change it.
func (e *Evaluation) Report() *Report {
	r := e.report
	for _, h := range r.histograms() {
		*h = maps.Clone(*h)
	}
	r.Duplicates = e.divergence.N - len(e.seen)
	r.Curve = e.divergence.Curve()
	for i, p := range r.Curve {
		r.Curve[i].Floor = stats.Number(r.Reference.Floor(p.N))
	}
	return &r
}
