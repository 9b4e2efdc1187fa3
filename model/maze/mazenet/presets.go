package mazenet

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"unmask/model/internal/valid"
	"unmask/model/maze"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

const answeredData = "a maze file with answers; without it, a fixed set of generated mazes"

// Small is the preset of the looped network that a search teaches.
var Small = train.Preset{
	Name: DefaultModel, Puzzle: modelfile.Maze, ByScore: true,
	Summary: "a looped convolutional cell that learns on small mazes and solves any size",
	Data:    "a maze file; without it, generated mazes",
	Options: smallOptions{looped{State: 32, Hidden: 64}, 12, maze.BenchmarkSide},
	Tune:    tuneLooped(13_000, 16),
	New:     train.WithOptions(newSmallTask),
}

// Paths is the preset of the looped network that sees only a file's mazes and their answers.
var Paths = train.Preset{
	Name: "maze-paths", Puzzle: modelfile.Maze, ByScore: true,
	Summary: "the looped cell, learning from crops of labelled paths, with no search",
	Data:    answeredData,
	Options: pathsOptions{looped: looped{State: 32, Hidden: 64}, Chunk: 8, Crop: 10, Grow: 0.8, Timed: true, Noise: 0.3, fixedSet: benchmarkSized},
	Tune:    tuneLooped(10_000, 50),
	New:     train.WithOptions(newPathsTask),
}

// Plain is the preset of the value iteration network, which learns as GridDiT did.
var Plain = train.Preset{
	Name: "maze-plain", Puzzle: modelfile.Maze,
	Summary: "a value iteration network that learns from finished paths alone",
	Data:    answeredData,
	Options: plainOptions{valueIteration{State: 2, Hidden: 16}, maskedOptions{fixedSet: benchmarkSized, Bare: 0.4, EvalSteps: 32}},
	Tune: func(s *train.Settings) {
		s.Batch = 4
		s.Steps = 2400
		s.EvalSamples = 8
		s.Rate = 0.015
		s.WeightDecay = 0
	},
	New: train.WithOptions(func(ctx context.Context, setup train.Setup, o plainOptions) (train.Task, error) {
		return o.newTask(ctx, setup, valuesFamily, o.valueIteration)
	}),
}

// DiT is the preset of the published network and recipe.
var DiT = train.Preset{
	Name: "maze-dit", Puzzle: modelfile.Maze, ByScore: true,
	Summary: "the published GridDiT transformer; at 30×30 it wants a GPU",
	Data:    "a maze file; without it, a fixed set of generated mazes",
	Options: ditOptions{dit{Width: 128, Heads: 4, Blocks: 4}, maskedOptions{fixedSet: benchmarkSized, EvalSteps: 32}},
	Tune: func(s *train.Settings) {
		// The published batch is 256, a step of which takes a CPU most of a minute.
		s.Batch = 16
		s.Steps = 18_000
		s.EvalSamples = 8
		s.Method = train.AdamW
		s.Decay = train.Cosine
		s.Warmup = 200
		s.Rate = 3e-4
		s.WeightDecay = 0
		s.Beta2 = 0.999
	},
	New: train.WithOptions(func(ctx context.Context, setup train.Setup, o ditOptions) (train.Task, error) {
		o.maySearch = true
		return o.newTask(ctx, setup, ditFamily, o.dit)
	}),
}

func tuneLooped(steps, evalSamples int) func(*train.Settings) {
	return func(s *train.Settings) {
		s.Batch = 16
		s.Steps = steps
		s.EvalSamples = evalSamples
		s.Clip = 0.5
		s.Rate = 0.006
		s.Momentum = 0.9
	}
}

type ditOptions struct {
	dit
	maskedOptions
}

type plainOptions struct {
	valueIteration
	maskedOptions
}

type smallOptions struct {
	looped
	Side     int `json:"side" help:"Cells on a side of the generated training mazes."`
	EvalSide int `json:"eval_side" help:"Cells on a side of the generated mazes that score the run."`
}

type pathsOptions struct {
	looped
	Chunk      int     `json:"chunk" help:"The rounds in a step, and so the span of a gradient."`
	Crop       int     `json:"crop" help:"Cells on a side of the smallest parts of mazes that are trained on."`
	Grow       float64 `json:"grow" help:"The share of the run by which whole mazes have joined those parts."`
	Timed      bool    `json:"timed" help:"Whether each cell of a labelled path is told by which round to know its way; if false, only the finished path is taught."`
	Symmetries bool    `json:"symmetries" help:"Whether mazes are turned and mirrored, which leaves ties to the unmasking. It needs timed."`
	Noise      float64 `json:"noise" help:"The most noise that is added to the state between steps."`
	fixedSet
}

// newSmallTask trains on whole mazes, which it makes up unless there is a file.
func newSmallTask(ctx context.Context, setup train.Setup, o smallOptions) (_ train.Task, err error) {
	t := &loopedTask{net: o.looped, chunk: roundsPerRun}
	if err = o.check(); err == nil {
		t.dataset, err = loadData(ctx, setup, o.Side, o.EvalSide, true)
	}
	if err != nil {
		return nil, err
	}
	streams := func(slot int) (int, int) { return slot, setup.Batch + slot }
	t.pools = []pool{{width: t.width, height: t.height, size: setup.Batch, metric: accuracyName, streams: streams}}
	t.begin = func(p *pool, slot, step int, mazes []maze.Entry, rng *rand.Rand) slot {
		// Mazes of one length would stay in step for good, unless the first were cut short.
		const staggerSteps = 32
		runs := 2 + slot*staggerSteps/p.size - step
		if t.train == nil {
			return beginEpisode(practice(p.width, rng), runs, rng)
		}
		return beginEpisode(augmented(mazes, rng).Maze, runs, rng)
	}
	return t.ready()
}

// newPathsTask trains on crops of several sizes at once. Small ones are quick to learn from; in
// large ones the state has to last. Each size's score is the share of its finished crops that were exact.
func newPathsTask(ctx context.Context, setup train.Setup, o pathsOptions) (_ train.Task, err error) {
	o.Stepwise = o.Symmetries
	t := &loopedTask{net: o.looped, chunk: o.Chunk, grow: o.Grow, begin: o.beginExcerpt}
	err = cmp.Or(o.check(), valid.Within("chunk", o.Chunk, 1, 256), valid.Within("crop", o.Crop, 2, maze.MaxSide),
		valid.Within("grow", o.Grow, 0, 100), valid.Within("noise", o.Noise, 0, 1))
	if err == nil && o.Symmetries && (!o.Timed || o.Chunk != roundsPerRun) {
		err = fmt.Errorf("symmetries needs timed=true and chunk=%d", roundsPerRun)
	}
	if err == nil {
		t.dataset, err = o.load(ctx, setup)
	}
	if err != nil {
		return nil, err
	}
	// The sizes are spaced by equal ratios. The batch counts the smallest crops, and each other size has about as many cells.
	const sizes = 4
	side := func(k, whole int) int {
		least := float64(min(o.Crop, whole))
		return int(math.Round(least * math.Pow(float64(whole)/least, float64(k)/(sizes-1))))
	}
	for k := range sizes {
		p := pool{width: side(k, t.width), height: side(k, t.height)}
		p.size = max(1, int(math.Round(float64(setup.Batch*side(0, t.width)*side(0, t.height))/float64(p.cells()))))
		p.metric = fmt.Sprintf("exact_%dx%d", p.width, p.height)
		p.streams = func(slot int) (int, int) { return 2 * (k*setup.Batch + slot), 2*(k*setup.Batch+slot) + 1 }
		if k == 0 || p.cells() != t.pools[len(t.pools)-1].cells() {
			t.pools = append(t.pools, p)
		}
	}
	return t.ready()
}
