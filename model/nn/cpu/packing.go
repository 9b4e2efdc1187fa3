package cpu

import "unmask/model/nn/graph"

// packing is a parameter packed as the second operand of an op, and kept up to date.
type packing struct {
	packingKey
	data buffer
}

type packingKey struct {
	param string
	graph.Shape
	layout     layout
	transposed bool
}

type layout int

const (
	unpacked layout = iota
	inPanels
	inQuarters // for Strassen's product
	inPairs    // for a bfloat16 product
	inPlanes   // for a convolution
)

// growth is how many floats a layout makes from how many of a parameter's.
var growth = map[layout]struct{ to, from int }{inPanels: {1, 1}, inQuarters: {numQuarters, 4}, inPlanes: {numPlanes, 9}}

// packingOf says how a step wants its second operand. One that is no parameter
// changes with each run, so it is packed only where the kernels need that.
func (k kernels) packingOf(s *graph.Step, plan *graph.Plan) packingKey {
	if s.Kind != graph.MatMul && s.Kind != graph.Conv && s.Kind != graph.ConvInputGrad {
		return packingKey{}
	}
	key := packingKey{s.Args[1].Param, s.In[1], inPanels, s.TransB || s.Kind == graph.ConvInputGrad}
	switch {
	case s.Kind != graph.MatMul:
		key.layout = inPlanes
	case plan.BFloat16 && k.paired && suitsPairs(&s.Op):
		key.layout = inPairs
	case key.param == "":
		key.layout = unpacked
	case suitsStrassen(&s.Op, plan):
		key.layout = inQuarters
	}
	return key
}

func (w *worker) packAs(room *buffer, key packingKey, values []float32) {
	m := shaped(values, key.Shape)
	switch b := m.transposedIf(key.transposed); key.layout {
	case inPanels:
		w.packIn(room, b)
	case inQuarters:
		w.packQuarters(room, b)
	case inPairs:
		w.packIn(room, w.pairColumns(b.transposed()).transposed())
	case inPlanes:
		w.packFilter(room, m, key.transposed)
	}
}

// packed is a step's second operand, in its layout.
func (w *worker) packed(s *step) []float32 {
	if s.packing.param != "" {
		return s.packing.data
	}
	w.packAs(&w.operand, s.packing.packingKey, s.in[1].data)
	return w.operand
}

// PackedFloats counts the floats of the packed copies of parameters that a session keeps
// for these plans, besides its slots and the plans' workspaces. It leaves out their padding.
func PackedFloats(plans ...*graph.Plan) (floats int64) {
	seen := map[packingKey]bool{}
	for _, plan := range plans {
		for i := range plan.Steps {
			if key := plain.packingOf(&plan.Steps[i], plan); key.param != "" && !seen[key] {
				seen[key] = true
				floats += int64(key.Len() * growth[key.layout].to / growth[key.layout].from)
			}
		}
	}
	return floats
}
