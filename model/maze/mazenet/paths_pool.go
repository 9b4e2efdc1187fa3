package mazenet

import (
	"fmt"

	"unmask/model/internal/engine/graph"
	"unmask/model/internal/engine/runner"
	"unmask/model/internal/stats"
	"unmask/model/maze"
	"unmask/model/train"
)

// pool is the crops of one size that are under way. A step gives each a chunk of
// rounds, and its state is carried on to the next.
type pool struct {
	pathsOptions
	width, height int
	stream        int // the first of its random streams, of which each slot has two

	// What a checkpoint keeps. An excerpt follows from its slot and its age in steps.
	ages, state []float32
}

func (p *pool) cells() int { return p.width * p.height }

func (p *pool) graph(boards int) runner.Graph {
	return p.unrolled(boards, p.width, p.height, p.Chunk)
}

// feed writes a slot's inputs, and returns its excerpt.
func (p *pool) feed(in [][]float32, slot int, step train.Step, mazes []maze.Entry, scale float32) excerpt {
	age, began := int(p.ages[slot]), step
	began.Number -= age
	rng := began.Rand(p.stream + 2*slot)
	m, path := crop(mazes[rng.IntN(len(mazes))], p.width, p.height, rng)
	e := newExcerpt(m, path, p.Noise, rng)
	e.reveal = e.reveal && p.Timed
	p.encode(in, m, e.board(age*p.Chunk))
	disturb(in[1], p.state[slot*len(in[1]):][:len(in[1])], e.noise, step.Rand(p.stream+2*slot+1))
	for i := range p.Chunk {
		answers, phases, round := in[3+2*i], in[4+2*i], age*p.Chunk+i+1
		if p.Timed {
			e.timedTargets(answers, phases, round, scale)
		} else {
			e.finalTargets(answers, round, scale)
		}
	}
	return e
}

// take stores a slot's outputs, and scores its excerpt if that has ended.
func (p *pool) take(out [][]float32, slot int, e excerpt, exact *stats.Share) {
	state := p.state[slot*len(out[0]):][:len(out[0])]
	copy(state, out[0])
	p.ages[slot]++
	round := int(p.ages[slot]) * p.Chunk
	ofAnswer, ofPhase := e.mistakes(out[1], out[2], round)
	// Once the network has lost the thread, timed labels ask for what it cannot know.
	if lost := p.Timed && (ofPhase > 3 || ofAnswer > 2 && round < e.finished()); !lost && round < e.finished()+e.linger {
		return
	}
	if exact.Of++; ofAnswer == 0 && round >= e.finished() {
		exact.Count++
	}
	p.ages[slot] = 0
	clear(state)
}

// advance gives every slot a chunk.
func (p *pool) advance(program runner.Program, step train.Step, mazes []maze.Entry, weight float32, exact *stats.Share) (loss float64, err error) {
	excerpts := make([]excerpt, len(p.ages))
	scale := weight / float32(len(p.ages)*p.cells()*p.Chunk)
	sums, err := program.Run(len(excerpts),
		func(slot int, in [][]float32) { excerpts[slot] = p.feed(in, slot, step, mazes, scale) },
		func(slot int, out [][]float32) { p.take(out, slot, excerpts[slot], exact) })
	return sums.Loss, err
}

func (p *pool) name() string { return fmt.Sprintf("%dx%d", p.width, p.height) }

// tensors share the pool's memory.
func (p *pool) tensors() []graph.Tensor {
	return []graph.Tensor{
		{Name: p.name() + ".ages", Shape: graph.Shape{Rows: len(p.ages), Cols: 1}, Data: p.ages},
		{Name: p.name() + ".state", Shape: graph.Shape{Rows: len(p.ages) * p.cells(), Cols: p.State}, Data: p.state},
	}
}
