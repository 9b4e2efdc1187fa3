package cpu

import (
	"iter"

	"unmask/model/nn/graph"
)

// worker is one thread's kernels and scratch memory.
type worker struct {
	kernels
	args   args
	passes [2]pass
	tail   [4][lanes]float32

	prefetch []float32 // cold memory for the coming products to fetch, in place of their next panels

	zeros, panels, block, edge buffer // for multiply
	planes, inputPlanes, sums  buffer // for a convolution
	attention                  attentionBuffers
	operand                    buffer    // packed, where it is no parameter
	scratch                    [4]buffer // for any function to overwrite; multiply does not
}

// each runs an element-wise kernel. Columns that do not fill a vector go through
// a padded copy, so that an element's result never depends on where it stands.
func (w *worker) each(k kernel, dst matrix, in ...matrix) {
	p := &w.args
	operands := [3]*matrix{&p.a, &p.b, &p.c}
	whole := wholeVectors(dst.cols)
	if whole > 0 {
		p.dst = dst.columns(0, whole)
		for i, m := range in {
			*operands[i] = m
		}
		w.call(p, k)
	}
	if whole == dst.cols {
		return
	}
	p.dst = dense(w.tail[3][:], 1, lanes)
	for i := range in {
		*operands[i] = dense(w.tail[i][:], 1, lanes)
	}
	for r := range dst.rows {
		for i, m := range in {
			copy(w.tail[i][:], m.row(r)[whole:])
		}
		w.call(p, k)
		copy(dst.row(r)[whole:], w.tail[3][:])
	}
}

// scale is dst = alpha×x + beta.
func (w *worker) scale(dst, x matrix, alpha, beta float32) {
	w.args.alpha, w.args.beta = alpha, beta
	w.each(affineKernel, dst, x)
}

// add is dst = alpha×x + y.
func (w *worker) add(dst matrix, alpha float32, x, y matrix) {
	w.args.alpha = alpha
	w.each(addScaledKernel, dst, x, y)
}

// assign copies src, which may be transposed.
func (w *worker) assign(dst, src matrix) {
	switch {
	case src.step != 1:
		w.transpose(dst, src.transposed())
	case src.cols%lanes == 0:
		w.each(copyKernel, dst, src)
	default:
		copyRows(dst.data, dst.stride, src.data, src.stride, dst.rows, dst.cols)
	}
}

// transpose is dst = srcᵀ.
func (w *worker) transpose(dst, src matrix) {
	p := &w.args
	if dst.rows < lanes || dst.cols < lanes {
		p.dst, p.a = dst, src
		runPlain(p, transposeKernel)
		return
	}
	for top, rows := range covering(dst.rows) {
		for left, cols := range covering(dst.cols) {
			p.dst = dst.part(top, left, rows, cols)
			p.a = src.part(left, top, cols, rows)
			w.call(p, transposeKernel)
		}
	}
}

// covering gives the start and length of the whole vectors in n floats, and then of
// one that overlaps them to take in the rest.
func covering(n int) iter.Seq2[int, int] {
	return func(yield func(start, length int) bool) {
		if yield(0, wholeVectors(n)) && n%lanes > 0 {
			yield(n-lanes, lanes)
		}
	}
}

func wholeVectors(floats int) int { return floats &^ (lanes - 1) }

// drop applies dropout. Element (r, c) has the hash input key + r×keyStride + c.
func (w *worker) drop(op *graph.Op, dst, x matrix, key uint32, keyStride int) {
	p := &w.args
	p.alpha = 1 / (1 - op.Rate)
	p.below = op.DropBelow()
	p.keyStride = uint32(keyStride)
	columns := func(call func(*args, kernel), from, n int) {
		for i := range p.keys {
			p.keys[i] = key + uint32(from+i)
		}
		p.dst, p.a = dst.columns(from, n), x.columns(from, n)
		call(p, dropoutKernel)
	}
	columns(w.call, 0, wholeVectors(dst.cols))
	if rest := dst.cols % lanes; rest > 0 {
		columns(runPlain, dst.cols-rest, rest)
	}
}

// byRow runs a kernel that treats each row as a whole. Assembly takes only rows that fill its vectors.
func (w *worker) byRow(k kernel, dst, a, b matrix, alpha, beta float32) {
	p := &w.args
	p.dst, p.a, p.b, p.alpha, p.beta = dst, a, b, alpha, beta
	if dst.cols%lanes == 0 {
		w.call(p, k)
	} else {
		runPlain(p, k)
	}
}
