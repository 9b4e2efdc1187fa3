package opencl

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"unmask/model/nn/graph"
)

// op appends the launches of one op.
func (r *recipe) op(op *graph.Op, out place, in ...place) {
	switch op.Kind {
	case graph.MatMul, graph.Conv, graph.ConvInputGrad, graph.ConvWeightGrad:
		r.matrixOp(op, out, in)
	case graph.Attention, graph.AttentionGrad:
		r.attention(op, out, in)
	case graph.QueryAttention:
		r.queryAttention(op, out, in[0], in[1], in[2])
	case graph.Norm, graph.NormGrad:
		fusedAddend := len(in) == 3
		r.alongRows("norm", op.In[0], []any{out, in[0], second(in), last(in)}, op.Kind == graph.NormGrad, fusedAddend, op.Epsilon)
	case graph.CrossEntropy, graph.CrossEntropyGrad:
		r.alongRows("cross_entropy", op.In[0], []any{out, in[0], in[1], last(in)}, op.Kind == graph.CrossEntropyGrad)
	case graph.Reduce:
		r.reduce(out, in[0], op.Out, op.Repeat, op.In[0].Len()/op.Out.Len(), op.Factor)
	case graph.Add, graph.Mul, graph.Spread, graph.Affine, graph.Activate, graph.ActivateGrad,
		graph.Gate, graph.GateGrad, graph.Dropout, graph.Columns, graph.Transpose:
		r.elementwise(op, out, in...)
	default:
		r.err = cmp.Or(r.err, error(&graph.Fault{Err: fmt.Errorf("there is no OpenCL kernel for op %d", op.Kind)}))
	}
}

// last and second also stand in for an optional operand: kernels need a buffer even
// where they do not read it.
func last[T any](operands []T) T    { return operands[len(operands)-1] }
func second(operands []place) place { return operands[min(1, len(operands)-1)] }

// byFours are the ops that the fours kernel knows.
var byFours = []graph.Kind{graph.Add, graph.Mul, graph.Spread, graph.Gate, graph.GateGrad}

func (r *recipe) elementwise(op *graph.Op, out place, in ...place) {
	y := second(in)
	z := last(in)
	small := last(op.In).Len()
	factor := op.Factor
	switch op.Kind {
	case graph.Dropout:
		factor = dropoutScale(op)
	case graph.Add: // it scales y only when it stands for a Spread too
		factor = cmp.Or(factor, 1)
	}
	if slices.Contains(byFours, op.Kind) && aligned(op.Out.Cols, out.offset, in[0].offset, y.offset, z.offset) {
		r.addEach(elements, "fours", op.Out.Len()/4, 1,
			out, in[0], y, z, int(op.Kind), op.Out.Len()/4, op.Out.Cols/4, small/4, op.Repeat, factor)
		return
	}
	r.addEach(elements, "elementwise", op.Out.Len(), 1,
		out, in[0], y, z, int(op.Kind), int(op.Activation), op.Out.Len(), op.Out.Cols, op.In[0].Cols,
		small, op.Repeat, op.From, factor, op.Offset, op.Salt, op.DropBelow())
}

// dropoutScale is what dropout multiplies the elements it keeps by.
func dropoutScale(op *graph.Op) float32 { return 1 / (1 - op.Rate) }

// flat is an element-wise op on so many floats.
func (r *recipe) flat(kind graph.Kind, floats int, out place, in ...place) {
	s := graph.Shape{Rows: 1, Cols: floats}
	r.elementwise(&graph.Op{Kind: kind, In: []graph.Shape{s}, Out: s, Repeat: 1}, out, in...)
}

// clear uses a kind that the kernel does not know, for which it writes zeros.
func (r *recipe) clear(p place, floats int) { r.flat(graph.NumKinds, floats, p, p) }

// alongRows launches a kernel of sums.cl that gives 16 work-items to each row.
func (r *recipe) alongRows(name string, s graph.Shape, operands []any, settings ...any) {
	args := append(append(operands, s.Rows, s.Cols), settings...)
	r.add(sums, name, tilesOver(s.Rows, r.group(sums)/16), 1, args...)
}

// reduce sums so many terms into each element of out, in stages if they are
// many. The order of addition depends on the terms and columns alone, so
// pooling a board gives the same bits in any batch.
func (r *recipe) reduce(out, x place, s graph.Shape, repeat, terms int, factor float32) {
	const fewest, most = 8, 32 // terms for one work-item
	group := r.group(sums)
	depth := min(powerOfTwoOver(tilesOver(terms, fewest)), group/min(32, powerOfTwoOver(s.Cols)))
	lanes, span := group/depth, depth*most
	tiles := s.Rows * tilesOver(s.Cols, lanes)
	parts := tilesOver(terms, span)
	if parts == 1 {
		r.add(sums, "reduce", tiles, 1, out, x, s.Rows, s.Cols, repeat, terms, span, lanes, factor)
		return
	}
	partial := r.scratch("partial sums", parts*s.Len())
	r.add(sums, "reduce", tiles, parts, partial, x, s.Rows, s.Cols, repeat, terms, span, lanes, float32(1))
	r.reduce(out, partial, s, 1, parts, factor)
}

func powerOfTwoOver(n int) int { return 1 << bits.Len(uint(n-1)) }

func (r *recipe) attention(op *graph.Op, out place, in []place) {
	rows := op.In[0].Rows
	size := op.In[0].Cols / 3 / op.Heads
	x := rows / op.Cells * op.Heads * tilesOver(op.Cells, r.group(attentions)/2)
	y := tilesOver(size, 32)
	common := []any{in[0], last(in), op.Cells, op.Heads, size, float32(1 / math.Sqrt(float64(size))), op.Salt, op.DropBelow(), dropoutScale(op)}
	launch := func(name string, args ...any) { r.add(attentions, name, x, y, append(args, common...)...) }
	if op.Kind == graph.Attention {
		launch("attention", out, out, false)
		return
	}
	heads := graph.Shape{Rows: rows * op.Heads, Cols: size}
	dy := in[1]
	forward := r.scratch("attention", heads.Len())
	totals := r.scratch("totals", heads.Rows)
	means := r.scratch("means", heads.Rows)
	launch("attention", forward, totals, true)
	r.alongRows("row_dots", heads, []any{means, forward, dy})
	launch("query_grad", out, dy, totals, means)
	launch("key_value_grad", out, dy, totals, means)
}

// queryAttention forms the keys and values after all, since a GPU is best at large products.
func (r *recipe) queryAttention(op *graph.Op, out, x, w, queries place) {
	shape := graph.Shape{Rows: op.In[0].Rows, Cols: op.In[1].Cols}
	size := op.Out.Cols / op.Heads
	qkv := r.scratch("keys and values", shape.Len())
	r.matrixOp(&graph.Op{Kind: graph.MatMul, In: op.In[:2], Out: shape}, qkv, []place{x, w})
	heads := graph.Shape{Rows: op.Out.Rows * op.Heads, Cols: size}
	r.alongRows("query_attention", heads, []any{out, qkv, queries}, op.Cells, op.Heads, float32(1/math.Sqrt(float64(size))))
}
