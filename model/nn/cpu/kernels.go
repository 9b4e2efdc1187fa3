package cpu

import (
	"unmask/model/nn/cpu/winograd"
	"unmask/model/nn/graph"
)

//go:generate go run ./gen

// lanes is the number of floats in the narrowest vector, and mostLanes in the widest.
const (
	lanes     = 8
	mostLanes = 16
)

// args is a kernel's operands. dst gives the size of the work, and its columns
// are a multiple of lanes. Only product's a may have a step other than 1.
type args struct {
	dst, a, b, c     matrix
	alpha, beta      float32
	dstGap, aGap     int               // for transform
	weigh            int               // for product: if not 0, it takes its second form
	ahead            []float32         // for product: memory to fetch meanwhile, a line for each four columns of a tile of a
	keys             [mostLanes]uint32 // for dropout: the first elements' hash inputs
	keyStride, below uint32
}

// kernel names an inner loop. plain.go defines each, and the assembly knows them by these constants.
type kernel int

const (
	copyKernel kernel = iota
	mulKernel
	affineKernel
	addScaledKernel
	gateKernel
	gateGradKernel
	pairKernel
	dropoutKernel
	transposeKernel
	normKernel
	normGradKernel
	softmaxKernel
	softmaxGradKernel
	// Each of the rest is the first of several: by activation, by transform, or by a panel's width.
	activateKernel
	activateGradKernel  = activateKernel + kernel(graph.NumActivations)
	transformKernel     = activateGradKernel + kernel(graph.NumActivations)
	productKernel       = transformKernel + kernel(winograd.NumTransforms)
	pairedProductKernel = productKernel + panelWidths
	numKernels          = pairedProductKernel + panelWidths

	panelWidths = 8 // lanes, twice that, and so on
)

// kernels is the inner loops in one instruction set.
type kernels struct {
	name      string
	call      func(*args, kernel)
	panelCols int  // the widest panel that a product takes
	paired    bool // it has the products of bfloat16 pairs
}

var plain = kernels{"plain Go", runPlain, 16, false}
