package graph

import "fmt"

// backward gives the gradients of op's operands from that of its result.
// gorgonia chains these rules, and plans leave out what nobody needs.
func (b *Builder) backward(op Op, in []Value, dy Value) []Value {
	x := in[0]
	// like makes an op of another kind with the forward op's settings.
	like := func(kind Kind, out Shape, operands ...Value) Value {
		grad := op
		grad.Kind = kind
		return b.apply(grad, out, operands...)
	}
	switch op.Kind {
	case MatMul:
		dx := b.apply(Op{Kind: MatMul, TransB: true}, x.Shape, dy, in[1])
		return b.withAddendGrad(in, dy, dx, b.apply(Op{Kind: MatMul, TransA: true}, in[1].Shape, x, dy))
	case Conv:
		return b.withAddendGrad(in, dy, like(ConvInputGrad, x.Shape, dy, in[1]), like(ConvWeightGrad, in[1].Shape, x, dy))
	case Attention:
		return []Value{like(AttentionGrad, x.Shape, append([]Value{x, dy}, in[1:]...)...)}
	case Norm:
		return []Value{like(NormGrad, x.Shape, x, dy)}
	case Add:
		return []Value{dy, b.unspread(dy, in[1].Shape, op.Repeat)}
	case Mul:
		return []Value{like(Mul, x.Shape, dy, in[1]), b.unspread(b.Mul(dy, x), in[1].Shape, op.Repeat)}
	case Reduce:
		return []Value{like(Spread, x.Shape, dy)}
	case Affine:
		return []Value{b.Affine(dy, op.Factor, 0)}
	case Activate:
		return []Value{like(ActivateGrad, x.Shape, x, dy)}
	case Gate:
		return []Value{like(GateGrad, x.Shape, x, in[1], dy), b.Gate(x, dy)}
	case Dropout:
		return []Value{like(Dropout, x.Shape, dy, in[1])}
	case Columns:
		return []Value{b.apply(Op{Kind: Columns, From: -op.From}, x.Shape, dy)}
	case Transpose:
		return []Value{b.Transpose(dy, x.Cols)}
	case CrossEntropy:
		return []Value{like(CrossEntropyGrad, x.Shape, x, in[1], dy)}
	default:
		panic(fmt.Sprintf("graph: op %d has no gradient rule", op.Kind))
	}
}

// withAddendGrad appends the gradient of the optional third operand.
func (b *Builder) withAddendGrad(in []Value, dy Value, grads ...Value) []Value {
	if len(in) < 3 {
		return grads
	}
	return append(grads, b.unspread(dy, in[2].Shape, dy.Rows/in[2].Rows))
}

// unspread sums dy over the rows that shared a row of a broadcast operand.
func (b *Builder) unspread(dy Value, operand Shape, repeat int) Value {
	if dy.Shape == operand {
		return dy
	}
	return b.apply(Op{Kind: Reduce, Repeat: repeat, Factor: 1}, operand, dy)
}
