package graph

import (
	"encoding/binary"
	"fmt"
	"hash"
	"hash/fnv"
	"slices"

	"github.com/chewxy/hm"
	_ "go4.org/unsafe/assume-no-moving-gc" // pins a version with which gorgonia starts on current Go
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// node presents an Op to gorgonia. To gorgonia every value is a flat vector,
// which makes reshaping free and keeps its own shape rules out of the way.
type node struct {
	Op
	builder *Builder
	serial  int
	scalar  bool // the cost, which Grad wants as a true scalar
	frozen  bool // no gradient passes
}

var vectorType = gorgonia.TensorType{Dims: 1, Of: tensor.Float32}

func (n *node) Arity() int           { return len(n.In) }
func (n *node) ReturnsPtr() bool     { return false }
func (n *node) CallsExtern() bool    { return false }
func (n *node) OverwritesInput() int { return -1 }
func (n *node) String() string       { return fmt.Sprintf("op%d#%d", n.Kind, n.serial) }

// Type is built anew on each call because gorgonia recycles the result.
func (n *node) Type() hm.Type {
	types := slices.Repeat([]hm.Type{vectorType}, len(n.In)+1)
	if n.scalar {
		types[len(n.In)] = tensor.Float32
	}
	return hm.NewFnType(types...)
}

func (n *node) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	if n.scalar {
		return tensor.ScalarShape(), nil
	}
	return tensor.Shape{n.Out.Len()}, nil
}

// WriteHash uses the serial number: gorgonia merges nodes whose hashes agree.
func (n *node) WriteHash(h hash.Hash) {
	h.Write(binary.LittleEndian.AppendUint32([]byte("unmask"), uint32(n.serial)))
}

func (n *node) Hashcode() uint32 {
	h := fnv.New32a()
	n.WriteHash(h)
	return h.Sum32()
}

// Do runs the op's reference form, for TapeMachine.
func (n *node) Do(values ...gorgonia.Value) (gorgonia.Value, error) {
	in := make([][]float32, len(values))
	for i, v := range values {
		in[i] = floats(v)
	}
	out := n.Reference(in...)
	if n.scalar {
		return gorgonia.NewF32(out[0]), nil
	}
	return vector(out), nil
}

func (n *node) DiffWRT(inputs int) []bool {
	firstOnly := n.Kind == Attention || n.Kind == Dropout || n.Kind == CrossEntropy // the rest are seeds and targets
	wrt := make([]bool, inputs)
	for i := range wrt {
		wrt[i] = !n.frozen && (i == 0 || !firstOnly)
	}
	return wrt
}

func (n *node) SymDiff(inputs gorgonia.Nodes, _, grad *gorgonia.Node) (gorgonia.Nodes, error) {
	result := make(gorgonia.Nodes, len(inputs))
	if n.frozen {
		return result, nil
	}
	in := make([]Value, len(inputs))
	for i, input := range inputs {
		in[i] = Value{n.In[i], input}
	}
	if n.scalar {
		// The cost's own gradient is 1, and saying so spares plans a constant.
		return gorgonia.Nodes{n.builder.Affine(in[0], 0, 1).node}, nil
	}
	for i, g := range n.builder.backward(n.Op, in, Value{n.Out, grad}) {
		result[i] = g.node
	}
	return result, nil
}

func vector(data []float32) gorgonia.Value {
	return tensor.New(tensor.WithShape(len(data)), tensor.WithBacking(data))
}

func floats(v gorgonia.Value) []float32 {
	if one, ok := v.Data().(float32); ok {
		return []float32{one}
	}
	return v.Data().([]float32)
}
