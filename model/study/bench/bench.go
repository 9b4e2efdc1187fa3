// Package bench times the presets' own training steps and sampling on a device.
package bench

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/train"
)

// The jobs.
const (
	Train  = "train"  // whole steps: the batch, both passes and the optimiser
	Sample = "sample" // whole Sokoban boards, plain, with a network call for each cell
)

// Result is the speed of one case.
type Result struct {
	Preset     string  `json:"preset"`
	Job        string  `json:"job"`
	Batch      int     `json:"batch"`
	BoardsPerS float64 `json:"boards_per_s"`
	// GFLOPS counts products as the plain algorithms do them. Winograd's
	// convolution needs fewer, so it can exceed what the hardware does.
	GFLOPS     float64 `json:"gflops"`
	Parameters int     `json:"parameters"`
	Device     string  `json:"device"`
}

// Options choose the cases of a preset.
type Options struct {
	Job      string        // empty for both
	Batch    int           // 0 for the preset's own in training, and what suits the device in sampling
	Duration time.Duration // the least time for each case, after a round to warm up
}

// sampling is a task whose network draws boards. Full is how many keep the device busy.
type sampling interface {
	Sampling(graph.Session, graph.Capacity) (full int, sample func(ctx context.Context, boards int, warmUp bool) error)
}

// Run times a preset with freshly drawn weights, and reports each case as it ends.
func Run(ctx context.Context, p train.Preset, dev device.Device, o Options, report func(Result) error) error {
	if o.Job == Sample && p.Puzzle != modelfile.Sokoban {
		return nil
	}
	settings := p.Settings()
	capacity := dev.Capacity()
	settings.EvalSamples = 1
	if o.Batch > 0 {
		settings.Batch = o.Batch
	}
	if err := settings.Check(); err != nil {
		return err
	}
	task, err := newTask(ctx, p, settings)
	if err != nil {
		return err
	}
	about := task.Describe()
	flops := new(atomic.Int64)
	loaded, err := dev.LoadToTrain(graph.Initial(about.Params, 1))
	if err != nil {
		return err
	}
	session := meteredSession{loaded, flops}
	defer session.Close()

	measure := func(job string, batch int, round func(int) error) error {
		r := Result{Preset: p.Name, Job: job, Batch: batch, Device: dev.Name(), Parameters: graph.Count(about.Params)}
		if err := round(0); err != nil {
			return err
		}
		flops.Store(0)
		start := time.Now()
		rounds := 0
		for rounds == 0 || time.Since(start) < o.Duration {
			rounds++
			if err := round(rounds); err != nil {
				return err
			}
		}
		seconds := time.Since(start).Seconds()
		r.BoardsPerS, r.GFLOPS = float64(rounds*batch)/seconds, float64(flops.Load())/seconds/1e9
		return report(r)
	}

	if o.Job != Sample {
		if err := task.Start(session, capacity); err != nil {
			return err
		}
		if err := measure(Train, settings.Batch, func(n int) error {
			return train.Step{Number: n + 1, Seed: 1}.Take(ctx, task, session, settings.Optimizer)
		}); err != nil {
			return err
		}
	}
	s, samples := task.(sampling)
	if o.Job == Train || !samples {
		return nil
	}
	full, sample := s.Sampling(session, capacity)
	batches := []int{1, full}
	if o.Batch > 0 {
		batches = []int{o.Batch}
	}
	for _, batch := range slices.Compact(batches) {
		if err := measure(Sample, batch, func(n int) error { return sample(ctx, batch, n == 0) }); err != nil {
			return err
		}
	}
	return nil
}

// newTask gives a preset of Sokoban or of tiles a few made levels; the others make their own data.
func newTask(ctx context.Context, p train.Preset, settings train.Settings) (train.Task, error) {
	if p.Puzzle == modelfile.Sokoban || p.Puzzle == modelfile.Design || p.Puzzle == modelfile.Tiles {
		dir, err := os.MkdirTemp("", "unmask-bench")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		recipe := corpus.DefaultRecipe()
		recipe.Count = 20
		settings.Data = filepath.Join(dir, "levels.txt")
		if err := recipe.WriteFile(ctx, settings.Data, nil); err != nil {
			return nil, err
		}
	}
	// A step costs the same however many mazes it draws from, and they are slow to make.
	if _, fixed := settings.Options["mazes"]; fixed {
		settings.Options["mazes"] = []byte("20")
	}
	return p.New(ctx, train.Setup{Settings: settings})
}
