package cpu

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/nn/conform"
	"unmask/model/nn/cpu/winograd"
	"unmask/model/nn/graph"
)

// named lists a set's kernels.
func named(set kernels) map[string]kernel {
	all := map[string]kernel{
		"copy": copyKernel, "mul": mulKernel, "affine": affineKernel, "addScaled": addScaledKernel, "gate": gateKernel,
		"gateGrad": gateGradKernel, "dropout": dropoutKernel, "norm": normKernel, "normGrad": normGradKernel,
		"softmax": softmaxKernel, "softmaxGrad": softmaxGradKernel, "transpose": transposeKernel, "pair": pairKernel,
	}
	for i := range set.panelCols / lanes {
		all[productName("", i)] = productKernel + kernel(i)
	}
	for i := range kernel(winograd.NumTransforms) {
		all[fmt.Sprint("transform", i)] = transformKernel + i
	}
	for i := range kernel(graph.NumActivations) {
		all[fmt.Sprint("activate", i)], all[fmt.Sprint("activateGrad", i)] = activateKernel+i, activateGradKernel+i
	}
	return all
}

func productName(kind string, i int) string { return fmt.Sprint(kind, "product", (i+1)*lanes) }

// eachAssembly runs a test on each set of assembly kernels that the processor has.
func eachAssembly(t *testing.T, test func(*testing.T, kernels)) {
	for _, name := range []string{"AVX2", "AVX-512", "NEON"} {
		t.Run(name, func(t *testing.T) { test(t, need(t, name)) })
	}
}

func need(t *testing.T, name string) kernels {
	i := slices.IndexFunc(supported(), func(k kernels) bool { return k.name == name })
	if i < 0 {
		t.Skipf("this %s processor has no %s", runtime.GOARCH, name)
	}
	return supported()[i]
}

// Each assembly kernel has to write what its Go twin writes, and nothing else.
func TestAssemblyAgainstPlainGo(t *testing.T) {
	eachAssembly(t, func(t *testing.T, set kernels) {
		for name, k := range named(set) {
			checkKernel(t, name, k, set.call, runPlain)
		}
	})
}

func checkKernel(t *testing.T, name string, k kernel, fast, twin func(*args, kernel)) {
	t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
		p, memory := drawArgs(t, name)
		before := slices.Clone(memory)
		twin(&p, k)
		want := slices.Clone(memory)
		copy(memory, before)
		fast(&p, k)
		for i, w := range want {
			if !(math.Abs(float64(memory[i]-w)) <= 2e-5*max(1, math.Abs(float64(w)))) || name == "pair" && memory[i] != w {
				t.Fatalf("float %d went from %g to %g, not %g", i, before[i], memory[i], w)
			}
		}
	}))
}

// A seed keeps its levels, and a run its weights, whichever of the two a machine takes.
func TestAVX512GivesTheBitsOfAVX2(t *testing.T) {
	wide, narrow := need(t, "AVX-512"), need(t, "AVX2")
	for _, c := range conform.Ops(device{narrow, 1, 1 << 20}, 0) {
		if err := c.Run(device{wide, 1, 1 << 20}); err != nil {
			t.Error(err)
		}
	}
}

// drawArgs lays out unaligned operands with gaps between their rows. memory
// holds dst, and guard values all round it.
func drawArgs(t *rapid.T, name string) (p args, memory []float32) {
	const matrices, guard = 6, 12345 // the most that a transform reads or writes
	rows, cols := rapid.IntRange(1, 25).Draw(t, "rows"), lanes*rapid.IntRange(1, 7).Draw(t, "vectors")
	depth := rapid.IntRange(1, 11).Draw(t, "depth")
	kind, width, _ := strings.Cut(name, "product")
	product, _ := strconv.Atoi(width)
	if product > 0 {
		cols = product
	}
	if name == "transpose" {
		rows = roundUp(rows, lanes)
	}
	seed := rapid.IntRange(0, 1<<20).Draw(t, "seed")
	noise := func(rows, cols, stride, copies int) matrix {
		data := make([]float32, 2+copies*rows*stride)
		seed++
		conform.Feed(seed, [][]float32{data})
		for i := 1; kind == "paired" && i < len(data); i++ {
			data[i-1] = math.Float32frombits(math.Float32bits(data[i-1])&^0xffff | math.Float32bits(data[i])>>16)
		}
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
			p.a = noise(depth+1, rows, rows+1, 1).transposed().part(0, 0, rows, depth)
		}
		if kind != "paired" {
			p.weigh = rapid.IntRange(0, 1).Draw(t, "weigh")
		}
	}
	if name == "transpose" {
		p.a = noise(cols, rows, rows+1, 1)
	}
	memory = slices.Repeat([]float32{guard}, 2*lanes+1+matrices*p.dstGap)
	p.dst = strided(memory[lanes+1:], rows, cols, cols+5)
	return p, memory
}
