package graph

// Linear is x·w, plus an optional addend: a bias row, or a residual of the
// result's own shape.
func (b *Builder) Linear(x, w Value, addend ...Value) Value {
	out := Shape{x.Rows, w.Cols}
	require(x.Cols == w.Rows, "a matrix product", x.Shape, w.Shape)
	for _, a := range addend {
		require(len(addend) == 1 && (a.Shape == out || a.Shape == Shape{1, out.Cols}), "an addend", out, a.Shape)
	}
	return b.apply(Op{Kind: MatMul}, out, append([]Value{x, w}, addend...)...)
}

// Conv is a zero-padded 3×3 convolution of boards of the given size. The
// parameter w is [9×in, out], ordered by kernel row, kernel column, then input
// channel. The optional bias has one row, or one for each board.
func (b *Builder) Conv(x, w Value, height, width int, bias ...Value) Value {
	require(x.Rows%(height*width) == 0 && w.Rows == 9*x.Cols, "a convolution", x.Shape, w.Shape)
	for _, v := range bias {
		rowsFit := v.Rows == 1 || v.Rows*height*width == x.Rows
		require(len(bias) == 1 && v.Cols == w.Cols && rowsFit, "a bias", x.Shape, v.Shape)
	}
	return b.apply(Op{Kind: Conv, Height: height, Width: width}, Shape{x.Rows, w.Cols}, append([]Value{x, w}, bias...)...)
}

// Drop switches dropout on. The zero Drop leaves it off.
type Drop struct {
	Rate float32
	Seed Value // a 1×1 input holding a whole number below 2²⁴
}

// Attention is multi-head self-attention within each board. A row of qkv holds
// the query, the key and the value. Dropout applies to the attention weights.
func (b *Builder) Attention(qkv Value, cells, heads int, drop Drop) Value {
	require(qkv.Rows%cells == 0 && qkv.Cols%(3*heads) == 0, "attention", qkv.Shape)
	op := Op{Kind: Attention, Cells: cells, Heads: heads, Rate: drop.Rate, Salt: uint32(b.serial)}
	in := []Value{qkv}
	if drop.Rate > 0 {
		in = append(in, drop.Seed)
	}
	return b.apply(op, Shape{qkv.Rows, qkv.Cols / 3}, in...)
}

// QueryAttention is attention for one query a board, to the keys and values in x·w. With
// so few queries a device need not form those: it can take w to the queries, and to
// the weighted means of x. It has no gradient.
func (b *Builder) QueryAttention(x, w, query Value, heads int) Value {
	require(x.Rows%query.Rows == 0 && x.Cols%heads == 0 && query.Cols == x.Cols, "a query", x.Shape, query.Shape)
	require(w.Shape == Shape{x.Cols, 3 * x.Cols}, "query attention", x.Shape, w.Shape)
	return b.add(node{Op: Op{Kind: QueryAttention, Cells: x.Rows / query.Rows, Heads: heads, Out: query.Shape}, frozen: true}, x, w, query)
}

// Dropout zeroes a share of x and scales up the rest.
func (b *Builder) Dropout(x Value, drop Drop) Value {
	if drop.Rate == 0 {
		return x
	}
	return b.apply(Op{Kind: Dropout, Rate: drop.Rate, Salt: uint32(b.serial)}, x.Shape, x, drop.Seed)
}

// Norm gives each row mean 0 and variance 1.
func (b *Builder) Norm(x Value, epsilon float32) Value {
	return b.apply(Op{Kind: Norm, Epsilon: epsilon}, x.Shape, x)
}

// Add is x + y, where y has x's shape, a row for each board, or one row.
func (b *Builder) Add(x, y Value) Value { return b.pair(Add, x, y, x.Rows/y.Rows) }

// Mul is x × y element by element, with y as in Add.
func (b *Builder) Mul(x, y Value) Value { return b.pair(Mul, x, y, x.Rows/y.Rows) }

// AddCells adds y, which has a row for each cell, to every board of x.
func (b *Builder) AddCells(x, y Value) Value { return b.pair(Add, x, y, 1) }

func (b *Builder) pair(kind Kind, x, y Value, repeat int) Value {
	require(x.Cols == y.Cols && x.Rows%y.Rows == 0, "an element-wise op", x.Shape, y.Shape)
	return b.apply(Op{Kind: kind, Repeat: repeat}, x.Shape, x, y)
}

// Pool is factor × the sum of each board's cells: a row for each board.
func (b *Builder) Pool(x Value, cells int, factor float32) Value {
	require(x.Rows%cells == 0, "pooling", x.Shape)
	return b.apply(Op{Kind: Reduce, Repeat: cells, Factor: factor}, Shape{x.Rows / cells, x.Cols}, x)
}

// Sum adds up all of x.
func (b *Builder) Sum(x Value) Value { return b.Pool(x.Reshape(x.Len(), 1), x.Len(), 1) }

// Affine is factor × x + offset.
func (b *Builder) Affine(x Value, factor, offset float32) Value {
	return b.apply(Op{Kind: Affine, Factor: factor, Offset: offset}, x.Shape, x)
}

// Detach is x with no gradient flowing back through it.
func (b *Builder) Detach(x Value) Value {
	return b.add(node{Op: Op{Kind: Affine, Factor: 1, Out: x.Shape}, frozen: true}, x)
}

// Activate applies f to each element.
func (b *Builder) Activate(f Activation, x Value) Value {
	return b.apply(Op{Kind: Activate, Activation: f}, x.Shape, x)
}

// Gate is ReLU(x) × y.
func (b *Builder) Gate(x, y Value) Value {
	require(x.Shape == y.Shape, "a gate", x.Shape, y.Shape)
	return b.apply(Op{Kind: Gate}, x.Shape, x, y)
}

// Columns is n columns of x, starting at from.
func (b *Builder) Columns(x Value, from, n int) Value {
	require(from >= 0 && n > 0 && from+n <= x.Cols, "columns", x.Shape, Shape{from, n})
	return b.apply(Op{Kind: Columns, From: from}, Shape{x.Rows, n}, x)
}

// PadColumns is n columns of zeros, with x in those starting at from.
func (b *Builder) PadColumns(x Value, from, n int) Value {
	require(from >= 0 && from+x.Cols <= n, "padding", x.Shape, Shape{from, n})
	return b.apply(Op{Kind: Columns, From: -from}, Shape{x.Rows, n}, x)
}

// Transpose turns [boards×cells, channels] into [boards×channels, cells].
func (b *Builder) Transpose(x Value, cells int) Value {
	require(x.Rows%cells == 0, "a transpose", x.Shape)
	return b.apply(Op{Kind: Transpose, Cells: cells}, Shape{x.Rows / cells * x.Cols, cells}, x)
}

// CrossEntropy is −Σ targets × log softmax(logits) for each row. A row of
// targets need not sum to 1: its sum is the row's weight, and zeros skip it.
// No gradient flows to the targets.
func (b *Builder) CrossEntropy(logits, targets Value) Value {
	require(logits.Shape == targets.Shape, "cross-entropy", logits.Shape, targets.Shape)
	return b.apply(Op{Kind: CrossEntropy}, Shape{logits.Rows, 1}, logits, targets)
}

// Reshape views the same elements in another shape, at no cost.
func (v Value) Reshape(rows, cols int) Value {
	require(rows*cols == v.Len(), "a reshape", v.Shape, Shape{rows, cols})
	return Value{Shape{rows, cols}, v.node}
}
