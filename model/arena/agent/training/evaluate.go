package training

import (
	"context"
	"fmt"

	"unmask/model/arena"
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
	var solved stats.Share
	samples := make([]train.Sample, len(t.levels))
	for i, level := range t.levels {
		episode := t.levels.Start(i)
		if err := episode.Play(ctx, t.agent.NewPlayer(false).Act); err != nil {
			return e, err
		}
		samples[i] = train.Sample{Rows: level.Board().Rows(), Good: episode.Solved(), Caption: "failed"}
		solved.Add(episode.Solved())
		if episode.Solved() {
			samples[i].Caption = fmt.Sprint(len(episode.Actions), " steps")
		}
	}
	e.Score = train.NewScore("solved without search", solved)
	e.Samples = evenly(samples, min(train.ShownSamples, len(samples)))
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
