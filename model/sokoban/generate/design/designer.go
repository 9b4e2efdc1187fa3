// Package design makes Sokoban levels to order: of a size, a number of boxes, a depth or a
// difficulty, and a style. A model that learned from people's levels drafts a room and redraws
// patches of it, and a search judges each result.
//
// Depth is the fewest turns that solve a level, a turn being any run of pushes of one box.
package design

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"

	"unmask/model/diffusion"
	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
)

// DefaultModel is the shipped model that drafts unless another is named.
const DefaultModel = "sokoban-design"

const (
	maxLevels = 100_000_000
	// maxWorkers keeps the searches' memory under 1 GB on any machine.
	maxWorkers = 24
	// maxRaters does so where each also holds a rating.
	maxRaters = 8
)

// Designer makes levels to order. It works on the CPU: its network is asked
// about one small room at a time, between searches.
type Designer struct {
	model   *modelfile.Model
	net     *roomnet.Net
	hash    string
	like    bool // what a request leaves open follows the model's levels
	session graph.Session
	workers chan *worker // the idle ones, of one for each thread
}

// worker is the memory for one level at a time.
type worker struct {
	search  *depth.Search
	drafter *roomnet.Drafter
}

// Open loads a request's model, and has it learn the pack in Like if there is one.
func Open(ctx context.Context, r request.Request, machine request.Machine) (*Designer, error) {
	all, err := device.OnCPU(machine.Threads)
	if err != nil {
		return nil, err
	}
	m, err := modelfile.Open(r.Model, modelfile.Design)
	if err == nil && r.Like != nil {
		m, err = learn(ctx, m, r.Like, all, machine.Learning)
	}
	if err != nil {
		return nil, err
	}
	// Each worker runs its own programs, so the device needs no threads of its own.
	one, _ := device.OnCPU(1) // only a number of threads can be wrong
	net, session, err := roomnet.Load(m, one)
	if err != nil {
		return nil, err
	}
	workers := min(maxWorkers, cmp.Or(machine.Threads, runtime.GOMAXPROCS(0)))
	d := &Designer{model: m, net: net, hash: m.Hash(), like: r.Like != nil, session: session, workers: make(chan *worker, workers)}
	for range workers {
		d.workers <- &worker{search: new(depth.Search), drafter: roomnet.NewDrafter(net, session)}
	}
	return d, nil
}

// Close frees the model. No Run may be in progress.
func (d *Designer) Close() { d.session.Close() }

// Model is the model's file.
func (d *Designer) Model() *modelfile.Model { return d.model }

// Size is that of the largest level.
func (d *Designer) Size() (width, height int) { return MaxSide, MaxSide }

// Learned describes the levels that the model learned from.
func (d *Designer) Learned() roomnet.Learned { return d.net.Learned }

// Run makes the n levels from index start on, and passes them to emit in order, one at a time. Calls may overlap.
// A level depends only on the model, the request and its index, unless it has to replace a repeat.
func (d *Designer) Run(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error {
	if err := cmp.Or(checkDifficulty(r), valid.Within("the number of levels", n, 0, maxLevels)); err != nil {
		return err
	}
	switch {
	case start < 0 || start+n < 0:
		return fmt.Errorf("%d cannot be the index of the first level: indexes count from 0", start)
	case r.Rising > 0 && start+n > r.Rising:
		return fmt.Errorf("a rising pack of %d has no level %d", r.Rising, start+n)
	case !byDifficulty(r):
		return d.runByDepth(ctx, r, start, n, emit)
	}
	return parallel.Each(ctx, n, min(maxRaters, cap(d.workers)), func(ctx context.Context, i int) (sample.Sample, error) {
		return newDifficultySearch(r, start+i).run(ctx, d)
	}, func(_ int, s sample.Sample) error { return emit(s) })
}

// runByDepth gives no level twice: where no other is found, it ends with request.ErrNoMore.
func (d *Designer) runByDepth(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error {
	jobAt, err := d.jobs(ctx, r)
	if err != nil {
		return err
	}
	first := start
	if n > 0 && jobAt(0).repetitive() {
		first -= start % varietySpan
	}
	made := variety{levels: map[uint32]bool{}, span: newSpan()}
	return parallel.Each(ctx, start-first+n, cap(d.workers), func(ctx context.Context, i int) (sample.Sample, error) {
		return d.make(ctx, jobAt(first+i))
	}, func(i int, s sample.Sample) error {
		s, err := made.distinct(ctx, d, jobAt(first+i), s)
		if err != nil || s.Index < start {
			return err
		}
		if s.Turns > 0 && s.Miss == nil && r.From == nil { // it has no depth to say how hard it is
			s.Rating = difficulty.Rate(ctx, s.Board, s.Result.Solution)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return emit(s)
	})
}

// jobs checks a request, and returns what gives the job for an index.
func (d *Designer) jobs(ctx context.Context, r request.Request) (func(index int) job, error) {
	resolved, err := resolve(ctx, r)
	if err == nil && resolved.large() && d.net.Learned.Examples == nil {
		return nil, fmt.Errorf("model %s was trained for sides of up to %d and up to %d boxes: use %s, or train it again", d.model.Name, MaxSmallSide, MaxSmallBoxes, DefaultModel)
	}
	jobs := d.likeJobs(ctx, r)
	if jobs == nil {
		if err != nil {
			return nil, err
		}
		jobs = []job{resolved}
	}
	shuffled := diffusion.Stream(r.Seed, maxLevels).Perm(len(jobs))
	return func(index int) job {
		j := jobs[shuffled[index%len(jobs)]]
		j.origin = level.Origin{Seed: r.Seed, Index: index}
		j.origin.Settings, _ = json.Marshal(j.Request) // plain data, and checked
		if j.Draft == request.ModelDrafter {
			j.origin.Model = d.model.Name
			j.origin.ModelHash = d.hash
		}
		return j
	}, nil
}

// make waits for a worker, and has it make one level.
func (d *Designer) make(ctx context.Context, j job) (sample.Sample, error) {
	select {
	case w := <-d.workers:
		defer func() { d.workers <- w }()
		m := newMaker(ctx, j, *w, d.net.Learned)
		if j.large() {
			(&large{maker: m}).run()
		} else {
			(&climb{maker: m}).run()
		}
		return m.result()
	case <-ctx.Done():
		return sample.Sample{}, ctx.Err()
	}
}
