package cpu

import (
	"math"

	"unmask/model/nn/graph"
)

// queryBlock is the most queries whose weights are worked on at a time.
const queryBlock = 48

// The parts of a row of qkv.
const (
	query = iota
	key
	value
)

// keepWeights has each Attention keep its weights for its gradient, while there
// is room for so many floats. Past that the gradient computes them again.
func keepWeights(steps []step, room int) {
	forward := map[uint32]*step{} // by salt, which is an op's own
	for i := range steps {
		s := &steps[i]
		if s.Kind == graph.Attention {
			forward[s.Salt] = s
		}
		if s.Kind != graph.AttentionGrad {
			continue
		}
		if size := s.out.rows * s.Heads * keptStride(&s.Op); size <= room {
			s.kept = aligned(size)
			room -= size
			forward[s.Salt].kept = s.kept
		}
	}
}

// keptStride is the room for a query's weights and, from the next line on, its result.
func keptStride(op *graph.Op) int {
	return oddLines(roundUp(op.Cells, lineFloats) + op.In[0].Cols/3/op.Heads)
}

// head is one attention head on one board.
type head struct {
	*worker
	op           *graph.Op
	board, index int
	size         int
	scale        float32
	dropKey      uint32
	kept         []float32 // every weight of the forward pass, or nil
	padding      matrix    // added to scores: the columns past the last cell get no weight
}

// of is this head's share of a matrix's queries, keys or values.
func (h *head) of(m matrix, part int) matrix {
	return m.part(h.board*h.op.Cells, (part*h.op.Heads+h.index)*h.size, h.op.Cells, h.size)
}

func (w *worker) head(op *graph.Op, width int) head {
	h := head{worker: w, op: op, size: width / op.Heads}
	h.scale = float32(1 / math.Sqrt(float64(h.size)))
	h.padding = w.scratch[0].matrix(1, roundUp(op.Cells, lanes))
	clear(h.padding.data)
	for c := op.Cells; c < h.padding.cols; c++ {
		h.padding.data[c] = float32(math.Inf(-1))
	}
	return h
}

// attend computes Attention or its gradient, for the heads from first to before last.
func (w *worker) attend(s *step, first, last int) {
	qkv := s.in[0]
	h := w.head(&s.Op, qkv.cols/3)
	h.kept = s.kept
	h.dropKey = s.DropKey(s.in[len(s.In)-1].data[0])
	for h.board = range qkv.rows / s.Cells {
		for h.index = first; h.index < last; h.index++ {
			if s.Kind == graph.Attention {
				h.forward(h.of(s.out, 0), qkv)
			} else {
				h.backward(s.out, qkv, h.of(s.in[1], 0))
			}
		}
	}
}

// padded packs a matrix's transpose as if it had a column for each padded score.
func (h *head) padded(room int, m matrix) factor {
	f := h.packIn(&h.scratch[room], m.transposed())
	f.cols = h.padding.cols
	return f
}

// gather copies a head's narrow columns together, where they do not compete for cache sets.
func (h *head) gather(room int, m matrix) matrix {
	near := h.scratch[room].matrix(m.rows, m.cols)
	h.assign(near, m)
	return near
}

// scores is room for a block of queries, each row on its own cache lines.
func (h *head) scores(room, rows int) matrix {
	return h.scratch[room].spaced(rows, h.padding.cols)
}

func (h *head) weigh(weights, queries matrix, keys factor) {
	h.multiply(weights, queries, keys, h.padding.repeated(0, weights.rows))
	h.byRow(softmaxKernel, weights, weights, matrix{}, h.scale*math.Log2E, 0)
}

// place is the number of a query among those of all boards and heads.
func (h *head) place(cell int) int { return (h.board*h.op.Heads+h.index)*h.op.Cells + cell }

// weights is where the weights of the queries from first on are kept, or else spare.
// The products that follow fetch the next block of them.
func (h *head) weights(first int, spare matrix) matrix {
	if h.kept == nil {
		return spare
	}
	stride := keptStride(h.op)
	block := h.kept[h.place(first)*stride:]
	size := spare.rows * stride
	h.wanted = block[size:min(2*size, len(block))]
	return strided(block, spare.rows, spare.cols, stride)
}

// results is where the results are kept that go with kept weights.
func (h *head) results(weights matrix) matrix {
	return weights.columns(roundUp(h.op.Cells, lineFloats), h.size)
}

// thin is the weights of the queries from first on, after dropout. It may use dst.
func (h *head) thin(dst, weights matrix, first int) matrix {
	if h.op.Rate == 0 {
		return weights
	}
	h.drop(h.op, dst, weights, h.dropKey+uint32(h.place(first)*h.op.Cells), h.op.Cells)
	return dst
}

func (h *head) forward(dst, qkv matrix) {
	cells := h.op.Cells
	keys, values := h.padded(1, h.of(qkv, key)), h.packIn(&h.scratch[2], h.of(qkv, value))
	for r, rows := range blocks(cells, queryBlock, tileRows) {
		scores := h.scores(3, rows)
		out := dst.band(r, rows)
		weights := h.weights(r, scores)
		h.weigh(weights, h.gather(4, h.of(qkv, query).band(r, rows)), keys)
		h.multiply(out, h.thin(scores, weights, r).columns(0, cells), values, h.none(out))
		if h.kept != nil {
			h.assign(h.results(weights), out)
		}
	}
}

func (h *head) backward(dst, qkv, dy matrix) {
	cells := h.op.Cells
	keys := h.padded(1, h.of(qkv, key))
	values := h.padded(2, h.of(qkv, value))
	keyRows := h.packIn(&h.scratch[5], h.of(qkv, key))
	dKeys, dValues := h.scores(6, h.size), h.scores(7, h.size) // transposed, which makes their products wide
	keySum, valueSum := h.none(dKeys), h.none(dValues)
	for r, rows := range blocks(cells, queryBlock, tileRows) {
		queries := h.gather(8, h.of(qkv, query).band(r, rows))
		dOut := h.gather(9, dy.band(r, rows))
		weights, dScores := h.weights(r, h.scores(3, rows)), h.scores(4, rows)
		if h.kept == nil {
			h.weigh(weights, queries, keys)
		}
		for i := range rows {
			clear(weights.row(i)[cells:]) // the padding's tiny weights would give subnormal products, which are slow
		}
		h.scoreGrads(dScores, weights, dOut, values, r)
		weights = h.thin(h.scores(3, rows), weights, r)

		dQueries := h.of(dst, query).band(r, rows)
		h.multiply(dValues, dOut.transposed(), factor{matrix: weights}, valueSum)
		h.multiply(dQueries, dScores.columns(0, cells), keyRows, h.none(dQueries))
		h.multiply(dKeys, queries.transposed(), factor{matrix: dScores}, keySum)
		keySum, valueSum = dKeys, dValues
	}
	h.assign(h.of(dst, key), dKeys.columns(0, cells).transposed())
	h.assign(h.of(dst, value), dValues.columns(0, cells).transposed())
}

// scoreGrads takes dOut back through the values and the softmax, for the queries from first on.
func (h *head) scoreGrads(dst, weights, dOut matrix, values factor, first int) {
	if h.kept == nil || h.op.Rate > 0 || h.size > blockDepth {
		h.multiply(dst, dOut, values, h.none(dst))
		h.byRow(softmaxGradKernel, dst, weights, h.thin(dst, dst, first), h.scale, 0)
		return
	}
	// The softmax's gradient subtracts a weighted mean of each row. That is dOut·result
	// (Dao et al., 2022), so the product can finish the job as it stores.
	scaled := h.scratch[10].spaced(dOut.rows, h.size+1).columns(0, h.size)
	results := h.results(weights)
	h.worker.scale(scaled, dOut, h.scale, 0)
	for r := range scaled.rows {
		scaled.data[r*scaled.stride+h.size] = dot(scaled.row(r), results.row(r))
	}
	h.weighProduct(dst, scaled, values, weights)
}

// queryAttention never forms keys or values: q·(xK) is (Kq)·x, and Σ p(xV) is (Σ px)V.
func (w *worker) queryAttention(op *graph.Op, dst, x, weights, queries matrix) {
	h := w.head(op, x.cols)
	wide := w.scratch[2].matrix(dst.rows, op.Heads*x.cols) // for each head, Kq and later Σ px
	share := func(m matrix, i, cols int) matrix { return m.columns(i*cols, cols) }
	for i := range op.Heads {
		to := share(wide, i, x.cols)
		w.multiply(to, share(queries, i, h.size), factor{matrix: share(weights, key*op.Heads+i, h.size).transposed()}, w.none(to))
	}
	for b := range dst.rows {
		board := x.band(b*op.Cells, op.Cells)
		heads := dense(wide.row(b), op.Heads, x.cols)
		p := h.scores(3, op.Heads)
		h.weigh(p, heads, h.padded(1, board))
		w.multiply(heads, p.columns(0, op.Cells), factor{matrix: board}, w.none(heads))
	}
	for i := range op.Heads {
		to := share(dst, i, h.size)
		w.multiply(to, share(wide, i, x.cols), factor{matrix: share(weights, value*op.Heads+i, h.size)}, w.none(to))
	}
}
