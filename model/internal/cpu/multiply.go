package cpu

// A product is taken in blocks that stay in cache: a panel of the right factor
// in the first level, and a block of the left one in the second.
const (
	panelCols  = 2 * lanes
	blockDepth = 256
	blockRows  = 96
)

// factor is the right side of a product. Once packed, its data is panel after
// panel, for each blockDepth rows in turn, with columns padded to whole vectors.
type factor struct {
	matrix
	packed bool
}

func packedLen(rows, cols int) int { return rows * roundUp(cols, lanes) }

func (w *worker) pack(data []float32, b matrix) factor {
	at := data
	for k := 0; k < b.rows; k += blockDepth {
		depth := min(blockDepth, b.rows-k)
		for c := 0; c < b.cols; c += panelCols {
			cols := min(panelCols, b.cols-c)
			width := roundUp(cols, lanes)
			if cols < width {
				clear(at[:depth*width])
			}
			w.assign(strided(at, depth, cols, width), b.part(k, c, depth, cols))
			at = at[depth*width:]
		}
	}
	return factor{matrix{data: data, rows: b.rows, cols: b.cols}, true}
}

// none is an addend of zeros.
func (w *worker) none(like matrix) matrix {
	return strided(w.zeros.take(like.cols), like.rows, like.cols, 0)
}

// multiply is dst = a·b + addend. The addend may be dst itself.
func (w *worker) multiply(dst, a matrix, b factor, addend matrix) {
	for k := 0; k < a.cols; k += blockDepth {
		depth := min(blockDepth, a.cols-k)
		var panels []float32
		if b.packed {
			panels = b.data[packedLen(k, b.cols):]
		} else {
			panels = w.pack(w.panels.take(packedLen(depth, b.cols)), b.part(k, 0, depth, b.cols)).data
		}
		for r := 0; r < a.rows; r += blockRows {
			rows := min(blockRows, a.rows-r)
			block := w.nearby(a.part(r, k, rows, depth))
			for c := 0; c < b.cols; c += panelCols {
				cols := min(panelCols, b.cols-c)
				w.multiplyPanel(dst.part(r, c, rows, cols), block, panels[c*depth:], addend.part(r, c, rows, cols))
			}
		}
		addend = dst
	}
}

// nearby copies a transposed block whose columns lie so far apart, by a power
// of two, that they would compete for a few cache sets.
func (w *worker) nearby(a matrix) matrix {
	if a.step%(8*lineFloats) != 0 {
		return a
	}
	near := w.block.matrix(a.cols, a.rows)
	w.assign(near, a.transposed())
	return near.transposed()
}

func (w *worker) multiplyPanel(dst, a matrix, panel []float32, addend matrix) {
	p, width := &w.args, roundUp(dst.cols, lanes)
	p.dst, p.a, p.b, p.c = dst, a, dense(panel, a.cols, width), addend
	if width == dst.cols {
		w.product[width/lanes-1](p)
		return
	}
	p.dst = w.edge.matrix(dst.rows, width)
	p.c = w.none(p.dst)
	w.product[width/lanes-1](p)
	for r := range dst.rows {
		to, sums := dst.row(r), p.dst.row(r)
		for c, x := range addend.row(r) {
			to[c] = sums[c] + x
		}
	}
}
