package design

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"sync"

	"unmask/model/diffusion"
	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/level"
)

// DefaultModel is the shipped model that drafts unless another is named.
const DefaultModel = "sokoban-design"

const (
	maxLevels = 100_000_000
	// maxWorkers keeps the searches' memory under 1 GB on any machine.
	maxWorkers = 24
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
	running sync.RWMutex // Close waits for every Run
}

// worker is the memory for one level at a time.
type worker struct {
	search  *depth.Search
	drafter *roomnet.Drafter
}

// Open loads a model by its shipped name, its file or its run folder; "" is the
// default. With 0 threads it uses all cores.
func Open(name string, threads int) (*Designer, error) {
	if _, err := device.OnCPU(threads); err != nil {
		return nil, err
	}
	m, err := modelfile.Open(cmp.Or(name, DefaultModel), modelfile.Design)
	if err != nil {
		return nil, err
	}
	return newDesigner(m, min(maxWorkers, cmp.Or(threads, runtime.GOMAXPROCS(0))))
}

func newDesigner(m *modelfile.Model, workers int) (*Designer, error) {
	net, err := roomnet.Open(m.Architecture)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	weights, err := m.Weights(net.Params())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	// Each worker runs its own programs, so the device needs no threads of its own.
	cpu, err := device.OnCPU(1)
	if err != nil {
		return nil, err
	}
	session, err := cpu.Load(weights)
	if err != nil {
		return nil, err
	}
	d := &Designer{model: m, net: net, hash: m.Hash(), session: session, workers: make(chan *worker, workers)}
	for range workers {
		d.workers <- &worker{search: new(depth.Search), drafter: roomnet.NewDrafter(net, session)}
	}
	return d, nil
}

// Close frees the model, once no Run is in progress.
func (d *Designer) Close() {
	d.running.Lock()
	defer d.running.Unlock()
	d.session.Close()
}

// Model is the model's file.
func (d *Designer) Model() *modelfile.Model { return d.model }

// Learned describes the levels that the model learned from.
func (d *Designer) Learned() roomnet.Learned { return d.net.Learned }

// Run makes the n levels from index start on, and passes them to emit in order, one at a time.
// Each miss goes to missed, and ends the run if that gives an error or is nil. No level
// comes twice: where no other is found, the run ends with ErrExhausted. Calls may overlap.
//
// A level depends only on the model, the request and its index, unless it has to replace a repeat.
func (d *Designer) Run(ctx context.Context, r Request, start, n int, emit func(Level) error, missed func(*Unmet) error) error {
	if missed == nil {
		missed = func(u *Unmet) error { return u }
	}
	jobAt, err := d.jobs(ctx, r)
	if err = cmp.Or(err, valid.Within("the number of levels", n, 0, maxLevels)); err != nil {
		return err
	}
	if start < 0 || start+n < 0 {
		return fmt.Errorf("%d cannot be the index of the first level: indexes count from 0", start)
	}
	d.running.RLock()
	defer d.running.RUnlock()
	first := start
	if n > 0 && jobAt(0).cramped() {
		first -= start % varietySpan
	}
	made := newVariety()
	return parallel.Each(ctx, start-first+n, cap(d.workers), func(ctx context.Context, i int) (outcome, error) {
		return d.make(ctx, jobAt(first+i), nil)
	}, func(i int, o outcome) (err error) {
		j := jobAt(first + i)
		if j.index%varietySpan == 0 {
			made.forget()
		}
		if o.met {
			if o.level, err = made.distinct(ctx, d, j, o.level); err != nil {
				return err
			}
		}
		switch {
		case j.index < start:
			return nil
		case o.met:
			return emit(o.level)
		}
		return missed(&Unmet{j.Request, j.index, o.level})
	})
}

// job is a settled request for one level.
type job struct {
	Request
	index  int
	source *source      // nil without a board to work from
	look   style.Style  // to try first, if it is not empty
	aim    int          // the depth to try for within a range; 0 leaves it to chance
	origin level.Origin // without the index
	// echo, if set, says by how much a level is solved too like the earlier ones of its run.
	echo func(sokoban.Board) float64
}

// jobs checks a request, and returns what gives the job for an index.
func (d *Designer) jobs(ctx context.Context, r Request) (func(index int) job, error) {
	settled, src, err := r.settle(ctx)
	if err == nil && settled.large() && d.net.Learned.Examples == nil {
		return nil, fmt.Errorf("model %s was trained for sides of up to %d and up to %d boxes: use %s, or train it again", d.model.Name, MaxSmallSide, MaxSmallBoxes, DefaultModel)
	}
	origin := level.Origin{Seed: r.Seed}
	if settled.Draft == request.ModelDrafter {
		origin.Model = d.model.Name
		origin.ModelHash = d.hash
	}
	var jobs []job
	if d.like && r.From == nil {
		jobs = d.likeJobs(ctx, r)
	}
	if jobs == nil && err != nil {
		return nil, err
	} else if jobs == nil {
		jobs = []job{{Request: settled, source: src}}
	}
	for i := range jobs {
		jobs[i].origin = origin
		if jobs[i].origin.Settings, err = json.Marshal(jobs[i].Request); err != nil {
			return nil, err
		}
	}
	order := diffusion.Stream(r.Seed, maxLevels).Perm(len(jobs))
	return func(index int) job {
		j := jobs[order[index%len(jobs)]]
		j.index = index
		j.origin.Index = index
		return j
	}, nil
}

// outcome is a level, or the best that was reached.
type outcome struct {
	level Level
	met   bool
}

// make waits for a worker, and has it make one level that refuse, if set, does not turn down.
func (d *Designer) make(ctx context.Context, j job, refuse func(Level) bool) (outcome, error) {
	select {
	case w := <-d.workers:
		defer func() { d.workers <- w }()
		c := newClimb(j, w, d.net.Learned, refuse)
		if j.large() {
			return large{climb: c}.run(ctx)
		}
		return c.run(ctx)
	case <-ctx.Done():
		return outcome{}, ctx.Err()
	}
}
