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

// attentionBuffers is a worker's scratch memory for one head. The gradient of x is dX.
type attentionBuffers struct {
	padding, queries, keys, values, scores         buffer
	keyRows, dOut, scaled, dScores, dKeys, dValues buffer // for the gradient
}

// head is one attention head on one board.
type head struct {
	*worker
	room         *attentionBuffers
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
	h := head{worker: w, room: &w.attention, op: op, size: width / op.Heads}
	h.scale = float32(1 / math.Sqrt(float64(h.size)))
	h.padding = h.room.padding.matrix(1, roundUp(op.Cells, lanes))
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

// packTransposed packs mᵀ as if it had a column for each padded score.
func (h *head) packTransposed(room *buffer, m matrix) factor {
	f := h.packIn(room, m.transposed())
	f.cols = h.padding.cols
	return f
}

// gather copies a head's narrow columns together, where they do not compete for cache sets.
func (h *head) gather(room *buffer, m matrix) matrix {
	near := room.matrix(m.rows, m.cols)
	h.assign(near, m)
	return near
}

// scores is room for a block of queries, each row on its own cache lines.
func (h *head) scores(room *buffer, rows int) matrix { return room.spaced(rows, h.padding.cols) }

// weigh sets the attention weights: the softmax of queries·keys.
func (h *head) weigh(weights, queries matrix, keys factor) {
	h.multiply(weights, queries, keys, h.padding.repeated(0, weights.rows))
	h.byRow(softmaxKernel, weights, weights, matrix{}, h.scale*math.Log2E, 0)
}

// queryNumber counts through the queries of all boards and heads.
func (h *head) queryNumber(cell int) int { return (h.board*h.op.Heads+h.index)*h.op.Cells + cell }

// weights is where the weights of the queries from first on are kept, or else spare.
// The products that follow fetch the next block of them.
func (h *head) weights(first int, spare matrix) matrix {
	if h.kept == nil {
		return spare
	}
	stride := keptStride(h.op)
	block := h.kept[h.queryNumber(first)*stride:]
	size := spare.rows * stride
	h.prefetch = block[size:min(2*size, len(block))]
	return strided(block, spare.rows, spare.cols, stride)
}

// results is where the results are kept that go with kept weights.
func (h *head) results(weights matrix) matrix {
	return weights.columns(roundUp(h.op.Cells, lineFloats), h.size)
}

// afterDropout takes the weights of the queries from first on. Its result may lie in dst.
func (h *head) afterDropout(dst, weights matrix, first int) matrix {
	if h.op.Rate == 0 {
		return weights
	}
	h.drop(h.op, dst, weights, h.dropKey+uint32(h.queryNumber(first)*h.op.Cells), h.op.Cells)
	return dst
}

func (h *head) forward(dst, qkv matrix) {
	cells := h.op.Cells
	keys := h.packTransposed(&h.room.keys, h.of(qkv, key))
	values := h.packIn(&h.room.values, h.of(qkv, value))
	for r, rows := range blocks(cells, queryBlock, tileRows) {
		scores := h.scores(&h.room.scores, rows)
		out := dst.band(r, rows)
		weights := h.weights(r, scores)
		h.weigh(weights, h.gather(&h.room.queries, h.of(qkv, query).band(r, rows)), keys)
		h.product(out, h.afterDropout(scores, weights, r).columns(0, cells), values)
		if h.kept != nil {
			h.assign(h.results(weights), out)
		}
	}
}

func (h *head) backward(dst, qkv, dy matrix) {
	cells := h.op.Cells
	keys := h.packTransposed(&h.room.keys, h.of(qkv, key))
	values := h.packTransposed(&h.room.values, h.of(qkv, value))
	keyRows := h.packIn(&h.room.keyRows, h.of(qkv, key))
	// These two are transposed, which makes their products wide.
	dKeys, dValues := h.scores(&h.room.dKeys, h.size), h.scores(&h.room.dValues, h.size)
	keySum, valueSum := h.zerosLike(dKeys), h.zerosLike(dValues)
	for r, rows := range blocks(cells, queryBlock, tileRows) {
		queries := h.gather(&h.room.queries, h.of(qkv, query).band(r, rows))
		dOut := h.gather(&h.room.dOut, dy.band(r, rows))
		scores, dScores := h.scores(&h.room.scores, rows), h.scores(&h.room.dScores, rows)
		weights := h.weights(r, scores)
		if h.kept == nil {
			h.weigh(weights, queries, keys)
		}
		for i := range rows {
			clear(weights.row(i)[cells:]) // the padding's tiny weights would give subnormal products, which are slow
		}
		h.scoreGrads(dScores, weights, dOut, values, r)
		weights = h.afterDropout(scores, weights, r)

		h.multiply(dValues, dOut.transposed(), factor{matrix: weights}, valueSum)
		h.product(h.of(dst, query).band(r, rows), dScores.columns(0, cells), keyRows)
		h.multiply(dKeys, queries.transposed(), factor{matrix: dScores}, keySum)
		keySum, valueSum = dKeys, dValues
	}
	h.assign(h.of(dst, key), dKeys.columns(0, cells).transposed())
	h.assign(h.of(dst, value), dValues.columns(0, cells).transposed())
}

// scoreGrads takes dOut back through the values and the softmax, for the queries from first on.
func (h *head) scoreGrads(dst, weights, dOut matrix, values factor, first int) {
	if h.kept == nil || h.op.Rate > 0 || h.size > blockDepth {
		h.product(dst, dOut, values)
		h.byRow(softmaxGradKernel, dst, weights, h.afterDropout(dst, dst, first), h.scale, 0)
		return
	}
	// The softmax's gradient subtracts a weighted mean of each row. That is dOut·result
	// (Dao et al., 2022), so the product can finish the job as it stores.
	scaled := h.room.scaled.spaced(dOut.rows, h.size+1).columns(0, h.size)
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
	wide := w.scratch[0].matrix(dst.rows, op.Heads*x.cols) // for each head, Kq and later Σ px
	for i := range op.Heads {
		keys := weights.columns(key*x.cols+i*h.size, h.size)
		w.product(wide.columns(i*x.cols, x.cols), queries.columns(i*h.size, h.size), factor{matrix: keys.transposed()})
	}
	for b := range dst.rows {
		board := x.band(b*op.Cells, op.Cells)
		heads := dense(wide.row(b), op.Heads, x.cols)
		p := h.scores(&h.room.scores, op.Heads)
		h.weigh(p, heads, h.packTransposed(&h.room.keys, board))
		w.product(heads, p.columns(0, op.Cells), factor{matrix: board})
	}
	for i := range op.Heads {
		values := weights.columns(value*x.cols+i*h.size, h.size)
		w.product(dst.columns(i*h.size, h.size), wide.columns(i*x.cols, x.cols), factor{matrix: values})
	}
}
