package graph

import "math"

// Reference computes an op in the plainest way, in float64. It defines the op:
// every device is tested against it.
func (op *Op) Reference(operands ...[]float32) []float32 {
	in := make([]matrix, len(operands))
	for i, data := range operands {
		in[i] = matrix{op.In[i], convert[float64](data)}
	}
	out := zeros(op.Out)
	switch op.Kind {
	case MatMul:
		out = product(in[0].transposedIf(op.TransA), in[1].transposedIf(op.TransB))
	case Conv, ConvInputGrad, ConvWeightGrad:
		op.convolve(in[0], in[1], out)
	case Attention, AttentionGrad:
		op.attend(in, out)
	case QueryAttention:
		op.queryAttention(product(in[0], in[1]), in[2], out)
	case Norm, NormGrad:
		op.normalise(in, out)
	case CrossEntropy, CrossEntropyGrad:
		op.crossEntropy(in, out)
	case Reduce:
		for i, x := range in[0].data {
			out.data[op.paired(i, out)] += float64(op.Factor) * x
		}
	default:
		for i := range out.data {
			out.data[i] = op.element(in, i)
		}
	}
	if (op.Kind == MatMul || op.Kind == Conv) && len(in) == 3 {
		for i := range out.data {
			out.data[i] += in[2].at(i/out.Cols/(out.Rows/in[2].Rows), i%out.Cols)
		}
	}
	return convert[float32](out.data)
}

// paired is the element of the smaller matrix y that meets element i of the larger.
func (op *Op) paired(i int, y matrix) int { return i/y.Cols/op.Repeat%y.Rows*y.Cols + i%y.Cols }

// element is element i of the result, for ops that sum nothing.
func (op *Op) element(in []matrix, i int) float64 {
	x := in[0]
	row := i / op.Out.Cols
	col := i % op.Out.Cols
	switch op.Kind {
	case Add:
		return x.data[i] + in[1].data[op.paired(i, in[1])]
	case Mul:
		return x.data[i] * in[1].data[op.paired(i, in[1])]
	case Spread:
		return float64(op.Factor) * x.data[op.paired(i, x)]
	case Affine:
		return float64(op.Factor)*x.data[i] + float64(op.Offset)
	case Activate:
		y, _ := op.Activation.At(x.data[i])
		return y
	case ActivateGrad:
		_, slope := op.Activation.At(x.data[i])
		return slope * in[1].data[i]
	case Gate:
		return max(x.data[i], 0) * in[1].data[i]
	case GateGrad:
		_, slope := ReLU.At(x.data[i])
		return slope * in[1].data[i] * in[2].data[i]
	case Dropout:
		return x.data[i] * op.keep(in, i)
	case Columns:
		if col+op.From < 0 || col+op.From >= x.Cols {
			return 0
		}
		return x.at(row, col+op.From)
	case Transpose:
		return x.at(row/x.Cols*op.Cells+col, row%x.Cols)
	default:
		panic("graph: an op has no reference form")
	}
}

// keep is dropout's factor for element i. The seed is the last operand.
func (op *Op) keep(in []matrix, i int) float64 {
	if op.Rate > 0 && Mix(op.DropKey(float32(in[len(in)-1].data[0]))+uint32(i)) < op.DropBelow() {
		return 0
	}
	return 1 / (1 - float64(op.Rate))
}

// At gives the activation's value and slope.
func (f Activation) At(x float64) (y, slope float64) {
	switch f {
	case GELU:
		cdf := math.Erfc(-x/math.Sqrt2) / 2
		return x * cdf, cdf + x*math.Exp(-x*x/2)/math.Sqrt(2*math.Pi)
	case SiLU:
		s, ds := Sigmoid.At(x)
		return x * s, s + x*ds
	case Sigmoid:
		s := 1 / (1 + math.Exp(-x))
		return s, s * (1 - s)
	case Tanh:
		t := math.Tanh(x)
		return t, 1 - t*t
	default:
		if x > 0 {
			return x, 1
		}
		return 0, 0
	}
}
