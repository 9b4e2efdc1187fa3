package mazenet

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/maze"
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
	"unmask/model/train"
)

// denoiser is a network that reads a partly masked maze afresh at each step.
type denoiser interface {
	check() error
	maxCells() int
	// forward declares the inputs that encode fills, and returns [boards×cells, classes] logits.
	forward(b *graph.Builder, boards, width, height int) graph.Value
	// encode writes one board's zeroed inputs, at a time from 0 to 1.
	encode(in [][]float32, m maze.Maze, board []symbol, time float64)
}

const classes = numTokens - 1 // all but maskToken

// stateless decodes with a denoiser.
type stateless struct{ denoiser }

func (n stateless) Params() []graph.Param { return n.inference(graph.Capacity{}, 1, 2, 2).Params() }

func (n stateless) inference(_ graph.Capacity, boards, width, height int) runner.Graph {
	b := graph.New()
	return runner.Graph{Builder: b, Boards: boards, Outputs: []graph.Value{n.forward(b, boards, width, height)}}
}

// feed gives as the time the share of the maze's unknown cells still masked.
func (n stateless) feed(q *query, _ int, in [][]float32) {
	unknown := q.maze.OpenCells() - 2
	n.encode(in, q.maze, q.board, float64(countMasked(q.board))/float64(unknown))
}

func (stateless) take(q *query, _ int, out [][]float32) {
	for cell := range q.board {
		copy(q.logits[cell*numTokens+int(wallToken):], out[0][cell*classes:][:classes])
	}
}

func (stateless) think(q *query, _ Options, ask func(*query) error) error { return ask(q) }

type maskedOptions struct {
	fixedSet
	Bare      float64 `json:"bare" help:"The share of each batch in which every cell is masked."`
	EvalSteps int     `json:"eval_steps" help:"The most steps that an evaluation takes over a maze; 0 is no limit."`
}

// maskedTask trains a denoiser as GridDiT was trained: on the cross-entropy of the
// masked cells of solved mazes, turned and mirrored.
type maskedTask struct {
	maskedOptions
	*dataset
	net                denoiser
	batch              int
	training, checking runner.Program
	decoder            *decoder
}

func (o maskedOptions) newTask(ctx context.Context, setup train.Setup, family string, net denoiser) (train.Task, error) {
	t := &maskedTask{maskedOptions: o, net: net, batch: setup.Batch}
	err := cmp.Or(net.check(), valid.Within("bare", t.Bare, 0, 1), valid.Within("eval_steps", t.EvalSteps, 0, MaxSteps))
	if err == nil && setup.Data == "" {
		err = checkCells(net, t.Side, t.Side) // before the work of generating
	}
	if err == nil {
		t.dataset, err = o.load(ctx, setup)
	}
	if err != nil {
		return nil, err
	}
	if err = checkCells(net, t.width, t.height); err == nil {
		t.describe(family, net, t.graph(1))
	}
	return t, err
}

// graph builds the loss and the logits. Its last input is the targets.
func (t *maskedTask) graph(boards int) runner.Graph {
	b := graph.New()
	logits := t.net.forward(b, boards, t.width, t.height)
	loss := b.Sum(b.CrossEntropy(logits, b.Input(logits.Rows, logits.Cols)))
	return runner.Graph{Builder: b, Boards: boards, Loss: loss, Outputs: []graph.Value{logits}}
}

func (t *maskedTask) Start(session graph.Session, capacity graph.Capacity) error {
	c := &runner.Compiler{Session: session}
	t.decoder = newDecoder(stateless{t.net}, c, capacity, t.valid)
	g := t.graph(runner.Dividing(capacity, t.cells(), t.batch))
	t.checking, t.training = c.Forward(g), c.Training(g)
	return c.Err
}

// example is a solved maze with some of its labels masked.
type example struct {
	maze.Entry
	board []symbol
	time  float64
}

// corrupt masks each label with probability sin(πt/2), the cosine-high schedule.
// Walls and ends are never masked.
func corrupt(solved maze.Entry, time float64, rng *rand.Rand) example {
	e := example{solved, givens(solved.Maze), time}
	for cell, token := range e.board {
		if token == maskToken && rng.Float64() >= math.Sin(math.Pi*time/2) {
			e.board[cell] = label(e.Answer[cell])
		}
	}
	return e
}

func (t *maskedTask) drawExamples(mazes []maze.Entry, n int, step train.Step) []example {
	examples := make([]example, n)
	for i := range examples {
		rng := step.Rand(i)
		examples[i] = corrupt(augmented(mazes, rng), min(1, diffusion.Stratified(i, n, rng)/(1-t.Bare)), rng)
	}
	return examples
}

func (t *maskedTask) Gradient(ctx context.Context, step train.Step) (float64, train.Metrics, error) {
	loss, accuracy, err := t.measure(ctx, t.training, t.drawExamples(t.train, t.batch, step))
	return loss, train.Metrics{accuracyName: accuracy}, err
}

// measure gives the mean cross-entropy and accuracy over the examples' masked cells.
func (t *maskedTask) measure(ctx context.Context, program runner.Program, examples []example) (loss, accuracy float64, err error) {
	hidden, right := 0, 0
	for _, e := range examples {
		hidden += countMasked(e.board)
	}
	hidden = max(hidden, 1)
	// A large batch takes too long to wait for Stop.
	const runsBetweenChecks = 16
	for part := range slices.Chunk(examples, runsBetweenChecks*program.Boards) {
		sums, err := program.Run(len(part), func(i int, in [][]float32) {
			t.net.encode(in, part[i].Maze, part[i].board, part[i].time)
			part[i].eachMasked(func(cell, class int) { in[len(in)-1][cell*classes+class] = 1 / float32(hidden) })
		}, func(i int, out [][]float32) {
			part[i].eachMasked(func(cell, class int) {
				if argmax(out[0][cell*classes:][:classes]) == class {
					right++
				}
			})
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return 0, 0, err
		}
		loss += sums.Loss
	}
	return loss, float64(right) / float64(hidden), nil
}

func (e example) eachMasked(visit func(cell, class int)) {
	for cell, token := range e.board {
		if token == maskToken {
			visit(cell, int(label(e.Answer[cell])-wallToken))
		}
	}
}

func (t *maskedTask) Evaluate(ctx context.Context) (train.Evaluation, error) {
	o := Defaults()
	o.Steps = t.EvalSteps
	result, err := t.decoder.validate(ctx, t.valid, o)
	if err == nil {
		examples := t.drawExamples(t.valid, 2*len(t.valid), train.Step{Seed: validationSeed})
		result.Loss, result.Metrics["held_out_accuracy"], err = t.measure(ctx, t.checking, examples)
	}
	return result, err
}
