package training

import (
	"context"
	"fmt"

	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/stats"
	"unmask/model/train"
)

const heldOutWalks = 64

// Evaluate scores the policy without search, which is cheap and, unlike the
// planner, does not level off early.
func (t *task) Evaluate(ctx context.Context) (e train.Evaluation, err error) {
	if t.levels == nil {
		t.heldOut = t.lesson("validation", 0, heldOutWalks)
		if t.levels, err = t.validationLevels(ctx); err != nil {
			return e, err
		}
	}
	if e.Loss, e.Metrics, err = t.checking.run(t.heldOut, train.Step{}); err != nil {
		return e, err
	}
	results, err := t.levels.Play(ctx, func() pixel.Player { return t.agent.NewPlayer(false).Act })
	if err != nil {
		return e, err
	}
	e.Score = train.NewScore("solved without search", stats.Share{Count: arena.Tally(results, len(results)).Solved, Of: len(results)})
	for _, r := range evenly(results, min(train.ShownSamples, len(results))) {
		sample := train.Sample{Rows: t.levels[r.Index].Board().Rows(), Good: r.Solved, Caption: "failed"}
		if r.Solved {
			sample.Caption = fmt.Sprint(r.Steps, " steps")
		}
		e.Samples = append(e.Samples, sample)
	}
	return e, nil
}

// validationLevels are of the standard kind. For a general model, a quarter each are of splits B and C.
func (t *task) validationLevels(ctx context.Context) (arena.Set, error) {
	var ramps, splits arena.Set
	var err error
	if each := t.samples / 4; t.config.General && each > 0 {
		splits, err = arena.SplitLevels(ctx, "validation-1", min(each, arena.MaxSplitLevels), "B", "C")
	}
	standard := t.samples - len(splits)
	for i := 1; len(ramps) < standard && err == nil; i++ {
		var ramp arena.Set
		ramp, err = arena.Ramp(ctx, fmt.Sprint("validation-", i))
		ramps = append(ramps, ramp...)
	}
	if err != nil {
		return nil, err
	}
	return append(evenly(ramps, standard), splits...), nil
}

// evenly takes n items at equal intervals.
func evenly[T any](all []T, n int) (some []T) {
	for i := range n {
		some = append(some, all[i*len(all)/n])
	}
	return some
}
