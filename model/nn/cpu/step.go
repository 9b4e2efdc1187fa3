package cpu

import (
	"math"
	"slices"

	"unmask/model/nn/graph"
)

// step is an op bound to memory.
type step struct {
	*graph.Step
	out     matrix
	in      [3]matrix
	packing *packing // of the second operand
	// inputGrad is the ConvInputGrad that a ConvWeightGrad computes along the way.
	inputGrad *step
	// kept takes an Attention's weights to its gradient.
	kept []float32
}

func (s *step) grid() grid { return grid{s.Height, s.Width} }

// join appends a step, or merges it with the last where they share work.
func join(steps []step, s step) []step {
	if n := len(steps) - 1; n >= 0 && s.Kind == graph.ConvWeightGrad {
		if last := steps[n]; last.Kind == graph.ConvInputGrad && last.sharesLayer(&s) {
			s.inputGrad = &last
			steps = steps[:n]
		}
	}
	return append(steps, s)
}

// sharesLayer reports whether s, a ConvInputGrad, reads the same dy at the same sizes.
func (s *step) sharesLayer(weightGrad *step) bool {
	sameShapes := s.In[1] == weightGrad.Out && s.Out == weightGrad.In[0]
	return s.packing.param != "" && s.Args[0] == weightGrad.Args[1] && sameShapes && s.grid() == weightGrad.grid()
}

func (w *worker) run(s *step) {
	out := s.out
	x := s.in[0]
	y := s.in[1]
	z := s.in[2]
	switch s.Kind {
	case graph.MatMul:
		w.matMul(s)
	case graph.Conv, graph.ConvInputGrad:
		w.convolve(out, x, w.packed(s), s.grid(), z, 0, out.cols)
	case graph.ConvWeightGrad:
		if other := s.inputGrad; other != nil {
			w.convolveBack(out, other.out, x, y, other.packing.data, s.grid())
		} else {
			w.convolveBack(out, matrix{}, x, y, nil, s.grid())
		}
	case graph.Attention, graph.AttentionGrad:
		w.attend(s, 0, s.Heads)
	case graph.QueryAttention:
		w.queryAttention(&s.Op, out, x, y, z)
	case graph.Norm:
		w.byRow(normKernel, out, x, y, 1/float32(out.cols), s.Epsilon)
	case graph.NormGrad:
		w.byRow(normGradKernel, out, x, y, 1/float32(out.cols), s.Epsilon)
	case graph.Add:
		broadcast(out, x, y, s.Repeat, func(out, x, y matrix) { w.add(out, 1, x, y) })
	case graph.Mul:
		broadcast(out, x, y, s.Repeat, func(out, x, y matrix) { w.each(mulKernel, out, x, y) })
	case graph.Spread:
		broadcast(out, out, x, s.Repeat, func(out, _, x matrix) { w.scale(out, x, s.Factor, 0) })
	case graph.Reduce:
		w.reduce(out, x, s.Repeat, s.Factor)
	case graph.Affine:
		w.scale(out.flat(), x.flat(), s.Factor, s.Offset)
	case graph.Activate:
		w.each(activateKernel+kernel(s.Activation), out.flat(), x.flat())
	case graph.ActivateGrad:
		w.each(activateGradKernel+kernel(s.Activation), out.flat(), x.flat(), y.flat())
	case graph.Gate:
		w.each(gateKernel, out.flat(), x.flat(), y.flat())
	case graph.GateGrad:
		w.each(gateGradKernel, out.flat(), x.flat(), y.flat(), z.flat())
	case graph.Dropout:
		w.drop(&s.Op, out.flat(), x.flat(), s.DropKey(y.data[0]), 0)
	case graph.Columns:
		n := min(out.cols, x.cols) // one lies within the other
		if n < out.cols {
			clear(out.data)
		}
		w.assign(out.columns(max(-s.From, 0), n), x.columns(max(s.From, 0), n))
	case graph.Transpose:
		for b := range x.rows / s.Cells {
			w.assign(out.band(b*x.cols, x.cols), x.band(b*s.Cells, s.Cells).transposed())
		}
	case graph.CrossEntropy, graph.CrossEntropyGrad:
		crossEntropy(s)
	default:
		panic("cpu: an op has no kernel")
	}
}

func (w *worker) matMul(s *step) {
	a := s.in[0].transposedIf(s.TransA)
	addend := s.in[2]
	switch addend.rows {
	case 0:
		addend = w.zerosLike(s.out)
	case 1:
		addend = addend.repeated(0, s.out.rows)
	}
	switch s.packing.layout {
	case inPairs:
		w.multiplyRounded(s.out, a, w.packed(s), addend)
	case inQuarters:
		w.strassen(s.out, a, w.packed(s), addend)
	case inPanels:
		w.multiply(s.out, a, w.packedFactor(w.packed(s), 0, a.cols, s.out.cols), addend)
	default:
		w.multiply(s.out, a, factor{matrix: s.in[1].transposedIf(s.TransB)}, addend)
	}
}

// broadcast calls op with runs of rows of two large matrices, and the rows of the small
// one that go with them: row r has row r/repeat, which wraps around.
func broadcast(a, b, small matrix, repeat int, op func(a, b, small matrix)) {
	if repeat == 1 {
		for r := 0; r < a.rows; r += small.rows {
			op(a.band(r, small.rows).flat(), b.band(r, small.rows).flat(), small.flat())
		}
		return
	}
	repeat = min(repeat, a.rows) // a thread may have only some of the rows that share a bias
	for r := 0; r < a.rows; r += repeat {
		op(a.band(r, repeat), b.band(r, repeat), small.repeated(r/repeat%small.rows, repeat))
	}
}

func (w *worker) reduce(dst, x matrix, repeat int, factor float32) {
	clear(dst.data)
	if dst.cols >= lanes {
		broadcast(x, x, dst, repeat, func(x, _, sums matrix) { w.add(sums, factor, x, sums) })
		return
	}
	// These rows, such as those of a loss, are too short for a kernel.
	for r := 0; r < x.rows; r += repeat {
		sums := dst.row(r / repeat % dst.rows)
		for c := range sums {
			var sum float32
			for i := range repeat {
				sum += x.data[(r+i)*x.cols+c]
			}
			sums[c] += factor * sum
		}
	}
}

func crossEntropy(s *step) {
	clear(s.out.data)
	for r := range s.out.rows {
		logits := s.in[0].row(r)
		targets := s.in[1].row(r)
		out := s.out.row(r)
		if !slices.ContainsFunc(targets, func(t float32) bool { return t != 0 }) {
			continue
		}
		top := slices.Max(logits)
		weight := sum(targets)
		var total float64
		for c, z := range logits {
			e := math.Exp(max(float64(z-top), -40))
			total += e
			if s.Kind == graph.CrossEntropyGrad {
				out[c] = float32(e)
			}
		}
		if s.Kind == graph.CrossEntropy {
			out[0] = float32(float64(weight)*(float64(top)+math.Log(total))) - dot(targets, logits)
			continue
		}
		for c, e := range out {
			out[c] = s.in[2].data[r] * (weight*e/float32(total) - targets[c])
		}
	}
}
