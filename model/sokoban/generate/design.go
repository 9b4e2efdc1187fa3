package generate

import (
	"context"
	"errors"
	"fmt"

	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/design/graded"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
)

var designOptions = []string{
	"size", "boxes", "depth", "difficulty", "rising", "symmetry", "goals", "room", "like", "on-goals", "budget", "draft", "change", "changes",
}

// designer is the Generator of levels to order.
type designer struct {
	*design.Designer
	threads int
}

func openDesign(ctx context.Context, r request.Request, m request.Machine) (Generator, error) {
	d, err := design.Open(r.Model, m.Threads)
	if err != nil || r.Like == nil {
		return designer{d, m.Threads}, err
	}
	defer d.Close()
	liked, err := d.Like(ctx, r.Like, m.Learning)
	return designer{liked, m.Threads}, err
}

func checkDesign(r request.Request) error {
	if r.Like != nil && len(r.Like) < design.MinLike {
		return fmt.Errorf("learning a pack's look takes at least %d levels, and this one has %d", design.MinLike, len(r.Like))
	}
	if err := graded.Check(r); err != nil || r.From != nil {
		return err // a board takes a search to check, which is left to Run
	}
	_, err := designRequest(r).Settle(context.Background())
	return err
}

func (designer) Size() (width, height int) { return design.MaxSide, design.MaxSide }

func (d designer) Run(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error {
	if graded.Asked(r) {
		return graded.Run(ctx, d.byDepth, d.threads, r, start, n, emit)
	}
	return d.byDepth(ctx, r, start, n, emit)
}

func (d designer) byDepth(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error {
	made := func(l design.Level) error {
		s := designSample(l)
		if s.Turns > 0 && r.From == nil { // it has no depth to say how hard it is
			s.Rating = difficulty.Rate(ctx, s.Board, l.Solution)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return emit(s)
	}
	missed := func(u *design.Unmet) error {
		s := designSample(u.Best)
		s.Index = u.Index
		s.Miss = u
		return emit(s)
	}
	err := d.Designer.Run(ctx, designRequest(r), start, n, made, missed)
	if errors.Is(err, design.ErrExhausted) {
		return ErrNoMore
	}
	return err
}

func designRequest(r request.Request) design.Request {
	out := design.Request{
		Seed: r.Seed, Width: r.Width, Height: r.Height, Boxes: r.Boxes, Depth: r.Depth,
		Style:     style.Style{Symmetry: r.Symmetry, Goals: r.Goals, Room: r.Room},
		MinPushes: r.MinPushes, MinMoves: r.MinMoves, OnGoals: r.OnGoals, Budget: r.Budget, Draft: r.Draft,
		From: r.From, Change: r.Change, Locked: r.Locked, Variation: r.Variation, Changes: r.Changes,
	}
	if r.Ordering != "" {
		out.Ordering = &r.Ordering
	}
	return out
}

func designSample(l design.Level) sample.Sample {
	s := sample.Sample{
		Index: l.Index, Origin: l.Origin, Board: l.Board, Depth: l.Depth, DepthExact: l.Exact, Evaluations: l.Evaluations,
		Turns:  l.Turns,
		Result: solver.Result{Status: solver.Solved, Solution: l.Solution, Pushes: sokoban.CountPushes(l.Solution), Moves: len(l.Solution)},
	}
	for _, f := range l.Film {
		s.Film = append(s.Film, sample.Frame{Board: f.Board, Depth: f.Depth, Certainty: f.Certainty})
	}
	return s
}
