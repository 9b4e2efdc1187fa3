// Package graph describes networks as gorgonia expression graphs of a few fused
// ops, has gorgonia derive their gradients, and plans them for a Device.
//
// Every value is a row-major float32 matrix. A batch of boards is
// [boards×cells, channels]: a board's cells are consecutive rows.
package graph

import "slices"

// Shape is the size of a matrix.
type Shape struct{ Rows, Cols int }

// Len is the number of elements.
func (s Shape) Len() int { return s.Rows * s.Cols }

// Kind says what an Op computes.
type Kind uint8

// The kinds, with their operands. The reference*.go files define each exactly.
const (
	MatMul           Kind = iota // a, b, [addend of one row or all rows]; TransA, TransB
	Conv                         // x, w [9×in, out], [bias of one row or a row a board]; Height, Width
	ConvInputGrad                // dy, w
	ConvWeightGrad               // x, dy
	Attention                    // qkv, [seed]; Cells, Heads, Rate, Salt
	AttentionGrad                // qkv, dy, [seed]
	QueryAttention               // x, w, query; Cells, Heads
	Norm                         // x; Epsilon
	NormGrad                     // x, dy
	Add                          // x, y; row r of x meets row r/Repeat of y, which wraps around
	Mul                          // x, y; as Add
	Reduce                       // x; Factor × the sum of the rows that Add would pair with each output row
	Spread                       // y; Factor × the rows of y as Add would pair them
	Affine                       // x; Factor × x + Offset
	Activate                     // x; Activation
	ActivateGrad                 // x, dy
	Gate                         // a, b; ReLU(a) × b
	GateGrad                     // a, b, dy; the gradient of a
	Dropout                      // x, seed; Rate, Salt
	Columns                      // x; the columns starting at From, with zeros for those that x lacks
	Transpose                    // x; each run of Cells rows is transposed
	CrossEntropy                 // logits, targets; one loss a row
	CrossEntropyGrad             // logits, targets, dy
	NumKinds
)

// Activation is an element-wise non-linearity.
type Activation uint8

// The activations. GELU is the exact form, x·Φ(x).
const (
	ReLU Activation = iota
	GELU
	SiLU
	Sigmoid
	Tanh
	NumActivations
)

// Op is one operation with its shapes and settings. Each Kind lists the
// settings it reads.
type Op struct {
	Kind Kind
	In   []Shape
	Out  Shape

	TransA, TransB bool
	Height, Width  int
	Cells, Heads   int
	Repeat, From   int
	Factor, Offset float32
	Epsilon, Rate  float32
	Salt           uint32
	Activation     Activation
}

// elementwise reports whether each output element depends only on the same
// element of the full-sized operands, so that the output may overwrite one.
func (op *Op) elementwise() bool {
	return slices.Contains([]Kind{Add, Mul, Affine, Activate, ActivateGrad, Gate, GateGrad, Dropout}, op.Kind)
}

// FLOPs counts the op's products as the plain algorithms would do them.
func (op *Op) FLOPs() float64 {
	out := 2 * float64(op.Out.Len())
	switch op.Kind {
	case MatMul:
		return out * float64(op.In[0].Len()/op.Out.Rows)
	case Conv, ConvInputGrad:
		return out * float64(9*op.In[0].Cols)
	case ConvWeightGrad:
		return out * float64(op.In[0].Rows)
	case Attention:
		return 2 * out * float64(op.Cells)
	case AttentionGrad:
		return 8 * float64(op.In[1].Len()) * float64(op.Cells)
	case QueryAttention:
		return 2 * out * float64(op.Out.Cols+op.Heads*op.Cells)
	default:
		return 0
	}
}

// DropKey mixes a seed operand, a whole number below 2²⁴, with the op's salt.
func (op *Op) DropKey(seed float32) uint32 { return Mix(Mix(uint32(seed)) + op.Salt) }

// DropBelow is the dropout threshold: element i is dropped when
// Mix(key + i) < DropBelow. Hashing lets the backward op rebuild the mask.
func (op *Op) DropBelow() uint32 { return uint32(float64(op.Rate) * (1 << 32)) }

// Mix is MurmurHash3's 32-bit finaliser.
func Mix(h uint32) uint32 {
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return h ^ h>>16
}
