package device

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"unmask/model/nn/graph"
)

// LoadToTrain copies weights to the device, which holds the only copy of what
// they become. If it fails, Fallback says where to start again.
func (d Device) LoadToTrain(weights []graph.Tensor) (graph.Session, error) {
	return d.atPrecision(d.Device.Load(weights))
}

// Load copies weights to the device for sampling. If a GPU fails, the session
// moves to the CPU and its runs go on.
func (d Device) Load(weights []graph.Tensor) (graph.Session, error) {
	session, err := d.Device.Load(weights)
	if d.spare == nil {
		return d.atPrecision(session, err)
	}
	g := &guard{Session: session, device: d, weights: graph.Clone(weights)}
	if g.rescue(err) {
		return d.atPrecision(g.moved, nil)
	}
	return d.atPrecision(g, err)
}

// guard is a session on a GPU, with what it takes to make another on the CPU.
type guard struct {
	graph.Session // stays open after a move: another program may still be running on it
	device        Device
	weights       []graph.Tensor

	mu    sync.Mutex
	moved graph.Session
}

var errNotToTrain = errors.New("the weights were loaded for sampling, and cannot change")

func (g *guard) Update(graph.Update) (float64, error)   { return 0, errNotToTrain }
func (g *guard) Write(graph.Slot, []graph.Tensor) error { return errNotToTrain }

func (g *guard) Read(slot graph.Slot) ([]graph.Tensor, error) { return g.current().Read(slot) }

// rescue moves to the CPU if err calls for that, and reports whether it has.
func (g *guard) rescue(err error) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	fault, ok := errors.AsType[*graph.Fault](err)
	if ok && g.moved == nil {
		if moved, err := g.device.spare.Load(g.weights); err == nil {
			g.moved = moved
			g.device.tell(g.device.leaving(fault))
		}
	}
	return ok && g.moved != nil
}

func (g *guard) current() graph.Session {
	g.mu.Lock()
	defer g.mu.Unlock()
	return cmp.Or(g.moved, g.Session)
}

func (g *guard) Close() {
	g.Session.Close()
	if g.moved != nil {
		g.moved.Close()
	}
}

// guardedProgram follows its session to the CPU.
type guardedProgram struct {
	guard    *guard
	plan     *graph.Plan
	compiled map[graph.Session]graph.Program
}

func (g *guard) Compile(plan *graph.Plan) (graph.Program, error) {
	p := &guardedProgram{g, plan, map[graph.Session]graph.Program{}}
	return p, p.try(func(graph.Program) error { return nil })
}

// try uses the program where the session is, and after a fault uses it again on the CPU.
func (p *guardedProgram) try(use func(graph.Program) error) error {
	attempt := func() error {
		s := p.guard.current()
		if p.compiled[s] == nil {
			program, err := s.Compile(p.plan)
			if err != nil {
				return err
			}
			p.compiled[s] = program
		}
		return use(p.compiled[s])
	}
	if err := attempt(); !p.guard.rescue(err) {
		return err
	}
	return attempt()
}

// Run keeps each run's inputs until its outputs are taken, so that a move
// neither feeds nor takes any run twice.
func (p *guardedProgram) Run(n int, feed, take func(int, [][]float32)) error {
	fed := make([][][]float32, n)
	taken := 0
	return p.try(func(program graph.Program) error {
		first := taken
		return program.Run(n-first, func(i int, inputs [][]float32) {
			i += first
			for j, kept := range fed[i] {
				copy(inputs[j], kept)
			}
			if fed[i] == nil {
				feed(i, inputs)
				for _, in := range inputs {
					fed[i] = append(fed[i], slices.Clone(in))
				}
			}
		}, func(_ int, outputs [][]float32) {
			fed[taken] = nil
			take(taken, outputs)
			taken++
		})
	})
}
