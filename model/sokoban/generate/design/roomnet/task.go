package roomnet

import (
	"cmp"
	"context"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/train"
)

type options struct {
	nets.Gated
	Dropout float32 `json:"dropout" help:"The share of the values inside each block that a training step leaves out."`
}

var usualOptions = options{Gated: nets.Gated{Channels: 32, Blocks: 8, Early: 3}, Dropout: 0.15}

// Preset is the recipe of sokoban-design.
func Preset() train.Preset {
	return train.Preset{
		Name: "sokoban-design", Puzzle: modelfile.Design,
		Summary: "Learns to draw levels of any size from those that people made",
		Data:    "levels of up to 24×24 and 24 boxes, in a zip, a folder or a file",
		Options: usualOptions,
		Tune:    func(s *train.Settings) { s.Batch = 32 },
		New:     train.WithOptions(newTask),
	}
}

func newTask(ctx context.Context, setup train.Setup, o options) (train.Task, error) {
	t := &task{net: &Net{Gated: o.Gated, Searched: true}, dropout: o.Dropout, settings: setup.Settings}
	err := cmp.Or(o.Check(), valid.Within("dropout", float64(o.Dropout), 0, 0.9))
	if err == nil && setup.Architecture != nil {
		t.net, err = Open(*setup.Architecture)
	}
	if err != nil {
		return nil, err
	}
	return t, t.load(ctx, setup.Data)
}

type task struct {
	train.Description
	net          *Net
	dropout      float32
	settings     train.Settings
	train, valid []example

	training, checking set
	drafter            *Drafter
	yardstick          *train.Yardstick[sokoban.Board]
}

// set is examples in all their orientations, and for each shape of grid those on it and their program.
type set struct {
	shapes   []shape // of each
	turned   map[shape][]turned
	programs map[shape]runner.Program
}

type turned struct {
	*example
	turn sokoban.Symmetry
}

// parts is how many shapes of grid a batch is shared among, at most.
const parts = 8

func (t *task) Start(session graph.Session, capacity graph.Capacity) error {
	c := runner.Compiler{Session: session}
	compile := func(examples []example, dropout float32, as func(runner.Graph) runner.Program) set {
		s := set{turned: map[shape][]turned{}, programs: map[shape]runner.Program{}}
		for i, l := range examples {
			for turn := range sokoban.Symmetries {
				grid := shapeOf(l.board.Width, l.board.Height)
				if turn&1 != 0 {
					grid = shape{grid.height, grid.width}
				}
				if s.turned[grid] == nil {
					boards := runner.Dividing(capacity, grid.cells(), (t.settings.Batch+parts-1)/parts)
					s.programs[grid] = as(t.lossGraph(grid, boards, dropout))
				}
				s.shapes = append(s.shapes, grid)
				s.turned[grid] = append(s.turned[grid], turned{&examples[i], turn})
			}
		}
		return s
	}
	t.training = compile(t.train, t.dropout, c.Training)
	t.checking = compile(t.valid, 0, c.Forward)
	t.drafter = NewDrafter(t.net, session)
	return c.Err
}

// earlyWeight is the share of the loss given to the early heads.
const earlyWeight = 0.15

// lossGraph declares dropout's seed, the network's inputs, and then the targets of its two heads.
func (t *task) lossGraph(s shape, boards int, dropout float32) runner.Graph {
	b := graph.New()
	out := t.net.forward(b, s, boards, graph.Drop{Rate: dropout, Seed: b.Input(1, 1)})
	tiles := b.Input(boards*s.cells(), numTokens)
	pieces := b.Input(boards*s.cells(), numPieces)
	cost := func(logits, targets graph.Value) graph.Value { return b.Sum(b.CrossEntropy(logits, targets)) }
	terms := []runner.Term{{Name: "tile_loss", Sum: cost(out.Last.Tiles, tiles)}, {Name: "start_loss", Sum: cost(out.Last.Pieces, pieces)}}
	early := b.Affine(b.Add(cost(out.Early.Tiles, tiles), cost(out.Early.Pieces, pieces)), earlyWeight, 0)
	return runner.Graph{Builder: b, Boards: boards, Terms: terms, Loss: b.Add(b.Add(terms[0].Sum, terms[1].Sum), early)}
}

func (t *task) Gradient(_ context.Context, step train.Step) (float64, train.Metrics, error) {
	return t.run(t.training, step)
}

// run draws a step's batch. Each part has one shape of grid, as often as the examples have it.
func (t *task) run(s set, step train.Step) (loss float64, terms train.Metrics, err error) {
	terms = train.Metrics{}
	batch := t.settings.Batch
	for part := range parts {
		first := part * batch / parts
		n := (part+1)*batch/parts - first
		chance := step.Rand(-1 - part)
		grid := s.shapes[chance.IntN(len(s.shapes))]
		seed := chance.IntN(1 << 23)
		program := s.programs[grid]
		program.Seed = func(run int) float32 { return float32(seed + run) }
		sums, err := program.Run(n, func(i int, in [][]float32) {
			rng := step.Rand(first + i)
			l := s.turned[grid][rng.IntN(len(s.turned[grid]))]
			t.net.encodeExample(in, *l.example, l.board.Transform(l.turn), diffusion.Stratified(i, n, rng), 1/float64(batch), rng)
		}, nil)
		if err != nil {
			return 0, nil, err
		}
		loss += sums.Loss
		terms.Add(sums.Terms, 1)
	}
	return loss, terms, nil
}
