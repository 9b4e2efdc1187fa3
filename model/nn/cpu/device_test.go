package cpu

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
)

func TestAgainstTheReference(t *testing.T) {
	for _, set := range supported() {
		t.Run(set.name, func(t *testing.T) {
			for _, c := range conform.Ops(graph.Reference{}, conform.OpTolerance) {
				if err := errors.Join(c.Run(device{set, 2, 0}), c.Run(device{set, 2, 1 << 20})); err != nil {
					t.Error(err)
				}
			}
			for _, c := range conform.Training() {
				if err := c.Run(device{set, 2, 0}); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

// mixed is a network with every kind of layer, on boards of 5×7 cells.
func mixed(boards int) (*graph.Builder, graph.Value) {
	b := graph.New()
	param := func(name string, rows, cols int) graph.Value {
		return b.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: rows, Cols: cols}, Role: graph.Hidden, Std: 0.2})
	}
	x := b.Conv(b.Input(boards*35, 3), param("conv", 27, 24), 5, 7, param("bias", 1, 24))
	x = b.Gate(b.Add(b.Norm(x, 1e-5), b.Pool(x, 35, 0.1)), x)
	x = b.Attention(x, 35, 2, graph.Drop{})
	return b, b.Activate(graph.GELU, b.Linear(x, param("head", 8, 3)))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func training(threads int) (graph.Session, func(feed func(int, [][]float32)) float64) {
	b, y := mixed(2)
	plan := must(b.PlanTraining(b.Sum(b.Mul(y, y))))
	session := must(New(threads).Load(graph.Initial(b.Params(), 1)))
	program := must(session.Compile(plan))
	u := graph.Update{Muon: true, MuonRate: 0.01, Momentum: 0.9, AdamRate: 0.01, Beta1: 0.9, Beta2: 0.99}
	return session, func(feed func(int, [][]float32)) float64 {
		_ = must(0, program.Run(7, feed, func(int, [][]float32) {}))
		u.Step++
		return must(session.Update(u))
	}
}

func TestThreadsDoNotChangeTraining(t *testing.T) {
	var results [][]graph.Tensor
	for _, threads := range []int{1, 3} {
		session, step := training(threads)
		for range 3 {
			step(conform.Feed)
		}
		results = append(results, must(session.Read(graph.Weights)))
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Error("one thread and three gave different weights")
	}
}

// Whether helpers come in time is up to the scheduler, so this cuts the stages itself.
func TestPartsGiveTheBitsOfTheWhole(t *testing.T) {
	b := graph.New()
	param := func(name string, rows, cols int) graph.Value {
		return b.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: rows, Cols: cols}, Std: 0.1})
	}
	x := b.Input(3*70, 256)
	qkv := b.Linear(b.Mul(b.Norm(x, 1e-5), param("gain", 1, 256)), param("qkv", 256, 768), param("bias", 1, 768))
	y := b.Linear(b.Attention(qkv, 70, 4, graph.Drop{}), param("out", 256, 256), x)
	y = b.Linear(b.Activate(graph.GELU, b.Add(y, b.Pool(y, 70, 0.1))), param("head", 256, 43))
	y = b.Conv(y, param("near", 9*43, 96), 7, 10, b.Linear(b.Pool(y, 70, 0.1), param("whole", 43, 96)))
	y = b.Conv(b.Conv(y, param("wide", 9*96, 270), 7, 10), param("far", 9*270, 59), 7, 10)
	in := must(must(New(1).Load(graph.Initial(b.Params(), 1))).Compile(must(b.Plan(y)))).(*program).instantiate()
	conform.Feed(1, in.inputs)
	cut := map[graph.Kind]int{}
	result := func(most int) []float32 {
		clear(in.outputs[0])
		for _, s := range in.stages {
			n := min(most, s.parts)
			cut[s.steps[0].Kind] += n - 1
			for i := range n {
				in.runPart(&s, n-1-i, n)
			}
		}
		return slices.Clone(in.outputs[0])
	}
	for _, most := range []int{2, 3, 4} {
		if !slices.Equal(result(most), result(1)) {
			t.Errorf("up to %d parts gave another result", most)
		}
	}
	if cut[graph.Norm] == 0 || cut[graph.Attention] == 0 || cut[graph.Conv] == 0 {
		t.Errorf("some kind of stage was never cut: %v", cut)
	}
}

// The last layer is kept first. It has no dropout, so its gradient then rounds differently.
func TestKeptAttentionWeightsChangeNoGradient(t *testing.T) {
	const cells, heads, oneLayer = 70, 2, 2 * 70 * 2 * 112
	gradient := func(room int) []graph.Tensor {
		b := graph.New()
		x := b.Param(graph.Param{Name: "x", Shape: graph.Shape{Rows: 2 * cells, Cols: 9 * heads * 5}, Std: 1})
		drop := graph.Drop{Rate: 0.25, Seed: b.Affine(b.Input(1, 1), 0, 7)}
		y := b.Attention(b.Attention(x, cells, heads, drop), cells, heads, graph.Drop{})
		session := must(device{supported()[0], 1, room}.Load(graph.Initial(b.Params(), 1)))
		program := must(session.Compile(must(b.PlanTraining(b.Sum(b.Mul(y, y))))))
		_ = must(0, program.Run(2, conform.Feed, func(int, [][]float32) {}))
		return must(session.Read(graph.Gradient))
	}
	for layers := 1; layers <= 2; layers++ {
		if err := conform.Close(gradient(layers * oneLayer)[0].Data, gradient(0)[0].Data, 1e-5); err != nil {
			t.Errorf("keeping the weights of %d layers changed the gradient: %v", layers, err)
		}
	}
	if !reflect.DeepEqual(gradient(2*oneLayer), gradient(oneLayer)) {
		t.Error("keeping the weights of the layer with dropout changed a bit of the gradient")
	}
}

func TestStepsDoNotAllocate(t *testing.T) {
	_, step := training(1)
	if n := testing.AllocsPerRun(5, func() { step(func(_ int, in [][]float32) { in[0][0] = 1 }) }); n > 0 {
		t.Errorf("a step made %v allocations", n)
	}
}

func TestNaNLeavesWeightsAlone(t *testing.T) {
	session, step := training(1)
	before := must(session.Read(graph.Weights))
	if norm := step(func(_ int, in [][]float32) { in[0][0] = float32(math.NaN()) }); graph.Finite(norm) {
		t.Errorf("the norm is %v", norm)
	}
	if !reflect.DeepEqual(before, must(session.Read(graph.Weights))) {
		t.Error("the weights changed")
	}
}

func TestABoardDoesNotDependOnItsBatch(t *testing.T) {
	board := [][]float32{make([]float32, 35*3)}
	conform.Feed(1, board)
	last := func(boards int) (result []float32) {
		b, y := mixed(boards)
		program := must(must(New(1).Load(graph.Initial(b.Params(), 1))).Compile(must(b.Plan(y))))
		_ = must(0, program.Run(1, func(_ int, in [][]float32) {
			conform.Feed(2, in)
			copy(in[0][(boards-1)*35*3:], board[0])
		}, func(_ int, out [][]float32) { result = slices.Clone(out[0][(boards-1)*35*3:]) }))
		return result
	}
	for _, boards := range []int{2, 3, 8, 29} {
		if !slices.Equal(last(1), last(boards)) {
			t.Errorf("a board's result changed in a batch of %d", boards)
		}
	}
}
