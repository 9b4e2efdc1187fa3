package roomnet

import (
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

const (
	// heldOutPerSample sets the boards behind the held-out loss, which cost one call each.
	heldOutPerSample = 16
	shownSamples     = 8
	evaluationSeed   = 1 << 63 // far from the seeds that people type
	draftPositions   = 20_000
)

func (t *task) Evaluate(ctx context.Context) (train.Evaluation, error) {
	e := train.Evaluation{Metrics: train.Metrics{}}
	batches := max(1, t.settings.EvalSamples*heldOutPerSample/t.settings.Batch)
	for i := range batches {
		loss, terms, err := t.run(ctx, t.checking, train.Step{Number: i, Seed: evaluationSeed, Done: 1})
		if err != nil {
			return e, err
		}
		e.Loss += loss / float64(batches)
		for name, term := range terms {
			e.Metrics[name] += term / float64(batches)
		}
	}
	return e, t.measureDrafts(ctx, &e)
}

// measureDrafts asks for the size, boxes and depth of held-out levels, and counts
// the drafts that are half as deep with no redrawing.
func (t *task) measureDrafts(ctx context.Context, e *train.Evaluation) error {
	lessons := measured(t.valid)
	if len(lessons) == 0 || len(measured(t.train)) == 0 {
		return nil
	}
	half := stats.Share{Of: t.settings.EvalSamples}
	t.drafter.Reset()
	var drafts []lesson
	search := new(depth.Search)
	for i := range half.Of {
		rng := diffusion.Stream(evaluationSeed, uint64(i))
		l := lessons[rng.IntN(len(lessons))]
		brief := Brief{Boxes: l.boxes, Depth: l.depth, Style: style.Style{Symmetry: style.NoSymmetry}}
		room, _, ok, err := t.drafter.Draft(Blank(l.board.Width, l.board.Height), brief, Sampling{Temperature: 0.9, Steps: 12}, rng)
		if err != nil {
			return err
		}
		var start depth.Start
		if ok && search.Explore(ctx, room, depth.Reach{Turns: l.depth, Positions: draftPositions}) {
			start = search.Best(depth.Want{Depth: l.depth, OnGoals: l.boxes})
			room = start.On(room, start.Area[0])
		}
		drafts = append(drafts, lesson{board: room})
		good := 2*start.Depth >= l.depth
		if good {
			half.Count++
		}
		e.Metrics["draft_depth"] += float64(start.Depth) / float64(half.Of)
		if len(e.Samples) < shownSamples {
			e.Samples = append(e.Samples, train.Sample{Rows: room.Rows(), Good: good, Caption: fmt.Sprintf("depth %d of %d", start.Depth, l.depth)})
		}
	}
	if t.yardstick == nil {
		t.yardstick = train.NewYardstick("walls", sokoban.Wall, grids(measured(t.train)), grids(lessons))
	}
	t.yardstick.Measure(e, grids(drafts))
	e.Score = train.Score{Name: "half as deep as asked", Value: half.Value(), N: half.Of}
	e.Score.Low, e.Score.High = half.Interval()
	return ctx.Err()
}

// measured keeps the lessons whose depth is known.
func measured(lessons []lesson) []lesson {
	return slices.DeleteFunc(slices.Clone(lessons), func(l lesson) bool { return l.depth == 0 })
}

func grids(lessons []lesson) train.Grids[sokoban.Tile] {
	return func(yield func([]sokoban.Tile, int) bool) {
		for _, l := range lessons {
			if !yield(l.board.Tiles, l.board.Width) {
				return
			}
		}
	}
}
