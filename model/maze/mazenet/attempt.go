package mazenet

import (
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/maze"
)

// Result is a model's answer to a maze, exactly as it was revealed.
type Result struct {
	Index   int // among the entries given
	Answer  maze.Answer
	Verdict maze.Verdict
	// Attempts is 0 if the goal is unreachable: the network is not asked then.
	Attempts int
	// Steps and Rounds are those of the attempt that was kept. Only a looped
	// network has rounds.
	Steps, Rounds int

	reveals []diffusion.Reveal[symbol]
	chances [][]uint8 // of path, in 255ths, for each step and cell
}

// maxRecorded bounds the bytes of Result.chances.
const maxRecorded = 64 << 20

// decode makes attempts at a maze, and keeps the shortest valid path, or else
// the first attempt. The checker never changes an answer.
func decode(e maze.Entry, index int, o Options, think func(*query) error) (Result, error) {
	best := Result{Index: index, Verdict: e.Check(nil)}
	if best.Verdict.Status == maze.Unreachable {
		return best, nil
	}
	board := givens(e.Maze)
	for cell, marked := range e.Answer {
		if o.Keep && marked && board[cell] == maskToken {
			board[cell] = pathToken
		}
	}
	rng := diffusion.Stream(o.Seed, uint64(o.First+index))
	for n := 1; n <= 1+o.Restarts; n++ {
		r, err := attempt(e.Maze, slices.Clone(board), o, rng, think)
		if err != nil {
			return Result{}, err
		}
		if n == 1 || r.beats(best) {
			best = r
		}
		best.Index = index
		best.Attempts = n
		o.Temperature = 1
		// No later attempt could replace this one, so stopping only saves time.
		if best.Verdict.Status == maze.Shortest {
			break
		}
	}
	return best, nil
}

func (r Result) beats(other Result) bool {
	return r.Verdict.Valid() && (!other.Verdict.Valid() || r.Verdict.Marked < other.Verdict.Marked)
}

func attempt(m maze.Maze, board []symbol, o Options, rng *rand.Rand, think func(*query) error) (r Result, err error) {
	q := &query{maze: m, board: board, parts: []int{0}, logits: slices.Repeat([]float32{float32(math.Inf(-1))}, m.Cells()*numTokens)}
	sampler := diffusion.Sampler[symbol]{Mask: maskToken, Ordering: o.Ordering, Temperature: o.Temperature, Steps: o.Steps, Threshold: o.Threshold}
	reveals, err := sampler.Unmask(board, rng, func([]symbol) ([]float32, error) {
		err := think(q)
		r.Steps++
		if o.Record && r.Steps*m.Cells() <= maxRecorded {
			r.chances = append(r.chances, q.chances())
		}
		return q.logits, err
	})
	if o.Record {
		r.reveals = reveals
	}
	r.Answer = make(maze.Answer, m.Cells())
	r.Rounds = q.rounds
	for cell, token := range board {
		r.Answer[cell] = token == pathToken
	}
	r.Verdict = m.Check(r.Answer)
	return r, err
}

func (q *query) chances() []uint8 {
	chances := make([]uint8, len(q.board))
	var p [numTokens]float64
	for cell, token := range q.board {
		if token == maskToken {
			diffusion.Softmax(p[:], q.logits[cell*numTokens:][:numTokens], 1)
			chances[cell] = uint8(255*p[pathToken] + 0.5)
		}
	}
	return chances
}

// Draft is the answer as it stood after a number of steps, from 0 to Steps.
// It needs Options.Record.
func (r Result) Draft(steps int) maze.Draft {
	cells := len(r.Answer)
	d := maze.Draft{Answer: slices.Clone(r.Answer), Masked: make([]bool, cells), Confidence: slices.Repeat([]float32{1}, cells), Chance: make([]float32, cells)}
	for _, reveal := range r.reveals {
		cell := reveal.Cell
		if reveal.Step < steps {
			d.Confidence[cell] = reveal.Probability
			continue
		}
		d.Answer[cell] = false
		d.Masked[cell] = true
		if steps > 0 {
			d.Chance[cell] = float32(r.chances[min(steps, len(r.chances))-1][cell]) / 255
		}
	}
	return d
}

// Revealed counts the cells revealed as open and as path after each number of
// steps, from 0 to Steps. It needs Options.Record.
func (r Result) Revealed() (open, path []int) {
	open, path = make([]int, r.Steps+1), make([]int, r.Steps+1)
	for _, reveal := range r.reveals {
		if reveal.Token == pathToken {
			path[reveal.Step+1]++
		} else {
			open[reveal.Step+1]++
		}
	}
	for step := range r.Steps {
		open[step+1] += open[step]
		path[step+1] += path[step]
	}
	return open, path
}
