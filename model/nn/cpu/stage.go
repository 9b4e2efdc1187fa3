package cpu

import "unmask/model/nn/graph"

// stage is consecutive steps that can be cut into parts, which neither wait for
// each other nor give other bits than the whole.
type stage struct {
	steps []step
	rows  int // that the steps take one by one; 0 for a step that mixes rows
	parts int // the most that are worth having
}

const (
	partRows  = 48  // fewer would spend their time fetching weights
	partFLOPs = 4e6 // less is over before another thread has the operands
	// A convolution of few boards waits for its transformed weights, so those are what is shared.
	partWeights = 32 << 10
)

func stagesOf(steps []step) (stages []stage) {
	for len(steps) > 0 {
		s := stage{rows: steps[0].separateRows()}
		n := 1
		for s.rows > 0 && n < len(steps) && steps[n].separateRows() == s.rows {
			n++
		}
		s.steps, steps = steps[:n], steps[n:]
		s.parts = max(1, s.mostParts())
		stages = append(stages, s)
	}
	return stages
}

func (s *stage) mostParts() int {
	var flops float64
	for _, step := range s.steps {
		flops += step.FLOPs()
	}
	switch first := &s.steps[0]; first.Kind {
	case graph.Conv:
		return min(first.lines(), len(first.packing.data)/partWeights)
	case graph.Attention:
		return min(first.Heads, int(flops/partFLOPs))
	default:
		return min(s.rows/partRows, int(flops/partFLOPs))
	}
}

// separateRows is the number of rows, if each row of the result needs only the
// same row of the operands, and parameters. Otherwise it is 0. A workspace range
// is used again only at the same length, so such steps never write another part's rows.
func (s *step) separateRows() int {
	switch s.Kind {
	case graph.MatMul:
		if s.TransA || s.packing.param == "" {
			return 0
		}
	case graph.Norm, graph.Add, graph.Mul, graph.Affine, graph.Activate, graph.Gate:
	default:
		return 0
	}
	for i, in := range s.In {
		if in.Rows != s.Out.Rows && !s.readsWhole(i) {
			return 0
		}
	}
	return s.Out.Rows
}

// readsWhole reports whether every row needs all of operand i: a product's weights, or a bias.
func (s *step) readsWhole(i int) bool {
	if s.Kind == graph.MatMul && i == 1 {
		return true
	}
	return s.In[i].Rows == 1 && s.Args[i].Param != ""
}

// runPart runs part i of n: some of the heads, of the output channels, or of the rows.
func (w *worker) runPart(s *stage, i, n int) {
	switch first := &s.steps[0]; {
	case n == 1:
		for j := range s.steps {
			w.run(&s.steps[j])
		}
	case first.Kind == graph.Attention:
		w.attend(first, first.Heads*i/n, first.Heads*(i+1)/n)
	case first.Kind == graph.Conv:
		column := func(i int) int { return min(first.lines()*i/n*lineFloats, first.out.cols) }
		w.convolve(first.out, first.in[0], first.packing.data, first.grid(), first.in[2], column(i), column(i+1))
	default:
		for _, step := range s.steps {
			step.keepRows(s.cut(i, n), s.cut(i+1, n))
			w.run(&step)
		}
	}
}

// lines is how many cache lines a row of the result takes.
func (s *step) lines() int { return (s.Out.Cols + lineFloats - 1) / lineFloats }

// cut is the row at which part i of n starts: between tiles of Strassen's pairs.
func (s *stage) cut(i, n int) int {
	if i == n {
		return s.rows
	}
	return (s.rows*i/n + tileRows) / (2 * tileRows) * (2 * tileRows)
}

func (s *step) keepRows(from, to int) {
	s.out = s.out.band(from, to-from)
	for i := range s.In {
		if !s.readsWhole(i) {
			s.in[i] = s.in[i].band(from, to-from)
		}
	}
}
