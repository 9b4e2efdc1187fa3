package opencl

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
	"unmask/model/nn/opencl/cl"
)

// lacking skips a test for want of a tool, except where CI insists on it.
func lacking(t *testing.T, why any) {
	t.Helper()
	if os.Getenv("UNMASK_REQUIRE_OPENCL") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// testDevice is a GPU if there is one, and otherwise PoCL or the like.
func testDevice(t *testing.T) *Device {
	t.Helper()
	devices, err := Devices()
	if err != nil {
		lacking(t, err.Error()+"; Debian's pocl-opencl-icd runs this test without a GPU")
	}
	return devices[max(0, slices.IndexFunc(devices, (*Device).GPU))]
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestAgainstTheReference(t *testing.T) {
	d := testDevice(t)
	t.Log(d.Name(), d.Detail())
	for _, trial := range conform.Full() {
		t.Run(trial.Name, func(t *testing.T) {
			if err := trial.Run(d); err != nil {
				t.Error(err)
			}
		})
	}
	if d.used.Load() != 0 {
		t.Errorf("closed sessions still hold %d bytes", d.used.Load())
	}
}

func TestAnySizeAgainstTheReference(t *testing.T) {
	d := testDevice(t)
	rapid.Check(t, func(t *rapid.T) {
		side, channels := rapid.IntRange(1, 12), rapid.IntRange(3, 70)
		trials := conform.AtSize(rapid.IntRange(1, 3).Draw(t, "boards"), side.Draw(t, "height"), side.Draw(t, "width"),
			channels.Draw(t, "in"), channels.Draw(t, "out"))
		if err := trials[rapid.IntRange(0, len(trials)-1).Draw(t, "op")].Run(d); err != nil {
			t.Fatal(err)
		}
	})
}

// linear is a training plan for one matrix product.
func linear(t *testing.T, rows int) (*graph.Plan, []graph.Tensor) {
	b := graph.New()
	w := b.Param(graph.Param{Name: "w", Shape: graph.Shape{Rows: 8, Cols: 64}, Role: graph.Hidden, Std: 1})
	return must(b.PlanTraining(b.Sum(b.Linear(b.Input(rows, 8), w))))(t), graph.Initial(b.Params(), 1)
}

func discard(int, [][]float32) {}

var anyUpdate = graph.Update{Step: 1, Clip: 1, AdamRate: 0.1, Beta1: 0.9, Beta2: 0.99, Muon: true, MuonRate: 0.1}

func TestAStepWaitsOnce(t *testing.T) {
	plan, weights := linear(t, 10)
	s := must(testDevice(t).Load(weights))(t)
	defer s.Close()
	p, queue := must(s.Compile(plan))(t), s.(*session).queue
	queue.Waits = 0
	for range 3 {
		if err := p.Run(4, conform.Feed, discard); err != nil {
			t.Fatal(err)
		}
		must(s.Update(anyUpdate))(t)
	}
	if queue.Waits != 3 {
		t.Errorf("3 steps waited %d times", queue.Waits)
	}
}

func TestNaNLeavesWeightsAlone(t *testing.T) {
	plan, weights := linear(t, 10)
	s := must(testDevice(t).Load(weights))(t)
	defer s.Close()
	if err := must(s.Compile(plan))(t).Run(1, func(_ int, in [][]float32) { in[0][3] = float32(math.NaN()) }, discard); err != nil {
		t.Fatal(err)
	}
	if norm := must(s.Update(anyUpdate))(t); graph.Finite(norm) {
		t.Errorf("the norm is %g", norm)
	}
	for slot := range graph.NumSlots {
		want := make([]float32, weights[0].Len())
		if slot == graph.Weights {
			want = weights[0].Data
		}
		if !slices.Equal(must(s.Read(slot))(t)[0].Data, want) {
			t.Errorf("slot %d changed", slot)
		}
	}
}

func TestRunsBeyondTheStagingMemory(t *testing.T) {
	const runs = 5
	b := graph.New()
	b.Input(stagingFloats/3, 1)
	plan := must(b.Plan(b.Affine(b.Input(1, 1), 2, 0)))(t)
	s := must(testDevice(t).Load(nil))(t)
	defer s.Close()
	p := must(s.Compile(plan))(t)
	var got []float32
	err := p.Run(runs, func(i int, in [][]float32) { in[1][0] = float32(i) }, func(i int, out [][]float32) { got = append(got, out[0][0]+float32(i)) })
	if want := []float32{0, 3, 6, 9, 12}; err != nil || !slices.Equal(got, want) || len(p.(*program).staged) != 2 {
		t.Errorf("got %v and %v, want %v from 2 runs at a time", got, err, want)
	}
}

func TestTooLittleMemory(t *testing.T) {
	for _, shrink := range []func(*cl.Device){
		func(info *cl.Device) { info.Memory = 1 << 20 },
		func(info *cl.Device) { info.MaxBuffer = 1 << 19 },
	} {
		info := testDevice(t).info
		shrink(&info)
		large, weights := linear(t, 4096)
		s := must(newDevice(info).Load(weights))(t)
		defer s.Close()
		_, err := s.Compile(large)
		if f, ok := errors.AsType[*graph.Fault](err); !ok || !f.OutOfMemory || !strings.Contains(f.Error(), "too little memory") {
			t.Fatalf("got %v", err)
		}
		small, _ := linear(t, 1024)
		if err := must(s.Compile(small))(t).Run(1, conform.Feed, discard); err != nil {
			t.Errorf("after the refusal: %v", err)
		}
	}
}

func TestRefusedMemoryIsNotHeldAgainstOtherSessions(t *testing.T) {
	d := newDevice(cl.Device{Memory: 1 << 20, MaxBuffer: 1 << 30})
	r := &recipe{context: &context{device: d}}
	r.allocate(1 << 20)
	r.allocate(1)
	if r.err == nil || d.used.Load() != 0 {
		t.Errorf("%d bytes are held after %v", d.used.Load(), r.err)
	}
}

func TestAFailedBuildNamesTheError(t *testing.T) {
	_, err := must(testDevice(t).enter())(t).build(&source{"update.cl", nil, minGroup, map[string]int{"shared": 1}})
	f, ok := errors.AsType[*graph.Fault](err)
	if !ok || f.OutOfMemory || f.Log == "" || !strings.Contains(f.Error(), "did not build") || strings.Contains(f.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestJudgingDevices(t *testing.T) {
	card := newDevice(cl.Device{Name: "Card", GPU: true, Units: 46, Memory: 8 << 30})
	integrated := newDevice(cl.Device{Name: "Chip", GPU: true, SharedMemory: true, Units: 10, Memory: 32 << 30})
	if a, b := card.Capacity().Rows, integrated.Capacity().Rows; a != 16384 || b != 8192 {
		t.Errorf("capacities of %d and %d rows", a, b)
	}
	if !card.GPU() || newDevice(cl.Device{Name: "llvmpipe (LLVM 15)", GPU: true}).GPU() {
		t.Error("a card or a software renderer was mistaken")
	}
}
