package opencl

import (
	"cmp"

	"unmask/model/nn/graph"
)

// product is out = alpha × a·b + beta × addend, where a is rows × depth; see
// kernels/matrix.cl. An outer product is out = aᵀ·b.
type product struct {
	out, a, b, addend place
	rows, depth, cols int
	transposed        bool // b is stored as cols × depth
	height, width     int  // of a board, which makes it a 3×3 convolution
	tapStep           int
	repeat            int // rows for each row of the addend; 0 for no addend
	alpha, beta       float32
	batch             int // 0 for a single product, whose sums may be split
}

func (p product) taps() int {
	if p.height == 0 {
		return 1
	}
	return 9
}

func (r *recipe) matrixOp(op *graph.Op, out place, in []place) {
	a := op.In[0]
	p := product{
		out: out, a: in[0], b: in[1], addend: last(in), rows: a.Rows, depth: a.Cols, cols: op.Out.Cols,
		transposed: op.TransB, height: op.Height, width: op.Width, tapStep: a.Cols * op.Out.Cols, alpha: 1, beta: 1,
	}
	if len(in) == 3 {
		p.repeat = a.Rows / op.In[2].Rows
	}
	// The number of rows has no say, so a board runs through the same code in any batch.
	tensor := aligned(p.depth, p.cols, out.offset, p.a.offset, p.b.offset, p.addend.offset) && r.context.tensorCores()
	if op.Kind == graph.ConvInputGrad {
		// This is a convolution by the same weights, transposed and in reverse order.
		p.b = p.b.plus(8 * p.tapStep)
		p.tapStep = -p.tapStep
		p.transposed = true
	}
	switch outer := op.Kind == graph.ConvWeightGrad || op.TransA; {
	case outer && tensor:
		r.tensorOuter(p)
	case outer:
		r.outer(p)
	case tensor:
		r.tensorProduct(p)
	default:
		r.product(p)
	}
}

// tiles counts the work-groups that cover a result.
func (r *recipe) tiles(s *source, rows, cols int) int {
	across := s.defines["ACROSS"]
	return tilesOver(rows, 8*r.group(s)/across) * tilesOver(cols, 4*across)
}

func (r *recipe) product(p product) {
	// Choosing by width alone runs a board through the same code in any batch.
	s := wideProducts
	if p.cols <= 32 {
		s = narrowProducts
	}
	r.add(s, "product", r.tiles(s, p.rows, p.cols), max(p.batch, 1),
		p.out, p.a, p.b, p.addend, p.rows, p.depth, p.cols, p.transposed, p.taps(), p.tapStep, p.height, p.width,
		p.repeat, p.alpha, p.beta, p.out.stride, p.a.stride, p.b.stride)
}

func (r *recipe) outer(p product) {
	tiles := r.tiles(outerProducts, p.taps()*p.depth, p.cols)
	launch := func(out place, count, span, spanStep int) {
		r.add(outerProducts, "outer", tiles, count,
			out, p.a, p.b, p.rows, p.depth, p.cols, p.taps(), cmp.Or(p.height, 1), cmp.Or(p.width, 1),
			span, spanStep, out.stride, p.a.stride)
	}
	if p.batch > 0 {
		launch(p.out, p.batch, p.rows, 0)
		return
	}
	// A weight gradient has too few tiles to fill a GPU, so its rows are split
	// until every compute unit has a few work-groups.
	const shortestSpan, groupsPerUnit = 128, 4
	wanted := tilesOver(groupsPerUnit*max(r.context.device.info.Units, 8), tiles)
	span := max(shortestSpan, tilesOver(p.rows, 8*wanted)*8)
	r.inParts(p, span, func(out place, parts int) { launch(out, parts, span, span) })
}

// inParts has launch write an outer product for each span of rows, and adds them up.
func (r *recipe) inParts(p product, span int, launch func(out place, parts int)) {
	floats := p.taps() * p.depth * p.cols
	parts := tilesOver(p.rows, span)
	if parts == 1 {
		launch(p.out, 1)
		return
	}
	partial := r.scratch("partial products", parts*floats)
	launch(partial.every(floats), parts)
	r.reduce(p.out, partial, graph.Shape{Rows: 1, Cols: floats}, 1, parts, 1)
}
