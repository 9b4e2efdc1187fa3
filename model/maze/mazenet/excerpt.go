package mazenet

import (
	"math/rand/v2"
	"slices"

	"unmask/model/maze"
	"unmask/model/stats"
)

// excerpt is a lesson on a crop and its stretch of labelled path.
type excerpt struct {
	maze.Maze
	path   []int
	place  []int    // of each cell along the path, or -1
	given  []symbol // the board at the start
	timed  bool     // whether rounds have labels of their own
	reveal bool     // whether cells are revealed once their answer is due
	linger int      // rounds for which the finished answer has to hold
}

func (o pathsOptions) beginExcerpt(p *pool, _, _ int, mazes []maze.Entry, rng *rand.Rand) slot {
	whole := mazes[rng.IntN(len(mazes))]
	if o.Symmetries {
		whole = augmented([]maze.Entry{whole}, rng)
	}
	m, path := crop(whole, p.width, p.height, rng)
	e := newExcerpt(m, path, o.Timed, rng)
	s := slot{e, m, float32(o.Noise) * float32(rng.IntN(3)) / 2}
	if o.Symmetries {
		s.lesson = newStepwise(e, rng)
	}
	return s
}

func newExcerpt(m maze.Maze, path []int, timed bool, rng *rand.Rand) excerpt {
	e := excerpt{Maze: m, path: path, place: slices.Repeat([]int{-1}, m.Cells()), given: givens(m), timed: timed, linger: 2}
	e.reveal = rng.IntN(4) > 0 && timed
	for i, cell := range path {
		e.place[cell] = i
	}
	if rng.IntN(8) == 0 {
		share := rng.Float64() * rng.Float64()
		for cell, token := range e.given {
			if token == maskToken && rng.Float64() < share {
				e.given[cell] = label(e.place[cell] >= 0)
			}
		}
	}
	if rng.IntN(16) == 0 {
		e.linger += rng.IntN(64)
	}
	return e
}

// due is the round after which a cell can know its answer, if news travels a cell
// a round: from the goal to the start, back along the path, and then to all the rest.
func (e excerpt) due(cell int) int {
	if i := e.place[cell]; i >= 0 {
		return len(e.path) + 1 + i
	}
	return e.finished()
}

func (e excerpt) finished() int { return 2*len(e.path) + 1 }

func (e excerpt) board(rounds int) []symbol {
	board := slices.Clone(e.given)
	for cell, token := range board {
		if e.reveal && token == maskToken && rounds >= e.due(cell) {
			board[cell] = label(e.place[cell] >= 0)
		}
	}
	return board
}

// phaseOf is the label of the path's cell i after a round: the way on, once news
// from the goal can have reached it. Cells off the path have no such label.
func (e excerpt) phaseOf(i, round int) phase {
	switch {
	case round < len(e.path)-i:
		return waiting
	case i == len(e.path)-1:
		return source
	}
	beside := e.Beside(e.path[i])
	return phase(slices.Index(beside[:], e.path[i+1]))
}

// targets teaches a cell to be unsure until its answer is due.
func (e excerpt) targets(answers, phases []float32, round int, scale float32) {
	if !e.timed {
		e.untimedTargets(answers, round, scale)
		return
	}
	const unsure = 0.2
	for cell, i := range e.place {
		chance := float32(0)
		weight := scale
		due := e.due(cell)
		switch {
		case e.Walls[cell]:
			continue
		case round < due:
			chance = unsure
		case i >= 0:
			chance = 1
		}
		if i >= 0 && round >= due-1 && round <= due {
			weight *= 2 * changedWeight
		}
		teach(answers, cell, chance, weight)
	}
	e.phaseTargets(phases, round, scale)
}

func (e excerpt) phaseTargets(phases []float32, round int, scale float32) {
	for i, cell := range e.path {
		weight := 2 * scale
		if arrival := len(e.path) - i; round >= arrival-1 && round <= arrival {
			weight *= changedWeight
		}
		phases[cell*phaseColumns+int(e.phaseOf(i, round))] = weight
	}
}

// untimedTargets asks every round for the finished path, and cares less before it is due.
func (e excerpt) untimedTargets(answers []float32, round int, scale float32) {
	const earlyWeight = 0.2
	if round < e.finished() {
		scale *= earlyWeight
	}
	for cell, token := range e.given {
		if token == maskToken {
			answers[2*cell+int(label(e.place[cell] >= 0)-openToken)] = scale
		}
	}
}

// mark counts the cells whose answer is due and wrong, and the path's cells whose phase is wrong.
func (e excerpt) mark(answers, phases []float32, round int) (score stats.Share, ended bool) {
	wrongAnswers, wrongPhases := 0, 0
	for cell, i := range e.place {
		onPath := i >= 0
		if e.given[cell] == maskToken && round >= e.due(cell) && saysPath(answers, cell) != onPath {
			wrongAnswers++
		}
		if onPath && likeliestPhase(phases, cell) != e.phaseOf(i, round) {
			wrongPhases++
		}
	}
	return e.judge(wrongAnswers, wrongPhases, round-e.finished())
}

// judge ends a lesson that is so many rounds past its finish, and scores it if it is exact.
func (e excerpt) judge(wrongAnswers, wrongPhases, past int) (score stats.Share, ended bool) {
	// Once the network has lost the thread, timed labels ask for what it cannot know.
	lost := e.timed && (wrongPhases > 3 || wrongAnswers > 2 && past < 0)
	switch {
	case !lost && past < e.linger:
		return score, false
	case wrongAnswers == 0 && past >= 0:
		return stats.Share{Count: 1, Of: 1}, true
	}
	return stats.Share{Of: 1}, true
}
