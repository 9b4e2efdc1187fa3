// Package graded makes levels of a wanted difficulty, and packs that rise. It asks for levels
// of the size, boxes and depth that usually give that difficulty, and rates them.
package graded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
)

const (
	maxLevels = 100_000_000
	// maxThreads bounds the memory: each holds a search and a rating.
	maxThreads = 8
)

// ByDepth is the Run of a generator that takes a size, boxes and a depth.
type ByDepth func(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error

// Asked reports whether a request is for levels by their difficulty.
func Asked(r request.Request) bool { return r.Rising != 0 || r.Difficulty != request.Range{} }

// Check names what does not go with a difficulty.
func Check(r request.Request) error {
	switch {
	case !Asked(r):
		return nil
	case r.Depth != request.Depth{}:
		return errors.New("the depth follows from the difficulty: ask for one or the other")
	case design.IsLarge(r.Width, r.Height, r.Boxes):
		return fmt.Errorf("a difficulty is reached by way of depth, which can be proved only with sides of up to %d and up to %d boxes: ask for a minimum of pushes instead",
			design.MaxSmallSide, design.MaxSmallBoxes)
	case r.From != nil:
		return errors.New("levels of a wanted difficulty are made afresh, not from a board")
	}
	return cmp.Or(cmp.Or(r.Difficulty, design.UsualRange).Check(), valid.Within("the number of rising levels", r.Rising, 0, design.MaxRising))
}

// Run is a generator's Run. Size, boxes and style that the request leaves open vary from level to level.
func Run(ctx context.Context, byDepth ByDepth, threads int, r request.Request, start, n int, emit func(sample.Sample) error) error {
	most := cmp.Or(r.Rising, 1000*maxLevels)
	err := cmp.Or(
		Check(r),
		valid.Within("the index of the first level", start, 0, most-1),
		valid.Within("the number of levels", n, 0, min(maxLevels, most-start)),
	)
	if err != nil {
		return err
	}
	if r.Difficulty == (request.Range{}) {
		const leastForABox = 7 // about what each further box adds to the easiest level
		r.Difficulty = design.UsualRange
		r.Difficulty.Low += leastForABox * float64(max(r.Boxes-1, 0))
	}
	threads = min(maxThreads, cmp.Or(threads, runtime.GOMAXPROCS(0)))
	return parallel.Each(ctx, n, threads, func(ctx context.Context, i int) (sample.Sample, error) {
		return newAim(r, start+i).reach(ctx, byDepth)
	}, func(_ int, s sample.Sample) error { return emit(s) })
}
