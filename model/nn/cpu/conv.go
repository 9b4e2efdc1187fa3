package cpu

import (
	"unmask/model/nn/cpu/winograd"
	"unmask/model/nn/graph"
)

// A convolution cuts boards into tiles and transforms each tile's window into 36
// values a channel. Value i of every tile forms plane i, a [tiles, channels]
// matrix, and the convolution is one matrix product for each plane.
const (
	tile      = winograd.Tile
	window    = winograd.Window
	numPlanes = window * window

	chunkTiles = 96 // how many tiles to transform before multiplying
)

// planes is 36 matrices, gap apart, with columns padded to whole vectors.
type planes struct {
	matrix
	gap int
}

// twoSets lays out two sets of planes in nearly the same memory: plane i of the
// second lies over plane i−1 of the first. A product then writes where the one before
// it read, which is still in cache.
func (b *buffer) twoSets(first, second graph.Shape) (planes, planes) {
	first.Cols, second.Cols = roundUp(first.Cols, lanes), roundUp(second.Cols, lanes)
	gap := oddLines(max(first.Len(), second.Len()))
	data := b.take((numPlanes + 1) * gap)
	return planes{shaped(data[gap:], first), gap}, planes{shaped(data, second), gap}
}

// plane is the first cols columns of plane i.
func (p *planes) plane(i, cols int) matrix { return matrix{p.data[i*p.gap:], p.rows, cols, p.cols, 1} }

// grid is the size of a board.
type grid struct{ height, width int }

func (g grid) cells() int { return g.height * g.width }
func (g grid) down() int  { return (g.height + tile - 1) / tile }
func (g grid) along() int { return (g.width + tile - 1) / tile }
func (g grid) tiles() int { return g.down() * g.along() }

// chunkRows is how many rows, in whole boards, to convolve at a time.
func (g grid) chunkRows() int { return max(1, chunkTiles/g.tiles()) * g.cells() }

// tiled is the shape of a plane of the boards x, with so many channels.
func (g grid) tiled(x matrix, channels int) graph.Shape {
	return graph.Shape{Rows: x.rows / g.cells() * g.tiles(), Cols: channels}
}

// pass is a transform along one axis: the same shapes, at one place after another.
type pass struct {
	args
	call           func(*args, kernel)
	kernel         kernel
	dstLen, srcLen int
}

// stack is where a transform's operands lie: matrices gap apart, with rows stride apart.
type stack struct{ gap, stride int }

// pass prepares one of the worker's two passes, on matrices of rows × cols.
func (w *worker) pass(which int, t winograd.Transform, rows, cols int, dst, src stack) *pass {
	p := &w.passes[which]
	m := t.Matrix()
	p.call = w.call
	p.kernel = transformKernel + kernel(t)
	p.dst = matrix{rows: rows, cols: cols, stride: dst.stride}
	p.dstGap = dst.gap
	p.a.stride = src.stride
	p.aGap = src.gap
	p.dstLen = (len(m)-1)*dst.gap + (rows-1)*dst.stride + cols
	p.srcLen = (len(m[0])-1)*src.gap + (rows-1)*src.stride + cols
	return p
}

func (p *pass) run(dst, src []float32) {
	p.dst.data, p.a.data = dst[:p.dstLen], src[:p.srcLen]
	p.call(&p.args, p.kernel)
}

// toPlanes transforms boards. The Input transform reads a cell beyond each tile.
func (w *worker) toPlanes(out planes, t winograd.Transform, x matrix, g grid) {
	halo := (len(t.Matrix()[0]) - tile) / 2
	channels := out.cols
	line := (g.along()*tile + 2*halo) * channels
	padded := w.scratch[0].take((g.down()*tile + 2*halo) * line)
	strip := w.scratch[1].take(window * line)
	clear(padded)
	clear(strip)
	down := w.pass(0, t, 1, g.width*channels, stack{gap: line}, stack{gap: line})
	along := w.pass(1, t, window, channels, stack{out.gap, window * out.gap}, stack{channels, line})
	to := out.data
	from := x.data
	margin := halo * channels
	for range x.rows / g.cells() {
		for y := range g.height {
			copyRows(padded[(y+halo)*line:], channels, from, x.cols, g.width, x.cols)
			from = from[g.width*x.cols:]
		}
		for y := range g.down() {
			down.run(strip[margin:], padded[y*tile*line:])
			for i := range g.along() {
				along.run(to, strip[i*tile*channels:])
				to = to[channels:]
			}
		}
	}
}

// fromPlanes transforms products back to boards.
func (w *worker) fromPlanes(dst matrix, in planes, g grid) {
	channels := in.cols
	line := g.width * channels
	stripLine := g.along() * tile * channels
	band := w.scratch[0].take(tile * line)
	strip := w.scratch[1].take(window * stripLine)
	along := w.pass(0, winograd.Output, window, channels, stack{channels, stripLine}, stack{in.gap, window * in.gap})
	down := w.pass(1, winograd.Output, 1, line, stack{gap: line}, stack{gap: stripLine})
	to := dst.data
	from := in.data
	for n := range in.rows / g.along() {
		for i := range g.along() {
			along.run(strip[i*tile*channels:], from)
			from = from[channels:]
		}
		cells := min(tile, g.height-n%g.down()*tile) * g.width
		if cells*dst.cols == len(band) && dst.stride == dst.cols {
			down.run(to, strip)
		} else {
			down.run(band, strip)
			copyRows(to, dst.stride, band, channels, cells, dst.cols)
		}
		to = to[min(cells*dst.stride, len(to)):]
	}
}

// packFilter transforms and packs a [9×in, out] filter. The backward filter,
// turned by half a circle and with channels exchanged, gives the input's gradient.
func (w *worker) packFilter(room *buffer, filter matrix, backward bool) {
	channels := filter.rows / 9
	tap := func(i int) matrix {
		if backward {
			i = 8 - i
		}
		return filter.band(i*channels, channels).transposedIf(backward)
	}
	size := packedLen(tap(0).rows, tap(0).cols)
	taps := w.scratch[0].matrix(9, size)
	packed := room.take(numPlanes * size)
	for i := range 9 {
		w.pack(taps.row(i), tap(i))
	}
	half := w.scratch[1].take(3 * window * size)
	w.pass(0, winograd.Filter, 3, size, stack{3 * size, size}, stack{3 * size, size}).run(half, taps.data)
	w.pass(0, winograd.Filter, window, size, stack{size, window * size}, stack{size, 3 * size}).run(packed, half)
}

// flatPlane is the plane that the Output transform adds to every cell of a tile.
const flatPlane = window + 1

// convolve takes a packed filter, and a bias with a row for each board, or with none.
// It computes the output channels from first, a multiple of lanes, up to end.
func (w *worker) convolve(dst, x matrix, filter []float32, g grid, bias matrix, first, end int) {
	right := w.packedFactor(filter, 0, x.cols, dst.cols)
	right.first = first
	dst = dst.columns(first, end-first)
	bias = bias.columns(first, end-first)
	for r := 0; r < x.rows; r += g.chunkRows() {
		chunk := x.band(r, min(g.chunkRows(), x.rows-r))
		in, out := w.planes.twoSets(g.tiled(chunk, x.cols), g.tiled(chunk, dst.cols))
		w.toPlanes(in, winograd.Input, chunk, g)
		for i := range numPlanes {
			right.data = filter[i*packedLen(right.rows, right.cols):]
			w.product(out.plane(i, out.cols), in.plane(i, x.cols), right)
		}
		for b := 0; bias.rows > 0 && b < chunk.rows/g.cells(); b++ {
			tiles := out.plane(flatPlane, dst.cols).band(b*g.tiles(), g.tiles())
			w.add(tiles, 1, tiles, bias.repeated((r/g.cells()+b)%bias.rows, g.tiles()))
		}
		w.fromPlanes(dst.band(r, chunk.rows), out, g)
	}
}

// convolveBack gives the filter's gradient and, with the backward filter, the
// input's. The first is the adjoint of the second, so one transform of dy serves both.
func (w *worker) convolveBack(dFilter, dx, x, dy matrix, filter []float32, g grid) {
	var sums planes
	for r := 0; r < x.rows; r += g.chunkRows() {
		chunk := x.band(r, min(g.chunkRows(), x.rows-r))
		dOut, dIn := w.planes.twoSets(g.tiled(chunk, dy.cols), g.tiled(chunk, x.cols))
		in, total := w.inputPlanes.twoSets(g.tiled(chunk, x.cols), graph.Shape{Rows: x.cols, Cols: dy.cols})
		sums = total
		if chunk.rows < x.rows { // the sums have to outlast the chunk
			sums, _ = w.sums.twoSets(graph.Shape{Rows: x.cols, Cols: dy.cols}, graph.Shape{Rows: 1, Cols: 1})
		}
		w.toPlanes(dOut, winograd.Input, dy.band(r, chunk.rows), g)
		w.toPlanes(in, winograd.OutputGrad, chunk, g)
		for i := range numPlanes {
			sum := sums.plane(i, sums.cols)
			addend := sum
			if r == 0 {
				addend = w.zerosLike(sum)
			}
			w.multiply(sum, in.plane(i, x.cols).transposed(), factor{matrix: dOut.plane(i, dOut.cols)}, addend)
			if filter != nil {
				w.product(dIn.plane(i, dIn.cols), dOut.plane(i, dy.cols), w.packedFactor(filter, i, dy.cols, dIn.cols))
			}
		}
		if filter != nil {
			w.fromPlanes(dx.band(r, chunk.rows), dIn, g)
		}
	}
	w.toFilter(dFilter, sums)
}

// toFilter transforms the gradient of a backward filter to that of the filter,
// a few input channels at a time so that the work stays in the nearest cache.
func (w *worker) toFilter(dst matrix, sums planes) {
	const channels = 4
	for r := 0; r < sums.rows; r += channels {
		rows := min(channels, sums.rows-r)
		size := rows * sums.cols
		half := w.scratch[0].take(3 * window * size)
		taps := w.scratch[1].take(9 * size)
		w.pass(0, winograd.FilterGrad, window, size, stack{size, 3 * size}, stack{sums.gap, window * sums.gap}).run(half, sums.data[r*sums.cols:])
		w.pass(0, winograd.FilterGrad, 1, 3*size, stack{gap: 3 * size}, stack{gap: 3 * size}).run(taps, half)
		for i := range 9 {
			copyRows(dst.data[((8-i)*sums.rows+r)*dst.cols:], dst.cols, taps[i*size:], sums.cols, rows, dst.cols)
		}
	}
}
