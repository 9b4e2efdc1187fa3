package cpu

import "unmask/model/internal/cpu/winograd"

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

func (b *buffer) planes(rows, cols int) planes {
	cols = roundUp(cols, lanes)
	// An odd number of cache lines spreads the planes over the cache's sets.
	gap := roundUp(rows*cols, 2*lineFloats) + lineFloats
	return planes{dense(b.take(numPlanes*gap), rows, cols), gap}
}

// plane is the first cols columns of plane i.
func (p planes) plane(i, cols int) matrix { return strided(p.data[i*p.gap:], p.rows, cols, p.cols) }

// grid is the size of a board.
type grid struct{ height, width int }

func (g grid) cells() int { return g.height * g.width }
func (g grid) down() int  { return (g.height + tile - 1) / tile }
func (g grid) along() int { return (g.width + tile - 1) / tile }
func (g grid) tiles() int { return g.down() * g.along() }

// chunkRows is how many rows, in whole boards, to convolve at a time.
func (g grid) chunkRows() int { return max(1, chunkTiles/g.tiles()) * g.cells() }

// mix applies a transform to the matrices that start at src, srcGap apart.
func (w *worker) mix(t winograd.Transform, dst matrix, dstGap int, src matrix, srcGap int) {
	m := t.Matrix()
	_ = dst.data[(len(m)-1)*dstGap+(dst.rows-1)*dst.stride+dst.cols-1]
	_ = src.data[(len(m[0])-1)*srcGap+(dst.rows-1)*src.stride+dst.cols-1]
	p := &w.args
	p.dst, p.dstGap, p.a, p.aGap = dst, dstGap, src, srcGap
	w.transform[t](p)
}

// toPlanes transforms boards. The Input transform reads a cell beyond each tile.
func (w *worker) toPlanes(room *buffer, t winograd.Transform, x matrix, g grid) planes {
	boards, halo := x.rows/g.cells(), (len(t.Matrix()[0])-tile)/2
	out := room.planes(boards*g.tiles(), x.cols)
	channels := out.cols
	line := (g.along()*tile + 2*halo) * channels
	padded, strip := w.scratch[0].matrix(g.down()*tile+2*halo, line), w.scratch[1].matrix(window, line)
	clear(padded.data)
	n := 0
	for b := range boards {
		for y := range g.height {
			to, from := padded.data[(y+halo)*line+halo*channels:], x.data[(b*g.cells()+y*g.width)*x.cols:]
			copyRows(to, channels, from, x.cols, g.width, x.cols)
		}
		for y := range g.down() {
			w.mix(t, strip.part(0, 0, 1, line), line, padded.part(y*tile, 0, 1, line), line)
			for i := range g.along() {
				w.mix(t, strided(out.data[n*channels:], window, channels, window*out.gap), out.gap, strip.part(0, i*tile*channels, window, channels), channels)
				n++
			}
		}
	}
	return out
}

// fromPlanes transforms products back to boards, and adds each board's bias.
func (w *worker) fromPlanes(dst matrix, in planes, g grid, bias matrix) {
	channels := in.cols
	line := g.along() * tile * channels
	band, strip := w.scratch[0].matrix(tile, line), w.scratch[1].matrix(window, line)
	for n := range in.rows {
		b, y, i := n/g.tiles(), n%g.tiles()/g.along(), n%g.along()
		w.mix(winograd.Output, strip.part(0, i*tile*channels, window, channels), channels, strided(in.data[n*channels:], window, channels, window*in.gap), in.gap)
		if i < g.along()-1 {
			continue
		}
		w.mix(winograd.Output, band.part(0, 0, 1, line), line, strip, line)
		lines, cells := min(tile, g.height-y*tile), g.width
		if g.width%tile == 0 {
			lines, cells = 1, lines*cells
		}
		for r := range lines {
			to := dst.part(b*g.cells()+(y*tile+r)*g.width, 0, cells, dst.cols)
			w.add(to, 1, strided(band.data[r*line:], cells, dst.cols, channels), bias.repeated(b, cells))
		}
	}
}

// packFilter transforms and packs a [9×in, out] filter. The backward filter,
// turned by half a circle and with channels exchanged, gives the input's gradient.
func (w *worker) packFilter(room *buffer, filter matrix, backward bool) []float32 {
	channels := filter.rows / 9
	tap := func(i int) matrix {
		if backward {
			i = 8 - i
		}
		return filter.part(i*channels, 0, channels, filter.cols).transposedIf(backward)
	}
	in, out := tap(0).rows, tap(0).cols
	size := packedLen(in, out)
	taps, half, packed := w.scratch[0].matrix(9, size), w.scratch[1].matrix(3*window, size), room.matrix(numPlanes, size)
	for i := range 9 {
		w.pack(taps.row(i), tap(i))
	}
	w.mix(winograd.Filter, half.part(0, 0, 3, size), 3*size, taps, 3*size)
	w.mix(winograd.Filter, strided(packed.data, window, size, window*size), size, strided(half.data, window, size, 3*size), size)
	return packed.data
}

// convolve takes a packed filter, and a bias with a row for each board.
func (w *worker) convolve(dst, x matrix, filter []float32, g grid, bias matrix) {
	size := packedLen(x.cols, dst.cols)
	for r := 0; r < x.rows; r += g.chunkRows() {
		rows := min(g.chunkRows(), x.rows-r)
		in := w.toPlanes(&w.scratch[2], winograd.Input, x.part(r, 0, rows, x.cols), g)
		out := w.scratch[3].planes(in.rows, dst.cols)
		for i := range numPlanes {
			to := out.plane(i, out.cols)
			w.multiply(to, in.plane(i, x.cols), factor{matrix{data: filter[i*size:], rows: x.cols, cols: out.cols}, true}, w.none(to))
		}
		w.fromPlanes(dst.part(r, 0, rows, dst.cols), out, g, bias.part(r/g.cells(), 0, rows/g.cells(), dst.cols))
	}
}

// filterGradient sums over tiles in the planes, and transforms back once.
func (w *worker) filterGradient(dst, x, dy matrix, g grid) {
	sums := w.scratch[4].planes(x.cols, dy.cols)
	for r := 0; r < x.rows; r += g.chunkRows() {
		rows := min(g.chunkRows(), x.rows-r)
		in := w.toPlanes(&w.scratch[2], winograd.Input, x.part(r, 0, rows, x.cols), g)
		out := w.toPlanes(&w.scratch[3], winograd.OutputGrad, dy.part(r, 0, rows, dy.cols), g)
		for i := range numPlanes {
			sum := sums.plane(i, sums.cols)
			addend := sum
			if r == 0 {
				addend = w.none(sum)
			}
			w.multiply(sum, in.plane(i, x.cols).transposed(), factor{matrix: out.plane(i, out.cols)}, addend)
		}
	}
	size := sums.rows * sums.cols
	half, taps := w.scratch[0].matrix(3*window, size), w.scratch[1].matrix(9, size)
	w.mix(winograd.FilterGrad, strided(half.data, window, size, 3*size), size, strided(sums.data, window, size, window*sums.gap), sums.gap)
	w.mix(winograd.FilterGrad, taps.part(0, 0, 3, size), 3*size, half, 3*size)
	w.assign(dst, strided(taps.data, dst.rows, dst.cols, sums.cols))
}
