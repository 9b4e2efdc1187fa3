package roomnet

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/style"
	"unmask/model/stats"
	"unmask/model/train"
)

const draftPositions = 20_000

func (t *task) Evaluate(ctx context.Context) (train.Evaluation, error) {
	e, err := train.HeldOut(ctx, t.settings.HeldOutBatches(), func(step train.Step) (float64, train.Metrics, error) { return t.run(t.checking, step) })
	if err != nil {
		return e, err
	}
	err = t.measureDrafts(ctx, &e)
	return e, err
}

// measureDrafts asks for the size, boxes and depth of held-out levels, and counts
// the drafts that are half as deep with no redrawing.
func (t *task) measureDrafts(ctx context.Context, e *train.Evaluation) error {
	examples := measured(t.valid)
	if len(examples) == 0 || len(measured(t.train)) == 0 {
		return nil
	}
	var half stats.Share
	t.drafter.Reset()
	var drafts []sokoban.Board
	search := new(depth.Search)
	for i := range t.settings.EvalSamples {
		rng := diffusion.Stream(train.EvaluationSeed, uint64(i))
		l := examples[rng.IntN(len(examples))]
		condition := Condition{Boxes: l.Boxes, Depth: l.Depth, Style: style.Style{Symmetry: style.NoSymmetry}}
		room, _, ok := t.drafter.Draft(Blank(l.board.Width, l.board.Height), condition, Sampling{Temperature: 0.9, Steps: 12}, rng)
		var start depth.Start
		if ok && search.Explore(ctx, room, depth.Limits{Turns: l.Depth, Positions: draftPositions}) > 0 {
			start = search.Best(depth.Criteria{Depth: l.Depth, OnGoals: l.Boxes})
			room = start.On(room, start.Area[0])
		}
		drafts = append(drafts, room)
		good := 2*start.Depth >= l.Depth
		half.Add(good)
		e.Metrics["draft_depth"] += float64(start.Depth) / float64(t.settings.EvalSamples)
		e.Show(train.Sample{Rows: room.Rows(), Good: good, Caption: fmt.Sprintf("depth %d of %d", start.Depth, l.Depth)})
	}
	t.yardstick.Measure(e, drafts)
	e.Score = train.NewScore("half as deep as asked", half)
	return cmp.Or(t.drafter.Err, ctx.Err())
}

// measured keeps the examples whose depth is known.
func measured(examples []example) []example {
	return slices.DeleteFunc(slices.Clone(examples), func(l example) bool { return l.Depth == 0 })
}

func boardsOf(examples []example) (boards []sokoban.Board) {
	for _, l := range examples {
		boards = append(boards, l.board)
	}
	return boards
}
