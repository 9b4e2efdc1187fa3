package opencl

import (
	"testing"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
)

// imitating has tensor cores made of plain OpenCL.
func imitating(t *testing.T, d *Device) *Device {
	t.Helper()
	imitation := *tensorProducts
	imitation.defines = map[string]int{"IMITATE": 1}
	rounding := imitation
	rounding.defines = map[string]int{"IMITATE": 1, "BFLOAT16": 1}
	d = newDevice(d.info)
	d.tensor, d.bfloat = &imitation, &rounding
	must(must(d.enter())(t).build(d.tensor))(t)
	return d
}

func productsAt(boards, height, width, in, out int) []conform.Trial {
	return only(conform.AtSize(boards, height, width, in, out), "linear with residual", "conv", "conv with board bias")
}

func TestImitatedTensorCoresAgainstTheReference(t *testing.T) {
	d := imitating(t, testDevice(t))
	for _, s := range [][5]int{{1, 1, 1, 4, 4}, {3, 8, 8, 64, 64}, {5, 7, 9, 20, 68}, {1, 3, 19, 72, 12}} {
		for _, trial := range productsAt(s[0], s[1], s[2], s[3], s[4]) {
			if err := trial.Run(d); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestBFloat16KeepsAboutEightBits(t *testing.T) {
	d := testDevice(t)
	if !d.HasBFloat16() {
		d = imitating(t, d)
	}
	b := graph.New()
	param := func(name string, rows, cols int) graph.Value {
		return b.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: rows, Cols: cols}, Std: 1})
	}
	y := b.Linear(b.Conv(param("x", 3*35, 20), param("conv", 9*20, 68), 5, 7), param("linear", 68, 12))
	plan := must(b.PlanTraining(b.Sum(b.Mul(y, b.Input(y.Rows, y.Cols)))))(t)
	plan.BFloat16 = true
	gradients := func(device graph.Device) []graph.Tensor {
		s := must(device.Load(graph.Initial(b.Params(), 1)))(t)
		defer s.Close()
		if err := must(s.Compile(plan))(t).Run(1, conform.Feed, discard); err != nil {
			t.Fatal(err)
		}
		return must(s.Read(graph.Gradient))(t)
	}
	got := gradients(d)
	for i, want := range gradients(graph.Reference{}) {
		if err := conform.Close(got[i].Data, want.Data, 1e-2); err != nil {
			t.Errorf("%s: %v", want.Name, err)
		}
		if conform.Close(got[i].Data, want.Data, 1e-4) == nil {
			t.Errorf("%s was not rounded", want.Name)
		}
	}
}
