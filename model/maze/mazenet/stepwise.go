package mazenet

import (
	"math/rand/v2"
	"slices"

	"unmask/model/stats"
)

// stepwise is an excerpt of a turned or mirrored maze. Nothing tells which of two
// equal ways its label took, so the network is asked only for the cell that
// follows the revealed part of the path.
type stepwise struct {
	excerpt
	pace int // cells of the path that are revealed after each chunk
}

// paces are mostly far above the decoder's, which is 1, so that the search gets its share of training.
var paces = []int{1, 3, 8, 8, 16, 16, 32, 32}

func newStepwise(e excerpt, rng *rand.Rand) stepwise {
	e.given = givens(e.Maze)
	return stepwise{e, paces[rng.IntN(len(paces))]}
}

// arrival is the first chunk, counted from 0, by whose end the start's neighbours can know the way.
func (s stepwise) arrival() int { return len(s.path) / roundsPerRun }

// revealed counts the cells of the path, from the start, that a chunk is shown.
func (s stepwise) revealed(chunk int) int {
	return min(1+max(0, chunk-s.arrival())*s.pace, len(s.path)-1)
}

func (s stepwise) finished() int {
	return (s.arrival() + (len(s.path)-2+s.pace-1)/s.pace + 1) * roundsPerRun
}

func (s stepwise) board(rounds int) []symbol {
	board := slices.Clone(s.given)
	for _, cell := range s.path[:s.revealed(rounds/roundsPerRun)] {
		board[cell] = pathToken
	}
	return board
}

// targets asks for answers only in the later half of a chunk, when its reveals have been noticed.
func (s stepwise) targets(answers, phases []float32, round int, scale float32) {
	s.phaseTargets(phases, round, scale)
	if (round-1)%roundsPerRun < roundsPerRun/2 {
		return
	}
	chunk := (round - 1) / roundsPerRun
	next := s.revealed(chunk)
	ahead := s.Beside(s.path[next-1])
	for cell, i := range s.place {
		chance := float32(0.5)
		weight := scale
		switch {
		case s.given[cell] != maskToken, i >= 0 && i < next: // it is shown
			continue
		case next == len(s.path)-1:
			chance = 0
		case round > len(s.path) && slices.Contains(ahead[:], cell):
			weight *= changedWeight
			if i == next {
				chance = 1
			}
		}
		teach(answers, cell, chance, weight)
	}
}

// mark takes any direction for right, since the label's is one of several.
func (s stepwise) mark(answers, phases []float32, round int) (score stats.Share, ended bool) {
	wrongAnswers, wrongPhases := 0, 0
	for cell, i := range s.place {
		if i < 0 && s.given[cell] == maskToken && round >= s.finished() && saysPath(answers, cell) {
			wrongAnswers++
		}
		if i >= 0 && (likeliestPhase(phases, cell) == waiting) != (s.phaseOf(i, round) == waiting) {
			wrongPhases++
		}
	}
	return s.judge(wrongAnswers, wrongPhases, round-s.finished())
}
