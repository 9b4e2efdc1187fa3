package graph

import (
	"math"
	"slices"

	gonum "gonum.org/v1/gonum/floats"
	"gorgonia.org/gorgonia"
)

// Reference is the device that others are tested against. It ignores a plan's
// steps and has gorgonia's TapeMachine run the graph itself, slowly.
type Reference struct{}

// Name implements Device.
func (Reference) Name() string { return "reference" }

// Capacity implements Device.
func (Reference) Capacity() Capacity { return Capacity{Programs: 1, Rows: 1024} }

// HasBFloat16 implements Device.
func (Reference) HasBFloat16() bool { return false }

// Load implements Device.
func (Reference) Load(weights []Tensor) (Session, error) {
	s := &referenceSession{}
	for slot := range s.slots {
		for _, t := range weights {
			t.Data = make([]float32, t.Len())
			s.slots[slot] = append(s.slots[slot], t)
		}
	}
	return s, s.Write(Weights, weights)
}

type referenceSession struct{ slots [NumSlots][]Tensor }

func (s *referenceSession) Close() {}

func (s *referenceSession) Read(slot Slot) ([]Tensor, error) { return Clone(s.slots[slot]), nil }

func (s *referenceSession) Write(slot Slot, tensors []Tensor) error {
	for i, t := range tensors {
		copy(s.slots[slot][i].Data, t.Data)
	}
	return nil
}

func (s *referenceSession) Compile(p *Plan) (Program, error) {
	bound, err := Bind(p.Params, s.slots[Weights])
	return &referenceProgram{s, p, bound}, err
}

func (s *referenceSession) Update(u Update) (float64, error) {
	var norm float64
	for _, t := range s.slots[Gradient] {
		norm = math.Hypot(norm, gonum.Norm(convert[float64](t.Data), 2))
	}
	for i, t := range s.slots[Weights] {
		g := convert[float64](s.slots[Gradient][i].Data)
		clear(s.slots[Gradient][i].Data)
		if !Finite(norm) {
			continue
		}
		gonum.Scale(u.GradientScale(norm), g)
		m := s.slots[Moment1][i].Data
		v := s.slots[Moment2][i].Data
		if u.UsesMuon(t.Role) {
			g = u.muon(matrix{t.Shape, g}, m)
		} else {
			g = u.adam(g, m, v)
		}
		for j, step := range g {
			t.Data[j] = float32(float64(t.Data[j])*u.Shrink(t.Role) - step)
		}
	}
	return norm, nil
}

func (u Update) adam(g []float64, m, v []float32) []float64 {
	first, second := u.AdamCorrections()
	for j := range g {
		m[j] = float32(u.Beta1*float64(m[j]) + (1-u.Beta1)*g[j])
		v[j] = float32(u.Beta2*float64(v[j]) + (1-u.Beta2)*g[j]*g[j])
		g[j] = u.AdamRate * first * float64(m[j]) / (math.Sqrt(second*float64(v[j])) + AdamEpsilon)
	}
	return g
}

func (u Update) muon(x matrix, momentum []float32) []float64 {
	for j, g := range x.data {
		momentum[j] = float32(u.Momentum*float64(momentum[j]) + g)
		x.data[j] = g + u.Momentum*float64(momentum[j]) // Nesterov
	}
	gonum.Scale(1/(gonum.Norm(x.data, 2)+MuonEpsilon), x.data)
	for range MuonSteps {
		gram := product(x.transposedIf(true), x)
		once := product(x, gram)
		twice := product(once, gram)
		for j := range x.data {
			x.data[j] = MuonA*x.data[j] + MuonB*once.data[j] + MuonC*twice.data[j]
		}
	}
	gonum.Scale(u.MuonStep(x.Shape), x.data)
	return x.data
}

type referenceProgram struct {
	session *referenceSession
	plan    *Plan
	bound   map[string]int
}

func (p *referenceProgram) Run(n int, feed, take func(int, [][]float32)) error {
	for i := range n {
		inputs := Zeros(p.plan.Inputs)
		feed(i, inputs)
		results, err := p.execute(inputs)
		if err != nil {
			return err
		}
		outputs := len(p.plan.Outputs)
		for j, grad := range results[outputs:] {
			for k, g := range grad {
				p.session.slots[Gradient][p.bound[p.plan.Params[j].Name]].Data[k] += g
			}
		}
		take(i, results[:outputs])
	}
	return nil
}

func (p *referenceProgram) execute(inputs [][]float32) ([][]float32, error) {
	gorgoniaMu.Lock()
	defer gorgoniaMu.Unlock()
	b := p.plan.builder
	leaves := map[*gorgonia.Node][]float32{}
	for j, data := range inputs {
		leaves[b.inputs[j].node] = data
	}
	for _, param := range p.plan.Params {
		leaves[b.named[param.Name].node] = slices.Clone(p.session.slots[Weights][p.bound[param.Name]].Data)
	}
	for leaf, data := range leaves {
		if err := gorgonia.Let(leaf, vector(data)); err != nil {
			return nil, err
		}
	}
	// Tracing keeps a copy of each value, which an addition may later overwrite.
	machine := gorgonia.NewTapeMachine(b.graph, gorgonia.TraceExec())
	defer machine.Close()
	if err := machine.RunAll(); err != nil {
		return nil, err
	}
	results := make([][]float32, len(p.plan.results))
	for j, n := range p.plan.results {
		results[j] = slices.Clone(floats(n.Value()))
	}
	return results, nil
}
