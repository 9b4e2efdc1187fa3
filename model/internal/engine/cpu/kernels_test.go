package cpu

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/internal/engine/conform"
	"unmask/model/internal/engine/graph"
)

// named lists a set's kernels.
func named(k *kernels) map[string]kernel {
	all := map[string]kernel{
		"copy": k.copy, "mul": k.mul, "affine": k.affine, "addScaled": k.addScaled, "gate": k.gate, "gateGrad": k.gateGrad,
		"dropout": k.dropout, "norm": k.norm, "normGrad": k.normGrad, "softmax": k.softmax, "softmaxGrad": k.softmaxGrad,
		"transpose": k.transpose, "product8": k.product[0], "product16": k.product[1],
	}
	for i, f := range k.transform {
		all[fmt.Sprint("transform", i)] = f
	}
	for i := range graph.NumActivations {
		all[fmt.Sprint("activate", i)], all[fmt.Sprint("activateGrad", i)] = k.activate[i], k.activateGrad[i]
	}
	return all
}

// Each assembly kernel has to write what its Go twin writes, and nothing else.
func TestAssemblyAgainstPlainGo(t *testing.T) {
	if bestKernels() == plain {
		t.Skip("there are no assembly kernels for this", runtime.GOARCH, "processor")
	}
	t.Log(bestKernels().name)
	twins := named(plain)
	for name, fast := range named(bestKernels()) {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			p, memory := drawArgs(t, name)
			before := slices.Clone(memory)
			twins[name](&p)
			want := slices.Clone(memory)
			copy(memory, before)
			fast(&p)
			for i, w := range want {
				if !(math.Abs(float64(memory[i]-w)) <= 2e-5*max(1, math.Abs(float64(w)))) {
					t.Fatalf("float %d went from %g to %g, not %g", i, before[i], memory[i], w)
				}
			}
		}))
	}
}

// drawArgs lays out unaligned operands with gaps between their rows. memory
// holds dst, and guard values all round it.
func drawArgs(t *rapid.T, name string) (p args, memory []float32) {
	const matrices, guard = 6, 12345 // the most that a transform reads or writes
	rows, cols := rapid.IntRange(1, 13).Draw(t, "rows"), lanes*rapid.IntRange(1, 7).Draw(t, "vectors")
	depth, product := rapid.IntRange(1, 11).Draw(t, "depth"), map[string]int{"product8": lanes, "product16": 2 * lanes}[name]
	if product > 0 {
		cols = product
	}
	if name == "transpose" {
		rows = roundUp(rows, lanes)
	}
	seed := rapid.IntRange(0, 1<<20).Draw(t, "seed")
	noise := func(rows, cols, stride, copies int) matrix {
		data := make([]float32, 1+copies*rows*stride)
		seed++
		conform.Feed(seed, [][]float32{data})
		return strided(data[1:], rows, cols, stride)
	}
	p = args{
		a: noise(rows, cols, cols+1, matrices), b: noise(rows, cols, cols+2, 1), c: noise(rows, cols, cols+3, 1),
		alpha: 1 / float32(cols), beta: 0.25, aGap: rows * (cols + 1), dstGap: rows * (cols + 5),
		below: rapid.Uint32().Draw(t, "below") * 0x9e3779b1, keyStride: 1001,
	}
	for i := range p.keys {
		p.keys[i] = uint32(seed)*0x9e3779b1 + uint32(i)
	}
	if product > 0 {
		p.a, p.b = noise(rows, depth, depth+1, 1), noise(depth, cols, cols+2, 1)
		if rapid.Bool().Draw(t, "transposed") {
			p.a = noise(depth, rows, rows+1, 1).transposed()
		}
	}
	if name == "transpose" {
		p.a = noise(cols, rows, rows+1, 1)
	}
	memory = slices.Repeat([]float32{guard}, 2*lanes+1+matrices*p.dstGap)
	p.dst = strided(memory[lanes+1:], rows, cols, cols+5)
	return p, memory
}
