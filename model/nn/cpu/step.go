package cpu

import (
	"math"
	"slices"

	"unmask/model/nn/graph"
)

// step is an op bound to memory.
type step struct {
	*graph.Step
	out  matrix
	in   [3]matrix
	form *form // of the second operand
	// inputGrad is the ConvInputGrad that a ConvWeightGrad computes along the way.
	inputGrad *step
	// kept takes an Attention's weights to its gradient.
	kept []float32
}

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
	return s.form.param != "" && &s.in[0].data[0] == &weightGrad.in[1].data[0] && s.In[1] == weightGrad.Out &&
		s.Out == weightGrad.In[0] && s.Height == weightGrad.Height && s.Width == weightGrad.Width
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
		w.convolve(out, x, w.packed(s), grid{s.Height, s.Width}, z, 0, out.cols)
	case graph.ConvWeightGrad:
		if other := s.inputGrad; other != nil {
			w.convolveBack(out, other.out, x, y, other.form.data, grid{s.Height, s.Width})
		} else {
			w.convolveBack(out, matrix{}, x, y, nil, grid{s.Height, s.Width})
		}
	case graph.Attention, graph.AttentionGrad:
		w.attend(s, 0, s.Heads)
	case graph.QueryAttention:
		w.queryAttention(&s.Op, out, x, y, z)
	case graph.Norm:
		w.byRow(normKernel, out, x, y, 1/float32(out.cols), s.Epsilon)
	case graph.NormGrad:
		w.byRow(normGradKernel, out, x, y, 1/float32(out.cols), s.Epsilon)
	case graph.Add, graph.Mul, graph.Reduce, graph.Spread:
		w.meet(s)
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
		clear(out.data)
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
		addend = w.none(s.out)
	case 1:
		addend = addend.repeated(0, s.out.rows)
	}
	switch s.form.layout {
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

// meet runs the ops in which the rows of a large matrix meet those of a small one.
func (w *worker) meet(s *step) {
	out := s.out
	x := s.in[0]
	small := s.in[1]
	rows := max(out.rows, x.rows)
	switch s.Kind {
	case graph.Reduce:
		clear(out.data)
		small = out
		if out.cols < lanes {
			reduceNarrow(s)
			return
		}
	case graph.Spread:
		small = x
	}
	run := min(s.Repeat, rows)
	if run == 1 {
		run = small.rows
	}
	for r := 0; r < rows; r += run {
		large := func(m matrix) matrix { return m.band(r, run) }
		y := small.repeated(r/run%small.rows, run)
		if s.Repeat == 1 {
			large = func(m matrix) matrix { return m.band(r, run).flat() }
			y = small.flat()
		}
		switch s.Kind {
		case graph.Add:
			w.add(large(out), 1, large(x), y)
		case graph.Mul:
			w.each(mulKernel, large(out), large(x), y)
		case graph.Reduce:
			w.add(y, s.Factor, large(x), y)
		default:
			w.scale(large(out), y, s.Factor, 0)
		}
	}
}

// reduceNarrow sums rows too short for a kernel, such as those of a loss.
func reduceNarrow(s *step) {
	x := s.in[0]
	for r := 0; r < x.rows; r += s.Repeat {
		for c, sums := 0, s.out.row(r/s.Repeat%s.out.rows); c < len(sums); c++ {
			var sum float32
			for i := range s.Repeat {
				sum += x.data[(r+i)*x.cols+c]
			}
			sums[c] += s.Factor * sum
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
