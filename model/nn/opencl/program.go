package opencl

import (
	"slices"

	"unmask/model/nn/graph"
)

// stagingFloats bounds the host memory that holds runs in flight. A call to Run
// that needs more waits for the device more than once.
const stagingFloats = 16 << 20

type program struct {
	session         *session
	plan            *graph.Plan
	recipe          *recipe
	inputs, outputs []place
	staged          []staging
}

// staging is the host's copy of one run's values.
type staging struct{ inputs, outputs [][]float32 }

func (s *session) Compile(plan *graph.Plan) (graph.Program, error) {
	bound, err := graph.Bind(plan.Params, s.tensors)
	if err != nil {
		return nil, err
	}
	p := &program{session: s, plan: plan}
	return p, s.locked(func() (err error) {
		if plan.Grads != nil {
			err = s.prepareToTrain()
		}
		if err == nil {
			p.recipe, err = s.record(func(r *recipe) { p.lower(r, bound) })
		}
		return err
	})
}

func (p *program) lower(r *recipe, bound map[string]int) {
	param := func(slot graph.Slot, name string) place {
		return p.session.slots[slot].plus(p.session.offsets[bound[name]])
	}
	find := func(refs ...graph.Ref) (places []place) {
		for _, ref := range refs {
			if ref.Param != "" {
				places = append(places, param(graph.Weights, ref.Param))
			} else {
				// Each range of the workspace is a buffer of its own: many drivers limit
				// one buffer to a quarter of their memory.
				places = append(places, r.shared(ref, ref.Len))
			}
		}
		return places
	}
	p.inputs, p.outputs = find(p.plan.Inputs...), find(p.plan.Outputs...)
	r.bfloat16 = p.plan.BFloat16
	for _, step := range fuse(p.plan) {
		r.fused(step, find)
	}
	for i, grad := range find(p.plan.Grads...) {
		total := param(graph.Gradient, p.plan.Params[i].Name)
		r.flat(graph.Add, p.plan.Grads[i].Len, total, total, grad)
	}
}

func (p *program) Run(n int, feed, take func(int, [][]float32)) error {
	for done := 0; done < n; {
		wave := p.stage(n - done)
		for i, run := range wave {
			feed(done+i, run.inputs)
			p.start(run)
		}
		if err := p.session.locked(p.finish); err != nil {
			return err
		}
		for i, run := range wave {
			take(done+i, run.outputs)
		}
		done += len(wave)
	}
	return nil
}

// stage finds host memory for at least one of n runs.
func (p *program) stage(n int) []staging {
	floats := 1
	for _, ref := range slices.Concat(p.plan.Inputs, p.plan.Outputs) {
		floats += ref.Len
	}
	n = min(n, max(1, stagingFloats/floats))
	for len(p.staged) < n {
		p.staged = append(p.staged, staging{graph.Zeros(p.plan.Inputs), graph.Zeros(p.plan.Outputs)})
	}
	return p.staged[:n]
}

// start sets the device to work on one run, while the host feeds the next.
func (p *program) start(run staging) {
	s := p.session
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, at := range p.inputs {
		s.queue.Write(at.buffer, at.offset, run.inputs[i])
	}
	p.recipe.enqueue(s.queue)
	for i, at := range p.outputs {
		s.queue.Read(at.buffer, at.offset, run.outputs[i])
	}
	_ = s.queue.Flush() // finish reports it
}

// finish waits for the runs. The gradient's norm comes back with them, so that
// Update need not wait again.
func (p *program) finish() error {
	if p.plan.Grads != nil {
		return p.session.measure()
	}
	return p.session.queue.Finish()
}
