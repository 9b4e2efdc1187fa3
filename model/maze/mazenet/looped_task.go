package mazenet

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"unmask/model/maze"
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
	"unmask/model/stats"
	"unmask/model/train"
)

// A lesson is what a maze shows the looped network, and asks of it, round by round.
type lesson interface {
	// board is what the network is shown after so many rounds.
	board(rounds int) []symbol
	// targets writes a round's labels, times scale.
	targets(answers, phases []float32, round int, scale float32)
	// mark scores the outputs of a step's last round, and reports whether the lesson has ended.
	mark(answers, phases []float32, round int) (score stats.Share, ended bool)
}

// A slot is a place in a batch, with the lesson under way there.
type slot struct {
	lesson
	maze  maze.Maze
	noise float32 // added to the state between steps, so that it learns to hold
}

// A pool is the slots for mazes of one size.
type pool struct {
	width, height, size int
	metric              string // the name of its score
	// streams numbers a slot's random streams: for its lesson, and for its noise.
	streams            func(slot int) (lesson, noise int)
	training, checking runner.Program

	slots []slot
	// What a checkpoint keeps. A lesson follows from its slot and its age in steps.
	ages, state []float32
}

func (p *pool) cells() int { return p.width * p.height }

// emptied returns the pool with no lesson begun.
func (p pool) emptied(channels int) pool {
	p.slots = make([]slot, p.size)
	p.ages = make([]float32, p.size)
	p.state = make([]float32, p.size*p.cells()*channels)
	return p
}

// loopedTask trains by truncated back-propagation: a step gives the lesson in each
// slot a chunk of rounds, and the network's state is carried on to the next.
type loopedTask struct {
	*dataset
	net   looped
	chunk int
	pools []pool
	grow  float64 // the share of the run by which the last pool has joined the first
	// begin starts the lesson of a slot at a step, with one of some mazes.
	begin   func(p *pool, slot, step int, mazes []maze.Entry, rng *rand.Rand) slot
	decoder *decoder
}

// ready completes a new task.
func (t *loopedTask) ready() (train.Task, error) {
	const maxCarried = 1 << 28
	carried := 0
	for k, p := range t.pools {
		carried += p.size * p.cells() * t.net.State
		if carried > maxCarried {
			return nil, errors.New("the state of such a batch would take more than 1 GB: use a smaller batch")
		}
		t.pools[k] = p.emptied(t.net.State)
	}
	t.describe(loopedFamily, t.net, t.net.unrolled(1, 2, 2, 1))
	return t, nil
}

// unrolled builds the loss of count rounds, and its last state, answers and phases. Its
// inputs are the tokens, the state, a mark on the goal, and two kinds of target for each round.
func (n looped) unrolled(boards, width, height, count int) runner.Graph {
	b := graph.New()
	rows := boards * width * height
	g := runner.Graph{Builder: b, Boards: boards}
	next := n.rule(b, b.Input(rows, inputColumns), width, height)
	state := b.Input(rows, n.State)
	isGoal := b.Input(rows, n.State)
	for round := range count {
		state = next(state, b.Pool(b.Mul(state, isGoal), width*height, 1))
		answers, phases := answerHead(b, state), dense(b, "phase", state, phaseColumns, graph.Free)
		sum := b.CrossEntropy(answers, b.Input(rows, answers.Cols))
		sum = b.Add(sum, b.CrossEntropy(phases, b.Input(rows, phases.Cols)))
		if round > 0 {
			sum = b.Add(sum, g.Loss)
		}
		g.Loss = sum
		g.Outputs = []graph.Value{state, answers, phases}
	}
	g.Loss = b.Sum(g.Loss)
	return g
}

// encode writes the tokens and the goal of one board of unrolled.
func (n looped) encode(in [][]float32, m maze.Maze, board []symbol) {
	setOnes(in[2][m.Goal*n.State:][:n.State])
	for cell := range board {
		in[0][cell*inputColumns+inputColumn(m, board, cell)] = 1
	}
}

func (t *loopedTask) Start(session graph.Session, capacity graph.Capacity) error {
	c := &runner.Compiler{Session: session}
	t.decoder = newDecoder(t.net, c, capacity, t.valid)
	for k := range t.pools {
		p := &t.pools[k]
		g := t.net.unrolled(runner.Dividing(capacity, p.cells(), p.size), p.width, p.height, t.chunk)
		p.checking, p.training = c.Forward(g), c.Training(g)
	}
	return c.Err
}

func (t *loopedTask) Gradient(_ context.Context, step train.Step) (loss float64, scores train.Metrics, err error) {
	joined := len(t.pools)
	if step.Done < t.grow {
		joined = 1 + int(step.Done/t.grow*float64(len(t.pools)-1))
	}
	scores = train.Metrics{}
	for _, p := range t.pools[:joined] {
		part, score, err := t.advance(&p, p.training, step, t.train, joined)
		if err != nil {
			return 0, nil, err
		}
		loss += part
		if score.Of > 0 {
			scores[p.metric] = score.Value()
		}
	}
	return loss, scores, nil
}

// advance gives every slot of a pool a chunk. Its loss is that of one among so many pools.
func (t *loopedTask) advance(p *pool, program runner.Program, step train.Step, mazes []maze.Entry, pools int) (loss float64, score stats.Share, err error) {
	scale := 1 / float32(pools) / float32(p.size*p.cells()*t.chunk)
	state := func(i int) []float32 { return p.state[i*p.cells()*t.net.State:][:p.cells()*t.net.State] }
	sums, err := program.Run(p.size, func(i int, in [][]float32) {
		s := &p.slots[i]
		age := int(p.ages[i])
		lesson, noise := p.streams(i)
		if s.lesson == nil {
			began := train.Step{Number: step.Number - age, Seed: step.Seed}
			*s = t.begin(p, i, began.Number, mazes, began.Rand(lesson))
		}
		t.net.encode(in, s.maze, s.board(age*t.chunk))
		disturb(in[1], state(i), s.noise, step.Rand(noise))
		for round := range t.chunk {
			s.targets(in[3+2*round], in[4+2*round], age*t.chunk+round+1, scale)
		}
	}, func(i int, out [][]float32) {
		copy(state(i), out[0])
		p.ages[i]++
		marks, ended := p.slots[i].mark(out[1], out[2], int(p.ages[i])*t.chunk)
		score.Count += marks.Count
		score.Of += marks.Of
		if ended {
			p.slots[i] = slot{}
			p.ages[i] = 0
			clear(state(i))
		}
	})
	return sums.Loss, score, err
}

// disturb copies a state, with noise of at most that size.
func disturb(to, from []float32, noise float32, rng *rand.Rand) {
	var bits uint64
	for i, x := range from {
		if i%8 == 0 {
			bits = rng.Uint64()
		}
		to[i] = x + noise*float32(int8(bits))/128
		bits >>= 8
	}
}

func (t *loopedTask) Evaluate(ctx context.Context) (train.Evaluation, error) {
	const heldOutRounds = 256
	result, err := t.decoder.validate(ctx, t.valid, Defaults())
	steps := max(1, heldOutRounds/t.chunk)
	for _, p := range t.pools {
		p = p.emptied(t.net.State)
		for number := 1; number <= steps && err == nil; number++ {
			var loss float64
			loss, _, err = t.advance(&p, p.checking, train.Step{Number: number, Seed: validationSeed}, t.valid, len(t.pools))
			result.Loss += loss / float64(steps)
		}
	}
	return result, err
}

// State is each pool's ages and state in turn, and shares their memory.
func (t *loopedTask) State() (tensors []graph.Tensor) {
	for _, p := range t.pools {
		name := fmt.Sprintf("%dx%d", p.width, p.height)
		tensors = append(tensors,
			graph.Tensor{Name: name + ".ages", Shape: graph.Shape{Rows: p.size, Cols: 1}, Data: p.ages},
			graph.Tensor{Name: name + ".state", Shape: graph.Shape{Rows: p.size * p.cells(), Cols: t.net.State}, Data: p.state})
	}
	return tensors
}

var errForeignLessons = errors.New("the checkpoint's lessons do not fit this run")

func (t *loopedTask) Restore(saved []graph.Tensor) error {
	oldest := float32(2*t.cells() + 128) // out and back through every cell at a round a step, and then lingering
	impossible := func(age float32) bool { return !(age >= 0 && age <= oldest) }
	own := t.State()
	if !slices.EqualFunc(own, saved, func(a, b graph.Tensor) bool { return a.Shape == b.Shape }) {
		return errForeignLessons
	}
	for i, tensor := range own {
		copy(tensor.Data, saved[i].Data)
	}
	for _, p := range t.pools {
		if slices.ContainsFunc(p.ages, impossible) {
			return errForeignLessons
		}
		clear(p.slots)
	}
	return nil
}
