package cpu

import (
	"math"
	"reflect"
	"testing"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
)

// productOfPairs is the twin of the bfloat16 product.
func productOfPairs(p *args, _ kernel) {
	halves := func(pair float32) (low, high float32) {
		bits := math.Float32bits(pair)
		return math.Float32frombits(bits << 16), math.Float32frombits(bits &^ 0xffff)
	}
	for r := range p.dst.rows {
		for c, addend := range p.c.row(r) {
			var sum float32
			for k := range p.a.cols {
				a0, a1 := halves(p.a.data[r*p.a.stride+k*p.a.step])
				b0, b1 := halves(p.b.data[k*p.b.stride+c])
				sum = sum + a1*b1 + a0*b0
			}
			p.dst.row(r)[c] = sum + addend
		}
	}
}

// rounding is the best kernels, with the twin if the processor has no bfloat16 product.
func rounding() kernels {
	best := supported()[0]
	if best.paired {
		return best
	}
	return kernels{best.name, func(p *args, k kernel) {
		if k >= pairedProductKernel {
			productOfPairs(p, k)
		} else {
			best.call(p, k)
		}
	}, best.panelCols, true}
}

func TestPairedProductsAgainstPlainGo(t *testing.T) {
	best := supported()[0]
	if !best.paired {
		t.Skip("this processor has no AVX-512 BF16")
	}
	for i := range panelWidths {
		checkKernel(t, productName("paired", i), pairedProductKernel+kernel(i), best.call, productOfPairs)
	}
}

func TestPairsHoldTheNearestBFloat16(t *testing.T) {
	inf, nan := float32(math.Inf(1)), float32(math.NaN())
	in := []float32{1, -2, 0, inf, nan, 1 + 3./1024, 1 + 5./1024, math.Pi, -math.Pi, 1.999, -inf, 0.1, 0, 0, 0, 0}
	want := []uint32{0x3f80, 0xc000, 0, 0x7f80, 0x7fc0, 0x3f80, 0x3f81, 0x4049, 0xc049, 0x4000, 0xff80, 0x3dcd, 0, 0, 0, 0}
	for _, set := range supported() {
		for i, pair := range (&worker{kernels: set}).pairColumns(dense(in, 1, len(in))).row(0) {
			if got, want := math.Float32bits(pair), want[i]|want[i+len(in)/2]<<16; got != want {
				t.Errorf("%s: pair %d is %08x, not %08x", set.name, i, got, want)
			}
		}
	}
}

func TestBFloat16KeepsAboutEightBits(t *testing.T) {
	b := graph.New()
	param := func(name string, rows, cols int) graph.Value {
		return b.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: rows, Cols: cols}, Std: 1})
	}
	y := b.Linear(b.Linear(param("x", 134, 70), param("wide", 70, 530), param("bias", 1, 530)), param("narrow", 530, 43))
	plan := must(b.PlanTraining(b.Sum(b.Mul(y, b.Affine(y, 1e-3, 1)))))
	gradients := func(device graph.Device, rounded bool) []graph.Tensor {
		plan.BFloat16 = rounded
		s := must(device.Load(graph.Initial(b.Params(), 2)))
		program := must(s.Compile(plan))
		_ = must(0, program.Run(1, conform.Feed, func(int, [][]float32) {}))
		// Paired copies have to follow the weights.
		_ = must(0, s.Write(graph.Weights, graph.Initial(b.Params(), 1)))
		_ = must(0, program.Run(1, conform.Feed, func(int, [][]float32) {}))
		return must(s.Read(graph.Gradient))
	}
	got := gradients(device{rounding(), 1, 0}, true)
	for i, want := range gradients(graph.Reference{}, false) {
		if err := conform.Close(got[i].Data, want.Data, 1e-2); err != nil {
			t.Errorf("%s: %v", want.Name, err)
		}
		if conform.Close(got[i].Data, want.Data, 1e-4) == nil {
			t.Errorf("%s was not rounded", want.Name)
		}
	}
	if !reflect.DeepEqual(gradients(device{rounding(), 1, 0}, false), gradients(New(1), false)) {
		t.Error("a plan that did not ask for it was rounded")
	}
}
