package fess

import "math/rand/v2"

// planning is how a search gets its plan.
type planning uint8

const (
	noPlan    planning = iota // any box on any target is progress
	eachOnce                  // the plan brings one box from each origin
	anyOrigin                 // it brings them from whichever origins suit it
)

// strategy is a way to make an attempt.
type strategy struct {
	forward, backward planning
	eighthsBackward   int
	// long marks the attempt that a worker goes on with, where the others start afresh.
	long bool
}

// strategies take turns. Levels with a goal room fall to the forward search, once it
// hits on a good plan. Dense ones fall to the backward search, or to both where they meet.
var strategies = []strategy{
	{forward: anyOrigin},
	{forward: eachOnce, backward: eachOnce, eighthsBackward: 4, long: true},
	{forward: anyOrigin, backward: anyOrigin, eighthsBackward: 6},
	{eighthsBackward: 4},
}

// attempt is a search each way, which ends when they meet.
type attempt struct {
	forward, backward *search
	eighthsBackward   int
}

// outcome is the verdict of an attempt: a solution, or a proof that there is none.
type outcome struct {
	solved bool
	turns  []turn
}

// begin makes the plans for an attempt, with up to so many positions each.
func (w *worker) begin(how strategy, seed uint64, positions int) *attempt {
	random := rand.New(rand.NewPCG(seed, 0))
	a := &attempt{
		forward:         newSearch(w.forward, w.plan(w.forward, w.backward, how.forward, random, positions), nil, random),
		backward:        newSearch(w.backward, w.plan(w.backward, w.forward, how.backward, random, positions), nil, random),
		eighthsBackward: how.eighthsBackward,
	}
	a.forward.begin()
	a.forward.opposite = a.backward
	a.backward.opposite = a.forward
	if !a.forward.finished {
		a.backward.begin()
	}
	return a
}

// plan makes a plan for one side by searching from the other.
func (w *worker) plan(of, from *side, how planning, random *rand.Rand, positions int) *plan {
	if how == noPlan {
		return &plan{stages: []stage{{boxes: of.targets, region: of.floor}}}
	}
	s := newSearch(from, nil, &planner{reuse: how == anyOrigin}, random)
	s.begin()
	for i := 0; i < positions && !s.finished && !s.exhausted() && w.spend(s.bytes()); i++ {
		s.advance()
	}
	return planFrom(of.game, s)
}

// run goes on with an attempt for so many positions. It returns nil if there is no verdict yet.
func (w *worker) run(a *attempt, positions int) *outcome {
	forward, backward := a.forward, a.backward
	for i := 0; ; i++ {
		switch {
		case forward.finished:
			return &outcome{true, forward.solution}
		case backward.finished:
			return &outcome{true, backward.solution}
		case forward.exhausted() || backward.exhausted():
			return &outcome{}
		case i == positions || !w.spend(a.bytes()):
			return nil
		case i%8 < a.eighthsBackward:
			backward.advance()
		default:
			forward.advance()
		}
	}
}

func (a *attempt) bytes() int { return a.forward.bytes() + a.backward.bytes() }
