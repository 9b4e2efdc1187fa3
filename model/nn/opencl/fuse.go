package opencl

import (
	"slices"

	"unmask/model/nn/graph"
)

// fusedStep is a step that may do a later one's work too. A GPU spends most of
// its time on trips to memory, and each fusion saves two.
type fusedStep struct {
	graph.Step
	addend graph.Ref // of the result, unless it is the zero Ref
	second graph.Ref // where a GateGrad puts the gate's other gradient, likewise
}

func (s fusedStep) reads(r graph.Ref) bool  { return slices.Contains(s.Args, r) || s.addend == r }
func (s fusedStep) writes(r graph.Ref) bool { return s.Result == r || s.second == r }

// takesAddend reports whether the step's kernel can add a matrix to its result.
func (s fusedStep) takesAddend() bool {
	switch s.Kind {
	case graph.MatMul, graph.Conv, graph.ConvInputGrad:
		return len(s.Args) == 2 && !s.TransA
	case graph.Spread:
		return s.Factor != 0
	default:
		return s.Kind == graph.NormGrad
	}
}

// fuse lists a plan's steps, with sums moved into the steps that make their last term.
func fuse(plan *graph.Plan) (steps []fusedStep) {
	for i, step := range plan.Steps {
		switch {
		case step.Kind == graph.Add && fuseAdd(steps, step, func(r graph.Ref) bool { return needed(plan, i+1, r) }):
		case step.Kind == graph.Gate && len(steps) > 0 && fuseGate(&steps[len(steps)-1], step):
		default:
			steps = append(steps, fusedStep{Step: step})
		}
	}
	return steps
}

// needed reports whether what a range holds before a step is used from there on.
func needed(plan *graph.Plan, from int, r graph.Ref) bool {
	for _, s := range plan.Steps[from:] {
		if read := slices.Contains(s.Args, r); read || s.Result == r {
			return read
		}
	}
	return slices.Contains(plan.Outputs, r) || slices.Contains(plan.Grads, r)
}

func fuseAdd(steps []fusedStep, add graph.Step, neededLater func(graph.Ref) bool) bool {
	x, y := add.Args[0], add.Args[1]
	sum := add.Result
	at := len(steps) - 1
	for at >= 0 && !steps[at].writes(x) && !steps[at].writes(y) {
		at--
	}
	if at < 0 || x == y || x.Len != y.Len || !steps[at].takesAddend() || steps[at].addend.Len > 0 {
		return false
	}
	maker := &steps[at]
	term, addend := x, y
	if maker.Result == y {
		term, addend = y, x
	}
	// The term is never stored, and the sum is stored earlier than planned.
	inTheWay := func(s fusedStep) bool { return s.reads(term) || s.reads(sum) || s.writes(sum) }
	termIsMissed := term != sum && neededLater(term)
	if termIsMissed || maker.reads(sum) || slices.ContainsFunc(steps[at+1:], inTheWay) {
		return false
	}
	maker.Result = sum
	maker.addend = addend
	return true
}

// fuseGate joins the two halves of a gate's gradient, which read the same matrices.
func fuseGate(previous *fusedStep, gate graph.Step) bool {
	if previous.Kind != graph.GateGrad || previous.second.Len > 0 || !aligned(gate.Out.Len()) {
		return false
	}
	if gate.Args[0] != previous.Args[0] || gate.Args[1] != previous.Args[2] || slices.Contains(gate.Args, previous.Result) {
		return false
	}
	previous.second = gate.Result
	return true
}

// fused appends the launches of a step, whose values find locates.
func (r *recipe) fused(s fusedStep, find func(...graph.Ref) []place) {
	op := s.Op
	out := find(s.Result)[0]
	in := find(s.Args...)
	switch {
	case s.second.Len > 0:
		fours := op.Out.Len() / 4
		r.addEach(elements, "gate_grads", fours, 1, out, find(s.second)[0], in[0], in[1], in[2], fours)
	case s.addend.Len == 0:
		r.op(&op, out, in...)
	case op.Kind == graph.Spread:
		op.Kind = graph.Add
		op.In = []graph.Shape{op.Out, op.In[0]}
		r.op(&op, out, find(s.addend)[0], in[0])
	default: // the addend is one more operand
		op.In = append(slices.Clip(op.In), op.Out)
		r.op(&op, out, append(in, find(s.addend)...)...)
	}
}
