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
	evaluationsInATry             = 100
	slowDepth, hopelessMiss       = 22, 10
	// planTries is how long a level keeps the style and the few boxes that its place in a pack gives it.
	planTries = 20
	// styledBudget is soon spent on a style that does not suit the level's size and boxes.
	styledBudget = 100
)

// aim is the search for one level near a difficulty. It asks for levels of the size, boxes and depth that usually
// give that difficulty, and rates them. Whatever of those and the style the request leaves open varies from level to level.
type aim struct {
	request request.Request
	index   int
	random  *rand.Rand

	target, tolerance float64
	style             style.Style
	bias              float64 // what to ask for beyond the target, as earlier tries have shown
	deepest           int     // the most that is worth asking for
	nearest           float64
}

func newAim(r request.Request, index int) *aim {
	if r.Difficulty == (request.Range{}) {
		const leastForABox = 7 // about what each further box adds to the easiest level
		r.Difficulty = UsualRange
		r.Difficulty.Low += leastForABox * float64(max(r.Boxes-1, 0))
	}
	a := &aim{request: r, index: index, random: diffusion.Stream(r.Seed, uint64(index)), nearest: math.Inf(1), deepest: request.MaxDepth}
	if r.Rising == 0 {
		a.target = within(r.Difficulty, a.random.Float64())
		a.tolerance = math.Inf(1)
		return a
	}
	a.target = onCurve(r.Difficulty, index, r.Rising)
	a.tolerance = risingTolerance
	if r.Like == nil && r.Style() == (style.Style{}) {
		a.style = styles[index%len(styles)]
	}
	return a
}

// reach tries until a level fits. The longer that takes, the less it asks, but never beyond the request's range.
func (a *aim) reach(ctx context.Context, d *Designer) (sample.Sample, error) {
	wanted := a.request.Difficulty
	var missed error // by the last try
	for spent := 0; spent < tries; {
		r, cramped := guess(a.withBoxes(spent), a.target+a.bias, a.deepest, a.random)
		styled := spent < planTries && a.style != style.Style{}
		if styled {
			r.Symmetry, r.Goals, r.Room = a.style.Symmetry, a.style.Goals, a.style.Room
			r.Budget = min(r.Budget, styledBudget)
		}
		r.Seed = a.random.Uint64N(1e10)
		s, err := d.try(ctx, r)
		missed = s.Miss
		switch {
		case styled && (err != nil || s.Miss != nil): // it may be the style that is out of reach
			a.style = style.Style{}
			continue
		case err != nil:
			return s, err
		case s.Miss != nil && !s.Empty() && r.MinPushes == 0 && r.MinMoves == 0 && r.Style() == style.Style{}:
			// It missed nothing but its depth, which was a means.
			s.Miss = nil
		case s.Miss != nil:
			spent += slowCost
			if (cramped || s.Empty()) && a.far() {
				spent += hopelessCost
			}
			a.deepest = max(s.Depth, r.Depth.Min*4/5, 1)
			continue
		}
		s.Index = a.index
		s.Rating = difficulty.Rate(ctx, s.Board)
		got := s.Rating.Difficulty
		off := math.Abs(got - a.target)
		if ctx.Err() != nil || wanted.Low <= got && got <= wanted.High && off <= a.tolerance*(1+float64(spent)/20) {
			return s, ctx.Err()
		}
		if off < math.Abs(a.nearest-a.target) {
			a.nearest = got
		}
		switch {
		case cramped && (a.far() || s.Depth >= slowDepth):
			spent += hopelessCost
		case s.Depth >= slowDepth:
			spent += slowCost
		default:
			spent += 1 + s.Evaluations/evaluationsInATry
		}
		a.bias = max(-15, min(a.bias+0.2*(a.target-got), 15))
	}
	return sample.Sample{Index: a.index, Miss: a.advice(missed)}, nil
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
func (a *aim) far() bool {
	if a.request.Rising > 0 {
		return math.Abs(a.nearest-a.target) > hopelessMiss
	}
	return max(a.request.Difficulty.Low-a.nearest, a.nearest-a.request.Difficulty.High) > hopelessMiss
}

// withBoxes keeps an easy level to its one or two boxes at first, though the bias would give it more.
func (a *aim) withBoxes(spent int) request.Request {
	r := a.request
	switch {
	case r.Boxes != 0 || r.Symmetry == style.QuarterTurn || spent >= 2*planTries:
	case r.Rising > 0 && a.index == 0 && a.target < 13 && spent < planTries: // worth a long search, to open a pack
		r.Boxes = 1
	case a.target < fewBoxesBelow:
		r.Boxes = boxesFor(a.target, a.random)
	}
	return r
}

// advice says why no level fitted, given the last try's miss.
func (a *aim) advice(last error) error {
	if math.IsInf(a.nearest, 0) {
		return fmt.Errorf("found no level near difficulty %.0f: %w", a.target, last)
	}
	try := "a higher or wider range, or fewer boxes"
	if a.nearest < a.target {
		try = "a lower or wider range, or a larger size with more boxes"
	}
	return fmt.Errorf("found no level near difficulty %.0f (the nearest was %.1f): try %s", a.target, a.nearest, try)
}
