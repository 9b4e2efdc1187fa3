package design

import (
	"cmp"
	"math"

	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
)

const (
	// goalRoomShare of large levels have their goals together, where the request leaves that open.
	goalRoomShare = 0.6
	// The solver gets so many positions to cut a level short.
	judgePositions = 3000
	// A level is good enough with so many turns and pushes for each box, and no flaw.
	turnsPerBox, pushesPerBox = 1.8, 10
	// After so many rooms the best level will do, and after so many with none the request is missed.
	largePatience, largeBudget = 4, 40
	// It is missed sooner if this share of the pushes or moves is still lacking.
	outOfReach = 0.4
)

// large is the making of one large level:
//
//	until a level is good enough:
//		draft a room, and have the model mend its flaws
//		pull the boxes off their goals
//		let the solver cut the solution short
//		have the model redraw the wings that the solution does not use
type large struct {
	*maker
	// These are of the best level.
	unproved float64 // the share of the pushes or moves asked for that lower bounds do not prove
	penalty  float64 // how far it is from good enough
}

func (l *large) run() {
	l.penalty = math.Inf(1)
	for ; !l.done(); l.evaluations++ {
		if l.evaluations%largePatience == 0 {
			l.planAfresh()
		}
		l.attempt()
	}
}

func (l *large) done() bool {
	switch {
	case l.err() != nil, l.evaluations >= cmp.Or(l.Budget, largeBudget):
		return true
	case l.met:
		return l.penalty == 0 || l.evaluations >= largePatience
	}
	return l.Budget == 0 && l.evaluations >= 2*largePatience && l.unproved > outOfReach
}

func (l *large) planAfresh() {
	l.plan = l.choosePlan(0)
	l.condition.Depth = 0 // the model has seen no depth of a large level
	leftOpen := l.source == nil && l.Goals == "" && l.likeStyle == (style.Style{})
	if leftOpen && (l.rand.Float64() < goalRoomShare || l.evaluations > 0) {
		l.condition.Goals = style.Together
		l.layout = style.Together
	}
}

func (l *large) attempt() {
	room, film := l.draftRoom()
	if film == nil {
		return
	}
	start := l.pullBoxes
	if l.mostlyGiven() && l.evaluations%3 != 1 {
		start = l.guessBoxes
	}
	b, solution := start(room)
	if solution == "" {
		return
	}
	solution = l.judge(b, solution, film)
	if trimmed := l.redrawWings(b, solution); !trimmed.Equal(b) {
		l.judge(trimmed, solution, film)
	}
}

// mostlyGiven reports whether the user has locked so many boxes that a beam would seldom bring them all to their cells.
func (l *large) mostlyGiven() bool { return l.sketch.Count().Boxes > l.Boxes/4 }

// judge has the solver look for a better solution than the one that is known, and returns the best.
// It keeps the level if that is the best yet, in the style that was asked for, and new.
func (l *large) judge(b sokoban.Board, known string, film []sample.Frame) string {
	budget := solver.Budget{Nodes: judgePositions}
	r := solver.SolveAny(l.ctx, b, budget)
	if !r.Proved {
		r = solver.SolveBest(l.ctx, b, budget, r.Solution, known)
	}
	pushes, moves := solver.Least(b)
	if r.Proved {
		moves += r.Pushes - pushes
		pushes = r.Pushes
	}
	met := pushes >= l.MinPushes && moves >= l.MinMoves
	short := func(has int, wanted float64) float64 { return max(0, 1-float64(has)/max(1, wanted)) }
	unproved := max(short(pushes, float64(l.MinPushes)), short(moves, float64(l.MinMoves)))
	turns := depth.Turns(b, r.Solution)
	faults, _ := l.roomFaults(b)
	penalty := 20*short(turns, turnsPerBox*float64(l.Boxes-1)) + 10*short(pushes, pushesPerBox*float64(l.Boxes)) + 100*unproved
	penalty += faults/2 + wingCost*float64(len(l.wings(b, r.Solution)))
	if l.mostlyGiven() && met {
		penalty = 0 // the rest is the user's taste
	}
	better := met && !l.met || met == l.met && penalty < l.penalty
	sound := r.Status == solver.Solved && l.stylePenalty(b, l.Goals) == 0 && !l.copies(b)
	if better && sound && l.keep(sample.Sample{Board: b, Result: r, Turns: turns, Film: film}, met) {
		l.unproved = unproved
		l.penalty = penalty
	}
	return r.Solution
}
