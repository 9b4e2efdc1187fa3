package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
	"unmask/model/stats"
	"unmask/model/train"
)

type options struct {
	nets.Gated
	Dropout float64 `json:"dropout" help:"The share of values that training zeroes at random."`
	Crop    int     `json:"crop" help:"The most cells on a side of the parts of levels that are trained on."`
	Mirror  bool    `json:"mirror" help:"Whether levels are also learned with left and right swapped. Symbols are not changed."`
	Turn    bool    `json:"turn" help:"Whether levels are also learned after each quarter turn, as suits a game seen from above."`
}

// Preset is the recipe for any game.
func Preset() train.Preset {
	return train.Preset{
		Name: "tiles", Puzzle: modelfile.Tiles,
		Summary: "Learns any game whose levels are grids of symbols",
		Data:    "a folder of text grids or Tiled's CSV layers, or one file of several",
		Options: options{Gated: nets.Gated{Channels: 32, Blocks: 6, Early: 2}, Dropout: 0.15, Crop: 32},
		Tune: func(s *train.Settings) {
			s.Batch = 12
			s.Steps = 1500
			s.EvalSamples = 8
			s.MuonWeightDecay = 0.1
		},
		New: train.WithOptions(newTask),
	}
}

type task struct {
	train.Description
	net      *network
	data     *Data
	settings train.Settings
	dropout  float32

	taught        []Grid // the training levels, in each orientation
	width, height int    // of a crop
	yardstick     train.Yardstick[Grid]

	training, settling, checking, predicting runner.Program
}

func newTask(ctx context.Context, setup train.Setup, o options) (train.Task, error) {
	if err := cmp.Or(o.Check(), valid.Within("dropout", o.Dropout, 0, 0.9), valid.Within("crop", o.Crop, MinSide, 256)); err != nil {
		return nil, err
	}
	if setup.Data == "" {
		return nil, errors.New("the tiles preset has no levels of its own: name a folder of them as its data")
	}
	examples, err := Read(ctx, setup.Data)
	if err != nil {
		return nil, err
	}
	t := &task{settings: setup.Settings, dropout: float32(o.Dropout)}
	t.net = &network{Gated: o.Gated, Game: Game{Alphabet: examples.Alphabet}}
	if setup.Architecture != nil {
		if t.net, err = openNetwork(*setup.Architecture); err != nil {
			return nil, err
		}
	}
	if t.data, err = examples.Split(t.net.Game.Alphabet); err != nil {
		return nil, err
	}
	t.taught = o.orient(t.data.Train)
	t.net.Game = t.data.game(t.taught)
	t.width, t.height = cropSize(t.taught, o.Crop)
	d := t.data
	t.yardstick = train.Yardstick[Grid]{Tile: d.Name(charted) + " tiles", Training: d.Train, HeldOut: d.HeldOut, Read: Grid.likeness}
	t.Description = train.Description{
		Architecture: modelfile.NewArchitecture(modelfile.Tiles, family, t.net), Params: t.net.Params(),
		Data:     fmt.Sprintf("%s: %d levels in %d symbols, and %d held out", d.Source, len(d.Train), len(d.Symbols), len(d.HeldOut)),
		DataHash: d.Hash,
	}
	for _, notice := range examples.Notices {
		t.Warnings = append(t.Warnings, notice.String())
	}
	return t, nil
}

func (o options) orient(levels []Grid) (all []Grid) {
	for _, g := range levels {
		all = append(all, g)
		for turns := 1; o.Turn && turns < sides; turns++ {
			all = append(all, all[len(all)-1].turned())
		}
	}
	if o.Mirror {
		for _, g := range all {
			all = append(all, g.mirrored())
		}
	}
	return all
}

// cropSize fits inside most of the levels. The few that are smaller leave part of a crop empty.
func cropSize(levels []Grid, most int) (width, height int) {
	var widths, heights stats.Histogram
	for _, g := range levels {
		widths.Add(min(most, g.Width))
		heights.Add(min(most, g.Height))
	}
	return int(widths.Quantile(0.2)), int(heights.Quantile(0.2))
}

func (t *task) Start(session graph.Session, capacity graph.Capacity) error {
	c := runner.Compiler{Session: session}
	boards := runner.Dividing(capacity, t.width*t.height, t.settings.Batch)
	t.training = c.Training(t.lossGraph(boards, t.dropout))
	t.settling = c.Training(t.lossGraph(boards, 0))
	t.checking = c.Forward(t.lossGraph(boards, 0))
	t.predicting = c.Forward(t.net.predicting(t.sampleSize()))
	return c.Err
}

// earlyWeight is the share of the loss given to the early head.
const earlyWeight = 0.25

// lossGraph declares dropout's seed if there is dropout, the network's inputs, and the targets.
func (t *task) lossGraph(boards int, dropout float32) runner.Graph {
	b := graph.New()
	n := *t.net
	if dropout > 0 {
		n.Drop = graph.Drop{Rate: dropout, Seed: b.Input(1, 1)}
	}
	out := n.forward(b, t.width, t.height, boards)
	targets := b.Input(boards*t.width*t.height, len(t.data.Symbols))
	last := b.Sum(b.CrossEntropy(out.Last.Tiles, targets))
	early := b.Affine(b.Sum(b.CrossEntropy(out.Early.Tiles, targets)), earlyWeight, 0)
	return runner.Graph{Builder: b, Boards: boards, Loss: b.Add(last, early), Terms: []runner.Term{{Name: "tile_loss", Sum: last}}}
}

// dropoutUntil is the share of a run that has dropout. The rest trains the network as it will be sampled.
const dropoutUntil = 0.85

func (t *task) Gradient(_ context.Context, step train.Step) (float64, train.Metrics, error) {
	program := t.settling
	if t.dropout > 0 && step.Done < dropoutUntil {
		program = t.training
		program.Seed = step.DropoutSeeds(-1)
	}
	return t.loss(program, t.taught, step, t.settings.Batch)
}

// loss is the mean cross-entropy of a masked cell, over n crops.
func (t *task) loss(program runner.Program, levels []Grid, step train.Step, n int) (float64, train.Metrics, error) {
	sums, err := program.Run(n, func(i int, in [][]float32) {
		rng := step.Rand(i)
		crop, margins := t.crop(levels[rng.IntN(len(levels))], rng)
		shown := crop.Clone()
		hidden := diffusion.HideShare(shown.Cells, Mask, diffusion.Stratified(i, n, rng), given(crop, rng), rng)
		t.net.encode(in, t.width, shown, margins)
		// A crop with very few masked cells would make the gradient noisy.
		weight := 1 / float32(n*max(hidden, 1+len(crop.Cells)/16))
		for cell, token := range crop.Cells {
			if shown.Cells[cell] == Mask {
				place := cell/crop.Width*t.width + cell%crop.Width
				in[2][place*len(t.data.Symbols)+int(token)] = weight
			}
		}
	}, nil)
	return sums.Loss, sums.Terms, err
}

// crop cuts out part of a level. One that would hang over an edge is moved
// inside, so that the cells at the edges are seen about as often as the rest.
func (t *task) crop(g Grid, rng *rand.Rand) (Grid, [sides]int) {
	width, height := min(t.width, g.Width), min(t.height, g.Height)
	left := min(max(0, rng.IntN(g.Width)-width/2), g.Width-width)
	top := min(max(0, rng.IntN(g.Height)-height/2), g.Height-height)
	return g.part(left, top, width, height), [sides]int{top, g.Width - left - width, g.Height - top - height, left}
}

// given now and then marks a rectangle that is not to be masked, as in a sketch.
func given(g Grid, rng *rand.Rand) []bool {
	if rng.IntN(6) > 0 {
		return nil
	}
	x, y := rng.IntN(g.Width), rng.IntN(g.Height)
	marks := make([]bool, len(g.Cells))
	for cell := range marks {
		dx, dy := cell%g.Width-x, cell/g.Width-y
		marks[cell] = 3*max(dx, -dx) < g.Width && 3*max(dy, -dy) < g.Height
	}
	return marks
}

// How a run is evaluated.
const (
	cropsPerSample = 12
	sampleSteps    = 24
)

// sampleSize is the usual size, within bounds that keep an evaluation quick.
func (t *task) sampleSize() (width, height int) {
	width = min(t.net.Game.Width, 256)
	return width, min(t.net.Game.Height, 4096/width)
}

func (t *task) Evaluate(ctx context.Context) (e train.Evaluation, err error) {
	n := t.settings.EvalSamples
	e.Loss, e.Metrics, err = t.loss(t.checking, t.data.HeldOut, train.Step{Seed: train.EvaluationSeed}, n*cropsPerSample)
	if err != nil {
		return e, err
	}
	r := Request{Seed: train.EvaluationSeed, Steps: sampleSteps}
	r.Width, r.Height = t.sampleSize()
	p, err := t.net.plan(r)
	if err != nil {
		return e, err
	}
	samples := make([]Grid, n)
	for i := range samples {
		if samples[i], err = p.draw(ctx, t.predicting, i); err != nil {
			return e, err
		}
		e.Show(t.data.Sample(samples[i]))
	}
	t.yardstick.Measure(&e, samples)
	return e, nil
}
