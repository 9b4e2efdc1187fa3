package cpu

import "iter"

// A product is taken in blocks that stay in cache: a panel of the right factor
// in the first level, and a block of the left one in the second.
const (
	blockDepth = 256
	blockRows  = 120
	tileRows   = 6 // what the kernel takes at a time
)

// factor is the right side of a product. Once packed, its data is panel after
// panel, for each block of rows in turn, with columns padded to whole vectors.
type factor struct {
	matrix
	panel  int  // the columns of each panel but the last; 0 if not packed
	first  int  // the column at which a product starts, if it is to take only some
	paired bool // each float holds two bfloat16
}

// panelOf is the width of the panels of a factor with so many columns.
func (k *kernels) panelOf(cols int) int { return evenly(roundUp(cols, lanes), k.panelCols, mostLanes) }

func packedLen(rows, cols int) int { return rows * roundUp(cols, lanes) }

// packedFactor is factor i of several of one size that are packed in a row.
func (k *kernels) packedFactor(data []float32, i, rows, cols int) factor {
	return factor{matrix: matrix{data: data[i*packedLen(rows, cols):], rows: rows, cols: cols}, panel: k.panelOf(cols)}
}

// evenly is the size, a multiple of unit, that cuts n into the fewest and most
// equal parts of at most limit.
func evenly(n, limit, unit int) int {
	if n <= limit {
		return n
	}
	parts := (n + limit - 1) / limit
	return roundUp((n+parts-1)/parts, unit)
}

// blocks gives the start and length of each of those parts.
func blocks(n, limit, unit int) iter.Seq2[int, int] {
	return func(yield func(start, length int) bool) {
		most := evenly(n, limit, unit)
		for start := 0; start < n; start += most {
			if !yield(start, min(most, n-start)) {
				return
			}
		}
	}
}

func (w *worker) packIn(room *buffer, b matrix) factor {
	return w.pack(room.take(packedLen(b.rows, b.cols)), b)
}

func (w *worker) pack(data []float32, b matrix) factor {
	at := data
	packed := w.packedFactor(data, 0, b.rows, b.cols)
	for k, depth := range blocks(b.rows, blockDepth, lanes) {
		for c := 0; c < b.cols; c += packed.panel {
			cols := min(packed.panel, b.cols-c)
			width := roundUp(cols, lanes)
			if cols < width {
				clear(at[:depth*width])
			}
			w.assign(strided(at, depth, cols, width), b.part(k, c, depth, cols))
			at = at[depth*width:]
		}
	}
	return packed
}

// zerosLike is an addend that adds nothing.
func (w *worker) zerosLike(m matrix) matrix {
	return strided(w.zeros.take(m.cols), m.rows, m.cols, 0)
}

// product is dst = a·b.
func (w *worker) product(dst, a matrix, b factor) { w.multiply(dst, a, b, w.zerosLike(dst)) }

// multiply is dst = a·b + addend. The addend may be dst itself.
func (w *worker) multiply(dst, a matrix, b factor, addend matrix) {
	if b.panel > 0 && a.step == 1 && a.cols <= blockDepth && a.rows <= blockRows { // as in most convolutions
		w.multiplyBlock(dst, a, b, addend)
		return
	}
	for k, depth := range blocks(a.cols, blockDepth, lanes) {
		right := w.rowsOf(b, k, depth)
		for r, rows := range blocks(a.rows, blockRows, tileRows) {
			w.multiplyBlock(dst.band(r, rows), w.compacted(a.part(r, k, rows, depth)), right, addend.band(r, rows))
		}
		addend = dst
	}
}

// weighProduct is dst = (a·b − m) × weights, where m is the column after a's last.
// The product is at most blockDepth deep, and dst's columns fill their vectors.
func (w *worker) weighProduct(dst, a matrix, b factor, weights matrix) {
	w.args.weigh = 1
	w.multiplyBlock(dst, a, b, weights)
	w.args.weigh = 0
}

// rowsOf is a block of b's rows, packed unless they suit the cache as they are.
func (w *worker) rowsOf(b factor, first, rows int) factor {
	if b.panel > 0 {
		b.data = b.data[packedLen(first, b.cols):]
		b.rows = rows
		return b
	}
	suitsCache := b.stride <= max(3*lineFloats, w.panelCols) || b.stride == oddLines(b.stride)
	if suitsCache && b.step == 1 && b.cols%lanes == 0 {
		return factor{matrix: b.band(first, rows)}
	}
	return w.packIn(&w.panels, b.band(first, rows))
}

// compacted copies a transposed block whose columns lie so far apart, by a power
// of two, that they would compete for a few cache sets.
func (w *worker) compacted(a matrix) matrix {
	if a.step%(8*lineFloats) != 0 {
		return a
	}
	near := w.block.matrix(a.cols, a.rows)
	w.assign(near, a.transposed())
	return near.transposed()
}

// multiplyBlock goes along b's panels. Small products spend much of their time
// here, so it changes as little of args as it can.
func (w *worker) multiplyBlock(dst, a matrix, b factor, addend matrix) {
	p := &w.args
	panel := b.panel
	panelGap := a.cols
	p.dst = dst
	p.a = a
	p.b.stride = b.stride
	p.c.stride = addend.stride
	if panel == 0 {
		panel = w.panelOf(dst.cols)
		panelGap = 1
	}
	narrowest := productKernel
	if b.paired {
		narrowest = pairedProductKernel
	}
	for start := 0; start < b.first+dst.cols; start += panel {
		c := max(start-b.first, 0)
		cols := min(start+panel-b.first, dst.cols) - c
		if cols <= 0 {
			continue
		}
		width := roundUp(cols, lanes)
		if b.panel > 0 {
			p.b.stride = min(panel, roundUp(b.cols, lanes)-start)
		}
		p.dst.cols, p.c.cols = width, width
		p.dst.data = dst.data[c:]
		p.b.data = b.data[start*panelGap+max(b.first-start, 0):]
		p.c.data = addend.data[c:]
		p.ahead = w.nextFetch(p.b.data[(a.cols-1)*p.b.stride+width:], a)
		if k := narrowest + kernel(width/lanes-1); cols == width {
			w.call(p, k)
		} else {
			w.multiplyEdge(k, dst.columns(c, cols), addend.columns(c, cols))
		}
	}
}

// nextFetch is what the kernel prefetches while it multiplies a: what the worker asked for, or else b's next panels.
// Where those end too soon it is a itself, since a prefetch from a page that was never touched costs a walk of the
// page tables, every time. That can halve the speed of a small network.
func (w *worker) nextFetch(panels []float32, a matrix) []float32 {
	fetched := a.rows / tileRows * (a.cols / 4) * lineFloats
	if asked := w.prefetch; len(asked) > 0 {
		w.prefetch = asked[min(fetched, len(asked)):]
		return asked
	}
	if len(panels) < fetched {
		return a.data
	}
	return panels
}

// multiplyEdge finishes a last panel whose columns do not fill its vectors.
func (w *worker) multiplyEdge(k kernel, dst, addend matrix) {
	p := &w.args
	p.dst = w.edge.matrix(dst.rows, p.dst.cols)
	p.c = w.zerosLike(p.dst)
	w.call(p, k)
	for r := range dst.rows {
		to := dst.row(r)
		sums := p.dst.row(r)
		for c, x := range addend.row(r) {
			to[c] = sums[c] + x
		}
	}
}
