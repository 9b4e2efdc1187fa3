package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gorgonia.org/gorgonia"
)

// Ref locates a value: a parameter by name, or else a range of the workspace.
type Ref struct {
	Param       string
	Offset, Len int
}

// Zeros makes room for the values that refs locate.
func Zeros(refs []Ref) (values [][]float32) {
	for _, ref := range refs {
		values = append(values, make([]float32, ref.Len))
	}
	return values
}

// Step is one op with the places of its operands and result.
type Step struct {
	Op
	Args   []Ref
	Result Ref
}

// Plan is a graph flattened into steps over one workspace, in which a range is
// used again once its value is dead.
type Plan struct {
	Steps           []Step
	Inputs, Outputs []Ref
	Params          []Param
	Grads           []Ref // one for each of Params, or nil in a plan that does not train
	Workspace       int   // in float32s
	// BFloat16 lets a device round the operands of products to 8 significant bits.
	BFloat16 bool

	builder *Builder
	results gorgonia.Nodes // the outputs, then the gradients
}

// Plan plans the computation of outputs.
func (b *Builder) Plan(outputs ...Value) (*Plan, error) { return b.plan(outputs, nil) }

// gorgoniaMu guards gorgonia's global state, on which Grad and TapeMachine race
// even across graphs.
var gorgoniaMu sync.Mutex

// PlanTraining plans outputs together with the gradient of a 1×1 loss for every
// parameter. The loss is the first output. Call it once on a builder.
func (b *Builder) PlanTraining(loss Value, outputs ...Value) (*Plan, error) {
	require(loss.Len() == 1, "a loss", loss.Shape)
	cost := b.add(node{Op: Op{Kind: Affine, Factor: 1, Out: loss.Shape}, scalar: true}, loss)
	params := make(gorgonia.Nodes, len(b.params))
	for i, p := range b.params {
		params[i] = b.named[p.Name].node
	}
	gorgoniaMu.Lock()
	grads, err := gorgonia.Grad(cost.node, params...)
	gorgoniaMu.Unlock()
	if err != nil {
		return nil, fmt.Errorf("cannot differentiate the network: %w", err)
	}
	return b.plan(append([]Value{loss}, outputs...), grads)
}

func (b *Builder) plan(outputs []Value, grads gorgonia.Nodes) (*Plan, error) {
	p := &Plan{builder: b, Params: slices.Clone(b.params)}
	for _, v := range outputs {
		p.results = append(p.results, v.node)
	}
	p.results = append(p.results, grads...)

	space := workspace{free: map[int][]int{}}
	refs := map[*gorgonia.Node]Ref{}
	for name, v := range b.named {
		refs[v.node] = Ref{Param: name, Len: v.Len()}
	}
	for _, v := range b.inputs {
		refs[v.node] = space.take(v.Len())
		p.Inputs = append(p.Inputs, refs[v.node])
	}
	order, reads := b.schedule(p.results)
	for _, n := range order {
		op, err := opOf(n)
		if err != nil {
			return nil, err
		}
		var args, dead []Ref
		for _, operand := range b.operands(n) {
			args = append(args, refs[operand])
			reads[operand]--
			if reads[operand] == 0 && operand.Op() != nil { // parameters and inputs stay
				dead = append(dead, refs[operand])
			}
		}
		refs[n] = space.place(op, dead)
		p.Steps = append(p.Steps, Step{op, args, refs[n]})
	}
	for _, v := range outputs {
		p.Outputs = append(p.Outputs, refs[v.node])
	}
	for _, n := range grads {
		p.Grads = append(p.Grads, refs[n])
	}
	p.Workspace = space.size
	return p, nil
}

func (b *Builder) operands(n *gorgonia.Node) (operands gorgonia.Nodes) {
	for from := b.graph.From(n.ID()); from.Next(); {
		operands = append(operands, from.Node().(*gorgonia.Node))
	}
	return operands
}

// schedule lists the ops that results need, in the order they were made. That
// takes a layer's weight gradient while its operands are still in cache, and
// lets them go before the next layer's. It counts each value's reads, and a
// result has one more, which never comes.
func (b *Builder) schedule(results gorgonia.Nodes) (order gorgonia.Nodes, reads map[*gorgonia.Node]int) {
	reads = map[*gorgonia.Node]int{}
	var visit func(gorgonia.Nodes)
	visit = func(nodes gorgonia.Nodes) {
		for _, n := range nodes {
			reads[n]++
			if reads[n] == 1 && n.Op() != nil {
				visit(b.operands(n))
				order = append(order, n)
			}
		}
	}
	visit(results)
	slices.SortFunc(order, func(x, y *gorgonia.Node) int { return cmp.Compare(x.ID(), y.ID()) })
	return order, reads
}

// opOf accepts our ops, and the additions with which Grad joins gradients.
func opOf(n *gorgonia.Node) (Op, error) {
	if ours, ok := n.Op().(*node); ok {
		return ours.Op, nil
	}
	if !strings.HasPrefix(n.Op().String(), "+") { // the type of its addition is not exported
		return Op{}, fmt.Errorf("cannot plan gorgonia's op %v", n.Op())
	}
	s := Shape{1, n.Shape()[0]}
	return Op{Kind: Add, In: []Shape{s, s}, Out: s, Repeat: 1}, nil
}

// FLOPs counts one run's arithmetic.
func (p *Plan) FLOPs() (flops float64) {
	for _, s := range p.Steps {
		flops += s.FLOPs()
	}
	return flops
}
