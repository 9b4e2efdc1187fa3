package cpu

import "unmask/model/nn/graph"

// Strassen's product, in Winograd's arrangement, cuts both factors into quarters
// and takes seven products of their sums in place of eight:
//
//	s1 = a21 + a22   t1 = b12 − b11   c11 = a11·b11 + a12·b21
//	s2 = s1 − a11    t2 = b22 − t1    u   = a11·b11 + s2·t2
//	s3 = a11 − a21   t3 = b22 − b12   c12 = u + s4·b22 + s1·t1
//	s4 = a12 − s2    t4 = b21 − t2    c21 = u + s3·t3 + a22·t4
//	                                  c22 = u + s3·t3 + s1·t1
//
// The upper quarters of a and c are their even rows. A row's rounding then depends
// on its neighbour, so this is only for boards with an even number of cells.
const (
	b11 = iota
	b21
	b22
	t1
	t2
	t3
	t4
	numQuarters
)

// strassenSide is the least side of a weight matrix at which the saving outweighs the sums.
const strassenSide = 256

// suitsStrassen reports whether op is a large product, and the plan's attention
// shows that its rows pair up within boards.
func suitsStrassen(op *graph.Op, plan *graph.Plan) bool {
	w := op.In[1]
	residual := len(op.In) == 3 && op.In[2].Rows > 1
	if op.TransA || residual || min(w.Rows, w.Cols) < strassenSide || w.Rows%2 != 0 || w.Cols%2 != 0 {
		return false
	}
	for _, s := range plan.Steps {
		if s.Kind == graph.Attention {
			return s.Cells%2 == 0 && s.Out.Rows == op.Out.Rows
		}
	}
	return false
}

// packQuarters packs the seven right factors, one after another.
func (w *worker) packQuarters(room *buffer, b matrix) {
	rows, cols := b.rows/2, b.cols/2
	size := packedLen(rows, cols)
	packed := room.matrix(numQuarters, size)
	quarter := func(i int) matrix { return packed.band(i, 1) }
	w.pack(packed.row(b11), b.part(0, 0, rows, cols))
	w.pack(packed.row(b21), b.part(rows, 0, rows, cols))
	w.pack(packed.row(b22), b.part(rows, cols, rows, cols))
	w.pack(packed.row(t3), b.part(0, cols, rows, cols))
	w.add(quarter(t1), -1, quarter(b11), quarter(t3))
	w.add(quarter(t2), -1, quarter(t1), quarter(b22))
	w.add(quarter(t3), -1, quarter(t3), quarter(b22))
	w.add(quarter(t4), -1, quarter(t2), quarter(b21))
}

// quarters cuts m into even and odd rows, and each of those into left and right.
func (m matrix) quarters() (m11, m12, m21, m22 matrix) {
	at := func(r, c int) matrix { return strided(m.data[r*m.stride+c:], m.rows/2, m.cols/2, 2*m.stride) }
	return at(0, 0), at(0, m.cols/2), at(1, 0), at(1, m.cols/2)
}

// strassen is dst = a·b + bias, for a b from packQuarters and a bias that repeats one row.
func (w *worker) strassen(dst, a matrix, b []float32, bias matrix) {
	depth, cols := a.cols/2, dst.cols/2
	times := func(dst, a matrix, quarter int, addend matrix) {
		w.multiply(dst, a, w.packedFactor(b, quarter, depth, cols), addend)
	}
	// a11·b11 is part of every quarter, and s1·t1 of the right-hand ones, so they carry the bias.
	left := bias.part(0, 0, 1, cols)
	rest := w.scratch[0].matrix(1, cols)
	w.add(rest, -1, left, bias.part(0, cols, 1, cols))
	for r, rows := range blocks(a.rows, blockRows, 2*tileRows) {
		a11, a12, a21, a22 := a.band(r, rows).quarters()
		c11, c12, c21, c22 := dst.band(r, rows).quarters()
		s := w.scratch[1].matrix(rows/2, depth+lineFloats).columns(0, depth)
		times(c21, a11, b11, left.repeated(0, s.rows))
		times(c11, a12, b21, c21)
		w.add(s, 1, a21, a22)
		times(c22, s, t1, rest.repeated(0, s.rows))
		w.add(s, -1, a11, s)
		times(c21, s, t2, c21)
		w.add(s, -1, s, a12)
		times(c12, s, b22, c21)
		w.add(c12, 1, c12, c22)
		w.add(s, -1, a21, a11)
		times(c21, s, t3, c21)
		w.add(c22, 1, c22, c21)
		times(c21, a22, t4, c21)
	}
}
