package mazenet

import (
	"math/rand/v2"
	"slices"

	"unmask/model/maze"
	"unmask/model/stats"
)

// episode is a lesson in which the labeller solves a maze. It follows from its
// random stream alone, so a resumed run can replay it.
type episode struct {
	*labeller
	rng       *rand.Rand
	shown     []symbol
	reveal    float64 // the chance that a settled cell is shown after a run
	linger    int     // runs to go on for once nothing changes
	rounds    int     // so far
	lastRound int     // at which it is cut short, if positive
}

func beginEpisode(m maze.Maze, mostRuns int, rng *rand.Rand) slot {
	e := &episode{labeller: newLabeller(m), rng: rng, shown: givens(m), lastRound: mostRuns * roundsPerRun}
	e.reveal = []float64{0, 0.3, 1, 1}[rng.IntN(4)]
	noise := []float32{0, 0.15, 0.3}[rng.IntN(3)]
	route := m.RandomRoute(rng)
	switch {
	case route == nil:
		// With no path to trace, it practises the long waits of a large maze.
		e.linger = rng.IntN(16)
	case rng.IntN(4) == 0:
		// Part of any shortest route is given, and has to be kept to.
		answer := m.Mark(route)
		share := 0.7 * rng.Float64()
		onlyPath := rng.IntN(2) == 0
		for cell, token := range e.shown {
			if token == maskToken && (answer[cell] || !onlyPath) && rng.Float64() < share {
				e.shown[cell] = label(answer[cell])
			}
		}
	}
	return slot{e, m, noise}
}

// board brings the labeller up to a round. After each run, cells are revealed as a decoder would.
func (e *episode) board(rounds int) []symbol {
	for e.rounds < rounds {
		e.advance(e.shown)
		e.rounds++
		if e.rounds%roundsPerRun != 0 {
			continue
		}
		for cell, l := range e.now {
			if e.shown[cell] == maskToken && l.settled() && e.rng.Float64() < e.reveal {
				e.shown[cell] = label(l.traced)
			}
		}
		if slices.Equal(e.now, e.before) {
			e.linger--
		}
	}
	return e.shown
}

// Cells that change are few, and are what there is to learn. But one that waits
// to be traced must weigh nearly as much, or the network learns to jump the gun.
const (
	waitingWeight = 0.25
	reachedWeight = 2
	changedWeight = 4
	goalWeight    = 8
)

func (e *episode) targets(answers, phases []float32, round int, scale float32) {
	board := e.board(round)
	for cell, l := range e.now {
		was := e.before[cell]
		weight := scale
		if l.phase != was.phase && board[cell] != wallToken {
			weight *= changedWeight
		}
		phases[cell*phaseColumns+int(l.phase)] = weight
		switch {
		case board[cell] == wallToken:
			continue
		case cell == e.maze.Goal:
			weight = scale * goalWeight
		case l.traced != was.traced:
			weight = 2 * scale * changedWeight
		case l.phase == waiting:
			weight = scale * waitingWeight
		case l.phase != dropped:
			weight = scale * reachedWeight
		}
		teach(answers, cell, l.chance(), weight)
	}
}

// mark scores the cells' likeliest phases. The episode ends early if the network has lost
// the thread: later labels would then ask it for what it cannot know.
func (e *episode) mark(answers, phases []float32, round int) (score stats.Share, ended bool) {
	const traceMargin = 2 // between the logits of a cell that the network has traced
	mistakes, untraced := 0, 0
	for cell, l := range e.now {
		if likeliestPhase(phases, cell) != l.phase {
			mistakes++
		}
		if l.traced && answers[2*cell+1]-answers[2*cell] < traceMargin {
			untraced++
		}
	}
	lost := mistakes > e.maze.Width || untraced > 2
	return stats.Share{Count: len(e.now) - mistakes, Of: len(e.now)}, lost || e.linger < 0 || round == e.lastRound
}

// teach sets a cell's target to a probability of path.
func teach(answers []float32, cell int, chance, weight float32) {
	answers[2*cell], answers[2*cell+1] = weight*(1-chance), weight*chance
}

func saysPath(answers []float32, cell int) bool { return answers[2*cell+1] > answers[2*cell] }

func likeliestPhase(phases []float32, cell int) phase {
	return phase(argmax(phases[cell*phaseColumns:][:phaseColumns]))
}

func argmax(xs []float32) int { return slices.Index(xs, slices.Max(xs)) }
