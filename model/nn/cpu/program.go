package cpu

import (
	"sync"

	"unmask/model/nn/graph"
)

type program struct {
	session   *session
	plan      *graph.Plan
	bound     map[string]int // the tensor of each parameter
	instances []*instance    // one a thread, made on first use
	pool      *threadPool
	job       func(thread, i int)

	feed, take func(int, [][]float32)
	turn       int // the run whose results are taken next
	turned     *sync.Cond
}

// instance is a plan bound to one thread's workspace.
type instance struct {
	worker
	stages                 []stage
	intraOp                *intraOp
	inputs, outputs, grads [][]float32
}

func (s *session) Compile(plan *graph.Plan) (graph.Program, error) {
	bound, err := graph.Bind(plan.Params, s.tensors)
	if err != nil {
		return nil, err
	}
	p := &program{
		session: s, plan: plan, bound: bound,
		instances: make([]*instance, s.threads), pool: newThreadPool(s.threads), turned: sync.NewCond(new(sync.Mutex)),
	}
	p.job = p.runOnce
	return p, nil
}

func (p *program) instantiate() *instance {
	workspace := aligned(p.plan.Workspace)
	find := func(refs ...graph.Ref) (values [][]float32) {
		for _, r := range refs {
			if r.Param != "" {
				values = append(values, p.session.tensors[p.bound[r.Param]].Data)
			} else {
				values = append(values, workspace[r.Offset:][:r.Len:r.Len])
			}
		}
		return values
	}
	in := &instance{
		worker: worker{kernels: p.session.kernels},
		inputs: find(p.plan.Inputs...), outputs: find(p.plan.Outputs...), grads: find(p.plan.Grads...),
	}
	var steps []step
	for i := range p.plan.Steps {
		planned := &p.plan.Steps[i]
		s := step{Step: planned, out: shaped(find(planned.Result)[0], planned.Out)}
		for j, data := range find(planned.Args...) {
			s.in[j] = shaped(data, planned.In[j])
		}
		s.packing = &packing{packingKey: p.session.packingOf(planned, p.plan)}
		if s.packing.param != "" {
			s.packing = p.session.packing(s.packing.packingKey, p.bound[s.packing.param])
		}
		steps = join(steps, s)
	}
	keepWeights(steps, p.session.keptFloats)
	in.stages = stagesOf(steps)
	in.intraOp = p.session.newIntraOp(in.stages)
	return in
}

func (p *program) Run(n int, feed, take func(int, [][]float32)) error {
	p.feed = feed
	p.take = take
	p.turn = 0
	p.pool.do(n, p.job)
	return nil
}

func (p *program) runOnce(thread, i int) {
	if p.instances[thread] == nil {
		p.instances[thread] = p.instantiate()
	}
	in := p.instances[thread]
	p.feed(i, in.inputs)
	in.intraOp.run(&in.worker, in.stages)

	p.turned.L.Lock()
	defer p.turned.L.Unlock()
	for p.turn != i {
		p.turned.Wait()
	}
	p.addGradients(in)
	p.take(i, in.outputs)
	p.turn++
	p.turned.Broadcast()
}

func (p *program) addGradients(in *instance) {
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	for j, grad := range in.grads {
		total := dense(p.session.slot(graph.Gradient, p.bound[p.plan.Params[j].Name]), 1, len(grad))
		in.add(total, 1, dense(grad, 1, len(grad)), total)
	}
}
