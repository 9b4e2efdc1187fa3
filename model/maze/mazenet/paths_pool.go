package mazenet

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/internal/graph"
	"unmask/model/maze"
	"unmask/model/metrics"
	"unmask/model/train"
)

// pool is the crops of one size that are under way. A step gives each a chunk of
// rounds, and its state is carried on to the next.
type pool struct {
	pathsOptions
	width, height int
	stream        int // the first of its random streams, of which each slot has two

	// What a checkpoint keeps. The rest of an excerpt follows from its slot and age.
	ages, boards, state []float32
}

// excerpt is a crop with its answer, and how it is to be unmasked.
type excerpt struct {
	maze.Maze
	answer maze.Answer
	rounds int     // enough for news to run along the path and back
	chunks int     // steps that it stays in its slot
	given  float64 // the share of cells revealed at the start
	reveal bool    // whether cells are revealed as the network becomes sure of them
	noise  float32
}

// lossEvery is the number of rounds between two readings of the answer in training.
const lossEvery = 4

func newPool(o pathsOptions, width, height, slots, stream int) *pool {
	return &pool{
		pathsOptions: o, width: width, height: height, stream: stream,
		ages: make([]float32, slots), boards: make([]float32, slots*width*height), state: make([]float32, slots*width*height*o.State),
	}
}

func (p *pool) cells() int { return p.width * p.height }

// graph builds the loss of a chunk, and its last state and answers. Its inputs are
// the network's three, and then the targets of each reading.
func (p *pool) graph(boards int) (b *graph.Builder, loss graph.Value, last []graph.Value) {
	b = graph.New()
	states := p.rounds(b, boards, p.width, p.height, p.Chunk)
	for round := lossEvery; round <= p.Chunk; round += lossEvery {
		answers := p.answer(b, states[round-1])
		sum := b.CrossEntropy(answers, b.Input(answers.Rows, answers.Cols))
		if last != nil {
			sum = b.Add(sum, loss)
		}
		loss, last = sum, []graph.Value{states[round-1], answers}
	}
	return b, b.Sum(loss), last
}

func (p *pool) draw(mazes []maze.Entry, rng *rand.Rand) excerpt {
	m, path := crop(mazes[rng.IntN(len(mazes))], p.width, p.height, rng)
	e := excerpt{Maze: m, answer: m.Mark(path), rounds: int(p.Patience * float64(len(path))), reveal: rng.IntN(2) == 0}
	e.chunks = 1 + (e.rounds+lossEvery)/p.Chunk + rng.IntN(2)
	if rng.IntN(16) == 0 {
		e.chunks += rng.IntN(8) // a finished answer has to hold
	}
	if rng.IntN(8) == 0 {
		e.given = rng.Float64() * rng.Float64()
	}
	e.noise = float32(p.Noise) * float32(rng.IntN(3)) / 2
	return e
}

// begin puts an excerpt in a slot.
func (p *pool) begin(slot int, e excerpt, rng *rand.Rand) {
	clear(p.state[slot*p.cells()*p.State:][:p.cells()*p.State])
	for cell, token := range givens(e.Maze) {
		if token == maskToken && rng.Float64() < e.given {
			token = label(e.answer[cell])
		}
		p.boards[slot*p.cells()+cell] = float32(token)
	}
}

// feed writes a slot's inputs, and returns its excerpt.
func (p *pool) feed(in [][]float32, slot int, step train.Step, mazes []maze.Entry, scale float32) excerpt {
	age, began := int(p.ages[slot]), step
	began.Number -= age
	rng := began.Rand(p.stream + 2*slot)
	e := p.draw(mazes, rng)
	if age == 0 {
		p.begin(slot, e, rng)
	}
	board := make([]symbol, p.cells())
	for cell := range board {
		board[cell] = symbol(p.boards[slot*p.cells()+cell])
	}
	p.encode(in, e.Maze, board)
	disturb(in[1], p.state[slot*len(in[1]):][:len(in[1])], e.noise, step.Rand(p.stream+2*slot+1))
	for reading, targets := range in[3:] {
		weight := scale
		if age*p.Chunk+(reading+1)*lossEvery < e.rounds {
			weight *= float32(p.Early)
		}
		clear(targets)
		for cell, token := range board {
			if token == maskToken {
				targets[2*cell+int(label(e.answer[cell])-openToken)] = weight
			}
		}
	}
	return e
}

// revealMargin is the gap between two logits at the decoder's default τ.
var revealMargin = float32(math.Log(Defaults().Threshold / (1 - Defaults().Threshold)))

// take stores a slot's outputs. If its excerpt has ended, it reports whether the answer was exact.
func (p *pool) take(out [][]float32, slot int, e excerpt) (ended, exact bool) {
	state, answers := out[0], out[1]
	copy(p.state[slot*len(state):], state)
	board, exact := p.boards[slot*p.cells():][:p.cells()], true
	for cell, token := range board {
		if symbol(token) != maskToken {
			continue
		}
		margin := answers[2*cell+1] - answers[2*cell]
		exact = exact && margin > 0 == e.answer[cell]
		if e.reveal && max(margin, -margin) >= revealMargin {
			board[cell] = float32(label(e.answer[cell]))
		}
	}
	if p.ages[slot]++; int(p.ages[slot]) < e.chunks {
		return false, false
	}
	p.ages[slot] = 0
	return true, exact
}

// advance gives every slot a chunk, micro of them to a run of the program.
func (p *pool) advance(program graph.Program, micro int, step train.Step, mazes []maze.Entry, weight float32, score *metrics.Share) (loss float64, err error) {
	excerpts := make([]excerpt, len(p.ages))
	scale := weight / float32(len(p.boards)*p.Chunk/lossEvery)
	err = program.Run(len(excerpts)/micro, func(run int, in [][]float32) {
		for i := range micro {
			excerpts[run*micro+i] = p.feed(share(in, i, micro), run*micro+i, step, mazes, scale)
		}
	}, func(run int, out [][]float32) {
		loss += float64(out[0][0])
		for i := range micro {
			if ended, exact := p.take(share(out[1:], i, micro), run*micro+i, excerpts[run*micro+i]); ended {
				if score.Of++; exact {
					score.Count++
				}
			}
		}
	})
	return loss, err
}

func (p *pool) name() string { return fmt.Sprintf("%dx%d", p.width, p.height) }

// tensors share the pool's memory.
func (p *pool) tensors() []graph.Tensor {
	tensor := func(name string, data []float32) graph.Tensor {
		return graph.Tensor{Name: p.name() + "." + name, Shape: graph.Shape{Rows: len(p.ages), Cols: len(data) / len(p.ages)}, Data: data}
	}
	return []graph.Tensor{tensor("ages", p.ages), tensor("boards", p.boards), tensor("state", p.state)}
}

// check refuses what no run could have saved.
func (p *pool) check() error {
	outside := func(values []float32, limit int) bool {
		return slices.ContainsFunc(values, func(x float32) bool { return !(x >= 0 && x < float32(limit)) })
	}
	if outside(p.ages, 1<<24) || outside(p.boards, numTokens) {
		return errors.New("the checkpoint's crops are damaged")
	}
	return nil
}
