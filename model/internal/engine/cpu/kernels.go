package cpu

import (
	"unmask/model/internal/engine/cpu/winograd"
	"unmask/model/internal/engine/graph"
)

//go:generate go run ./gen

// lanes is the number of floats in a vector.
const lanes = 8

// args is a kernel's operands. dst gives the size of the work, and its columns
// are a whole number of vectors. Only product's a may have a step other than 1.
type args struct {
	dst, a, b, c     matrix
	alpha, beta      float32
	dstGap, aGap     int           // for transform
	ahead            []float32     // for product: memory to fetch meanwhile, a line for each four columns of a tile of a
	keys             [lanes]uint32 // for dropout: the first elements' hash inputs
	keyStride, below uint32
}

type kernel func(*args)

// kernels is the inner loops in one instruction set. plain.go defines them.
type kernels struct {
	name string

	product   [2]kernel // for panels of one vector and of two
	transpose kernel
	transform [winograd.NumTransforms]kernel

	copy, mul, affine, addScaled, gate, gateGrad, dropout kernel
	activate, activateGrad                                [graph.NumActivations]kernel

	norm, normGrad, softmax, softmaxGrad kernel
}
