package cpu

import "unmask/model/nn/graph"

// A bfloat16 product works on pairs: two numbers in the 32 bits of one float. The first half
// of the depth is paired with the second, so pairing is element-wise, and the rest is
// an ordinary product of half the depth with other kernels.
//
// Only layers' products are rounded. Winograd's transforms would magnify the error,
// and attention's products would have to pair every weight for little depth.

// roundedSide is the least depth and width of a product that is paired.
const roundedSide = 32

func suitsPairs(op *graph.Op) bool {
	depth := op.In[0].Len() / op.Out.Rows
	return depth%2 == 0 && min(depth, op.Out.Cols) >= roundedSide
}

// pairColumns pairs the left half of m with the right.
func (w *worker) pairColumns(m matrix) matrix {
	turned := m.step != 1
	left := m.columns(0, m.cols/2).transposedIf(turned)
	right := m.columns(m.cols/2, m.cols/2).transposedIf(turned)
	pairs := w.scratch[0].spaced(left.rows, left.cols)
	w.each(pairKernel, pairs, left, right)
	return pairs.transposedIf(turned)
}

// multiplyRounded is multiply for a b that is packed in pairs.
func (w *worker) multiplyRounded(dst, a matrix, b []float32, addend matrix) {
	right := w.packedFactor(b, 0, a.cols/2, dst.cols)
	right.paired = true
	for r, rows := range blocks(a.rows, blockRows, tileRows) {
		w.multiply(dst.band(r, rows), w.pairColumns(a.band(r, rows)), right, addend.band(r, rows))
	}
}
