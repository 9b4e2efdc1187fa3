package conform

import (
	"fmt"

	"unmask/model/nn/graph"
)

// network is a small one around an op. Its operands are all parameters, so
// that each gets a gradient.
type network struct {
	name  string
	build func(n net) graph.Value
}

type net struct{ *graph.Builder }

func (n net) param(rows, cols int) graph.Value {
	return n.Param(graph.Param{
		Name:  fmt.Sprint("p", len(n.Params())),
		Shape: graph.Shape{Rows: rows, Cols: cols},
		Role:  graph.Role(len(n.Params())+2) % 3,
		Std:   1,
	})
}

// computed is an operand that a device cannot have prepared in advance.
func (n net) computed(rows, cols int) graph.Value { return n.Affine(n.param(rows, cols), 0.5, 0.1) }

func (n net) drop() graph.Drop {
	return graph.Drop{Rate: 0.25, Seed: n.Affine(n.Input(1, 1), 0, 12345)}
}

func opNetworks() (networks []network) {
	for _, s := range []size{{1, 1, 1, 1, 1}, {3, 5, 3, 7, 19}, {2, 4, 8, 32, 64}, {1, 13, 11, 136, 80}} {
		networks = append(networks, s.networks()...)
	}
	return append(networks, network{"conv/many tiles", func(n net) graph.Value {
		return n.Conv(n.param(7*14*18, 3), n.param(27, 16), 14, 18, n.param(7, 16))
	}}, network{"gated blocks, whose ops a device may fuse", func(n net) graph.Value {
		x := n.param(3*20, 8)
		for range 2 {
			h := n.Norm(x, 1e-2)
			near := n.Conv(h, n.param(72, 8), 4, 5, n.Pool(h, 20, 0.05))
			x = n.Add(x, n.Conv(n.Affine(n.Gate(near, n.Linear(h, n.param(8, 8))), 0.01, 0), n.param(72, 8), 4, 5))
		}
		return x
	}}, network{"linear/wide, after attention", func(n net) graph.Value {
		return n.Linear(n.Attention(n.param(2*14, 3*258), 14, 2, graph.Drop{}), n.param(258, 290), n.param(1, 290))
	}})
}

type size struct{ boards, height, width, in, out int }

func (s size) networks() []network {
	cells := s.height * s.width
	rows := s.boards * cells
	x := func(n net) graph.Value { return n.param(rows, s.in) }
	networks := []network{
		{"linear", func(n net) graph.Value { return n.Linear(x(n), n.param(s.in, s.out)) }},
		{"linear with bias", func(n net) graph.Value { return n.Linear(x(n), n.param(s.in, s.out), n.param(1, s.out)) }},
		{"linear with residual", func(n net) graph.Value { return n.Linear(x(n), n.computed(s.in, s.out), n.param(rows, s.out)) }},
		{"conv", func(n net) graph.Value { return n.Conv(x(n), n.param(9*s.in, s.out), s.height, s.width) }},
		{"conv with bias", func(n net) graph.Value {
			return n.Conv(x(n), n.param(9*s.in, s.out), s.height, s.width, n.param(1, s.out))
		}},
		{"conv with board bias", func(n net) graph.Value {
			return n.Conv(x(n), n.param(9*s.in, s.out), s.height, s.width, n.param(s.boards, s.out))
		}},
		{"attention", func(n net) graph.Value { return n.Attention(n.param(rows, 6*s.in), cells, 2, graph.Drop{}) }},
		{"attention with dropout", func(n net) graph.Value { return n.Attention(n.param(rows, 6*s.in), cells, 2, n.drop()) }},
		{"query_attention", func(n net) graph.Value {
			answers := n.QueryAttention(n.Input(rows, 2*s.in), n.Affine(n.Input(2*s.in, 6*s.in), 0.25, 0), n.Input(s.boards, 2*s.in), 2)
			return n.Add(answers, n.param(1, 2*s.in))
		}},
		{"dropout", func(n net) graph.Value { return n.Dropout(x(n), n.drop()) }},
		{"norm", func(n net) graph.Value { return n.Norm(x(n), 1e-2) }},
		{"add cells", func(n net) graph.Value { return n.AddCells(x(n), n.param(cells, s.in)) }},
		{"pool", func(n net) graph.Value { return n.Pool(x(n), cells, 0.25) }},
		{"gate", func(n net) graph.Value { return n.Gate(x(n), x(n)) }},
		{"padded columns", func(n net) graph.Value { return n.PadColumns(n.param(rows, s.in), s.out, s.in+s.out+1) }},
		{"columns", func(n net) graph.Value { return n.Columns(n.param(rows, s.in+s.out+1), s.out, s.in) }},
		{"transpose", func(n net) graph.Value { return n.Transpose(x(n), cells) }},
		{"cross-entropy", func(n net) graph.Value {
			return n.CrossEntropy(x(n), n.Activate(graph.ReLU, n.Input(rows, s.in)))
		}},
		{"shared weights and values", func(n net) graph.Value {
			v := x(n)
			w := n.param(s.in, s.in)
			for range 2 {
				v = n.Linear(n.Affine(n.Mul(v, v), 1/float32(2*s.in), 0), w, v)
			}
			return n.Add(v, v)
		}},
	}
	for i, other := range []int{rows, s.boards, 1} {
		name := []string{"", " by board", " by row"}[i]
		networks = append(networks,
			network{"add" + name, func(n net) graph.Value { return n.Add(x(n), n.param(other, s.in)) }},
			network{"mul" + name, func(n net) graph.Value { return n.Mul(n.computed(rows, s.in), n.param(other, s.in)) }})
	}
	for f, name := range [graph.NumActivations]string{"ReLU", "GELU", "SiLU", "sigmoid", "tanh"} {
		networks = append(networks, network{name, func(n net) graph.Value { return n.Activate(graph.Activation(f), n.Affine(x(n), 3, 0)) }})
	}
	for i := range networks {
		networks[i].name += fmt.Sprintf("/%dx%dx%d,%d,%d", s.boards, s.height, s.width, s.in, s.out)
	}
	return networks
}

// plan gives the network a loss: its result, weighted by an input.
func (n network) plan() (*graph.Plan, error) {
	b := net{graph.New()}
	y := n.build(b)
	return b.PlanTraining(b.Sum(b.Mul(y, b.Input(y.Rows, y.Cols))), y)
}
