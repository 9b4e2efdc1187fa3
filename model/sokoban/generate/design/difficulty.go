package design

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"unmask/model/diffusion"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
)

const (
	// risingTolerance is how far a level may at first miss its place on the curve.
	risingTolerance = 2
	// A level has so many tries. A slow one counts as several, and one that shows the request to be out of reach as many.
	tries, slowCost, hopelessCost = 200, 10, 50
	evaluationsPerTry             = 100
	slowDepth, hopelessMiss       = 22, 10
	// planTries is how long a level keeps the style and the few boxes that its place in a pack gives it.
	planTries = 20
	// styledBudget is soon spent on a style that does not suit the level's size and boxes.
	styledBudget = 100
)

// difficultySearch finds one level near a difficulty. It asks for levels of the size, boxes and depth that usually
// give that difficulty, and rates them. Whatever of those and the style the request leaves open varies from level to level.
type difficultySearch struct {
	request request.Request
	index   int
	random  *rand.Rand

	target, tolerance float64
	style             style.Style
	bias              float64 // what to ask for beyond the target, as earlier tries have shown
	deepest           int     // the most that is worth asking for
	nearest           float64
}

func newDifficultySearch(r request.Request, index int) *difficultySearch {
	if r.Difficulty == (request.Range{}) {
		const leastPerBox = 7 // about what each further box adds to the easiest level
		r.Difficulty = UsualRange
		r.Difficulty.Low += leastPerBox * float64(max(r.Boxes-1, 0))
	}
	k := &difficultySearch{request: r, index: index, random: diffusion.Stream(r.Seed, uint64(index)), nearest: math.Inf(1), deepest: request.MaxDepth}
	if r.Rising == 0 {
		k.target = within(r.Difficulty, k.random.Float64())
		k.tolerance = math.Inf(1)
		return k
	}
	k.target = onCurve(r.Difficulty, index, r.Rising)
	k.tolerance = risingTolerance
	if r.Like == nil && r.Style() == (style.Style{}) {
		k.style = styles[index%len(styles)]
	}
	return k
}

// run tries until a level fits. The longer that takes, the less it asks, but never beyond the request's range.
func (k *difficultySearch) run(ctx context.Context, d *Designer) (sample.Sample, error) {
	wanted := k.request.Difficulty
	var missed error // by the last try
	for spent := 0; spent < tries; {
		r, unsuited := guess(k.withBoxes(spent), k.target+k.bias, k.deepest, k.random)
		styled := spent < planTries && k.style != style.Style{}
		if styled {
			r.Symmetry, r.Goals, r.Room = k.style.Symmetry, k.style.Goals, k.style.Room
			r.Budget = min(r.Budget, styledBudget)
		}
		r.Seed = k.random.Uint64N(1e10)
		s, err := d.try(ctx, r)
		missed = s.Miss
		switch {
		case styled && (err != nil || s.Miss != nil): // it may be the style that is out of reach
			k.style = style.Style{}
			continue
		case err != nil:
			return s, err
		case s.Miss != nil && !s.Empty() && r.MinPushes == 0 && r.MinMoves == 0 && r.Style() == style.Style{}:
			// It missed nothing but its depth, which was a means.
			s.Miss = nil
		case s.Miss != nil:
			spent += slowCost
			if (unsuited || s.Empty()) && k.far() {
				spent += hopelessCost
			}
			k.deepest = max(s.Depth, r.Depth.Min*4/5, 1)
			continue
		}
		s.Index = k.index
		s.Rating = difficulty.Rate(ctx, s.Board)
		got := s.Rating.Difficulty
		off := math.Abs(got - k.target)
		fits := wanted.Low <= got && got <= wanted.High && off <= k.tolerance*(1+float64(spent)/20)
		if fits || ctx.Err() != nil {
			return s, ctx.Err()
		}
		if off < math.Abs(k.nearest-k.target) {
			k.nearest = got
		}
		switch {
		case unsuited && (k.far() || s.Depth >= slowDepth):
			spent += hopelessCost
		case s.Depth >= slowDepth:
			spent += slowCost
		default:
			spent += 1 + s.Evaluations/evaluationsPerTry
		}
		k.bias = max(-15, min(k.bias+0.2*(k.target-got), 15))
	}
	return sample.Sample{Index: k.index, Miss: k.advice(missed)}, nil
}

// try makes the first level of a request for a depth.
func (d *Designer) try(ctx context.Context, r request.Request) (sample.Sample, error) {
	r.Difficulty = request.Range{}
	r.Rising = 0
	jobAt, err := d.jobs(ctx, r)
	if err != nil {
		return sample.Sample{}, err
	}
	return d.make(ctx, jobAt(0))
}

// far reports that no try has come near what would do.
func (k *difficultySearch) far() bool {
	if k.request.Rising > 0 {
		return math.Abs(k.nearest-k.target) > hopelessMiss
	}
	return max(k.request.Difficulty.Low-k.nearest, k.nearest-k.request.Difficulty.High) > hopelessMiss
}

// withBoxes keeps an easy level to its one or two boxes at first, though the bias would give it more.
func (k *difficultySearch) withBoxes(spent int) request.Request {
	r := k.request
	switch {
	case r.Boxes != 0 || r.Symmetry == style.QuarterTurn || spent >= 2*planTries:
	case r.Rising > 0 && k.index == 0 && k.target < 13 && spent < planTries: // worth a long search, to open a pack
		r.Boxes = 1
	case k.target < fewBoxesBelow:
		r.Boxes = boxesFor(k.target, k.random)
	}
	return r
}

// advice says why no level fitted, given the last try's miss.
func (k *difficultySearch) advice(last error) error {
	if math.IsInf(k.nearest, 0) {
		return fmt.Errorf("found no level near difficulty %.0f: %w", k.target, last)
	}
	try := "a higher or wider range, or fewer boxes"
	if k.nearest < k.target {
		try = "a lower or wider range, or a larger size with more boxes"
	}
	return fmt.Errorf("found no level near difficulty %.0f (the nearest was %.1f): try %s", k.target, k.nearest, try)
}
