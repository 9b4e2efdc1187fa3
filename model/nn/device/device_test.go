package device

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/nn/conform"
	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
)

// fake is the CPU dressed up as an OpenCL device that can go wrong.
type fake struct {
	name     string
	gpu      bool
	speed    float64
	losses   *atomic.Int64
	wrong    bool          // its results are a little off
	lifetime *atomic.Int64 // the loads, compilations and runs before it dies
}

var errLost = &graph.Fault{Err: errors.New("it fell off the bus"), Log: "a log"}

func mortal(operations int) fake {
	f := fake{name: "Card", gpu: true, speed: 2 * cpuSpeed, lifetime: &atomic.Int64{}, losses: &atomic.Int64{}}
	f.lifetime.Store(int64(operations))
	return f
}

func (f fake) dies() bool               { return f.lifetime != nil && f.lifetime.Add(-1) < 0 }
func (f fake) Name() string             { return f.name }
func (f fake) Detail() string           { return "fake" }
func (f fake) GPU() bool                { return f.gpu }
func (f fake) HasBFloat16() bool        { return false }
func (f fake) Losses() int              { return int(cmp.Or(f.losses, &atomic.Int64{}).Load()) }
func (f fake) Capacity() graph.Capacity { return graph.Capacity{Programs: 2, Rows: 4096} }

func (f fake) Load(weights []graph.Tensor) (graph.Session, error) {
	if f.dies() {
		return nil, errLost
	}
	s, err := cpu.New(1).Load(weights)
	return &fakeSession{s, f}, err
}

type fakeSession struct {
	graph.Session
	fake fake
}

func (s *fakeSession) Compile(plan *graph.Plan) (graph.Program, error) {
	if s.fake.dies() {
		return nil, errLost
	}
	p, err := s.Session.Compile(plan)
	return fakeProgram{p, s.fake}, err
}

type fakeProgram struct {
	graph.Program
	fake fake
}

// Run dies between feeding a run and taking it, as a GPU would.
func (p fakeProgram) Run(n int, feed, take func(int, [][]float32)) error {
	for i := range n {
		dead := p.fake.dies()
		err := p.Program.Run(1, func(_ int, in [][]float32) { feed(i, in) }, func(_ int, out [][]float32) {
			if p.fake.wrong {
				out[len(out)-1][0] += 0.1
			}
			if !dead {
				take(i, out)
			}
		})
		if dead {
			return errLost
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cpuSpeed is what the CPU's timing gives on a machine of fakes.
const cpuSpeed = 100

// with is a machine that probes its fakes in this process.
func with(fakes ...fake) *machine {
	few := func() []conform.Trial { return conform.Quick()[:3] }
	d := driver{quick: few, full: few}
	d.devices = func() (devices []accelerator, err error) {
		for _, f := range fakes {
			devices = append(devices, f)
		}
		if devices == nil {
			err = errors.New("no driver")
		}
		return devices, err
	}
	d.speed = func(device graph.Device, _ func()) (float64, error) {
		if f, ok := device.(fake); ok {
			return f.speed, nil
		}
		return cpuSpeed, nil
	}
	return newMachine(d, func(_ context.Context, q question) (answer, error) {
		return d.answer(q, func(answer) {}), nil
	})
}

func opened(t *testing.T, m *machine, name string) (d Device, messages []string) {
	t.Helper()
	d, err := m.open(name, 1)
	if err != nil {
		t.Fatal(err)
	}
	d = d.Notifying(func(message string) { messages = append(messages, message) })
	return d, messages
}

func TestChoice(t *testing.T) {
	t.Setenv(switchVariable, "")
	t.Setenv("UNMASK_HOME", t.TempDir())
	soft, faulty := fake{name: "Soft", speed: 9900}, fake{name: "Faulty", gpu: true, speed: 900, wrong: true}
	emulation := fake{name: "Emulation", gpu: true, speed: 25}
	driverless, cpuOnly, broken := with(), with(soft), with(faulty, emulation)
	several := with(soft, fake{name: "Small", gpu: true, speed: 200}, fake{name: "Large", gpu: true, speed: 300}, faulty)
	for _, c := range []struct {
		machine          *machine
		name, id, reason string
		warns            bool
	}{
		{driverless, "auto", "cpu", "no driver", false},
		{driverless, "opencl", "cpu", "no driver", true},
		{driverless, "opencl:1", "cpu", "no driver", true},
		{cpuOnly, "auto", "cpu", "no GPU", false},
		{cpuOnly, " OpenCL ", "opencl:0", "asked for", false},
		{broken, "auto", "cpu", "Faulty failed its self-check", true},
		{with(mortal(0)), "opencl:0", "cpu", "fell off the bus", true},
		{several, "auto", "opencl:2", "3.0 times as fast as the CPU", false},
		{with(emulation), "auto", "cpu", "4.0 times as fast as Emulation", false},
		{with(emulation), "opencl", "opencl:0", "asked for", false},
		{several, "opencl", "opencl:2", "asked for", false},
		{several, "opencl:1", "opencl:1", "asked for", false},
		{nil, "cpu", "cpu", "asked for", false}, // no driver is even loaded
	} {
		d, messages := opened(t, c.machine, c.name)
		warned := messages != nil
		if d.ID() != c.id || !strings.Contains(d.Reason, c.reason) || warned != c.warns {
			t.Errorf("%q gave %s, %q, warning %t; want %s, %q, %t", c.name, d.ID(), d.Reason, warned, c.id, c.reason, c.warns)
		}
	}
	for _, name := range []string{"", "cuda", "cpu:0", "opencl:", "opencl:-1", "opencl:x", "opencl:4"} {
		if _, err := several.open(name, 1); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	if _, err := several.open("cpu", -1); err == nil {
		t.Error("-1 threads were accepted")
	}
}

func TestALostGPUIsCheckedAgainAndTakenBack(t *testing.T) {
	t.Setenv(switchVariable, "")
	card := mortal(1000)
	m := with(card)
	var path []string
	for _, event := range []func(){
		func() {},
		func() { card.lifetime.Store(0) }, // unnoticed, so there is no new check
		func() { card.losses.Add(1) },
		func() { card.lifetime.Store(1000) },
	} {
		event()
		d, _ := opened(t, m, "opencl")
		path = append(path, d.ID())
	}
	if want := []string{"opencl:0", "opencl:0", "cpu", "opencl:0"}; !slices.Equal(path, want) {
		t.Errorf("took %v, want %v", path, want)
	}
}

func TestADriverThatHangsAfterItsProbesIsLeftBehind(t *testing.T) {
	t.Setenv(switchVariable, "")
	t.Setenv(limitVariable, "0.01")
	m := with(mortal(1000))
	m.driver.devices = func() ([]accelerator, error) {
		<-t.Context().Done()
		return nil, t.Context().Err()
	}
	if d, messages := opened(t, m, "opencl"); d.ID() != "cpu" || !strings.Contains(fmt.Sprint(messages), "no answer") {
		t.Errorf("took %s and said %q", d.ID(), messages)
	}
}

func FuzzParseChoice(f *testing.F) {
	for _, seed := range []string{"auto", "CPU", "opencl:12", "opencl:99999999999999999999", ":"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if c, err := parseChoice(name); err == nil && (c.index < -1 || c.index >= 0 && c.kind != "opencl") {
			t.Errorf("%q gave %+v", name, c)
		}
	})
}

func guarded(f fake, messages *[]string) Device {
	return Device{Device: f, spare: cpu.New(2)}.Notifying(func(m string) { *messages = append(*messages, m) })
}

func TestFallbackHalvesAndThenTakesTheCPU(t *testing.T) {
	var messages []string
	d := guarded(fake{name: "Card"}, &messages)
	for _, err := range []error{nil, context.Canceled, errors.New("disk full")} {
		if _, ok := d.Fallback(err); ok {
			t.Errorf("fell back after %v", err)
		}
	}
	if next, ok := d.Fallback(errLost); !ok || next.ID() != "cpu" {
		t.Errorf("a lost device gave %q", next.Reason)
	}
	full := fmt.Errorf("step 3: %w", &graph.Fault{Err: errors.New("full"), OutOfMemory: true})
	var path []string
	for next, ok := d.Fallback(full); ok; next, ok = next.Fallback(full) {
		path = append(path, fmt.Sprint(next.Name()[:3], next.Capacity().Rows))
	}
	if want := []string{"Car2048", "Car1024", fmt.Sprint("CPU", cpu.New(2).Capacity().Rows)}; !slices.Equal(path, want) || len(messages) != 4 {
		t.Errorf("went by %v with messages %q, want %v", path, messages, want)
	}
}

// scaling multiplies its input by a weight of 3.
func scaling() (*graph.Builder, graph.Value, []graph.Tensor) {
	b := graph.New()
	y := b.Mul(b.Input(1, 1), b.Param(graph.Param{Name: "w", Shape: graph.Shape{Rows: 1, Cols: 1}, Mean: 3}))
	return b, y, graph.Initial(b.Params(), 0)
}

func TestSamplingSurvivesALossAtAnyMoment(t *testing.T) {
	b, y, weights := scaling()
	plan, err := b.Plan(y)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		const runs = 4
		lifetime := rapid.IntRange(0, 2*runs+2).Draw(t, "lifetime")
		var messages []string
		s, err := guarded(mortal(lifetime), &messages).Load(weights)
		must(err)
		defer s.Close()
		p, err := s.Compile(plan)
		must(err)
		var fed atomic.Int64
		var got []float32
		for range 2 {
			must(p.Run(runs, func(i int, in [][]float32) {
				fed.Add(1)
				in[0][0] = float32(i + 1)
			}, func(i int, out [][]float32) { got = append(got, out[0][0]+float32(i)) }))
		}
		if want := []float32{3, 7, 11, 15, 3, 7, 11, 15}; !slices.Equal(got, want) || fed.Load() != 2*runs {
			t.Errorf("took %v after %d feeds, want %v", got, fed.Load(), want)
		}
		if want := min(1, 2*runs+2-lifetime); len(messages) != want {
			t.Errorf("messages %q, want %d", messages, want)
		}
	})
}

func TestTrainingIsNeverMovedSilently(t *testing.T) {
	b, y, weights := scaling()
	plan, err := b.PlanTraining(y)
	if err != nil {
		t.Fatal(err)
	}
	for lifetime := range 3 {
		d := guarded(mortal(lifetime), new([]string))
		s, err := d.LoadToTrain(weights)
		var p graph.Program
		if err == nil {
			p, err = s.Compile(plan)
		}
		if err == nil {
			err = p.Run(1, conform.Feed, func(int, [][]float32) {})
		}
		if _, ok := d.Fallback(err); !ok {
			t.Errorf("dying after %d operations gave %v", lifetime, err)
		}
	}
}

// A move to the CPU would bring the old weights back.
func TestWeightsLoadedForSamplingCannotChange(t *testing.T) {
	_, _, weights := scaling()
	s, err := guarded(mortal(10), new([]string)).Load(weights)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Update(graph.Update{}); !errors.Is(err, errNotToTrain) || !errors.Is(s.Write(graph.Weights, weights), errNotToTrain) {
		t.Errorf("got %v", err)
	}
}

func TestCheckFindsFaults(t *testing.T) {
	m := with(fake{name: "Good"}, fake{name: "Wrong", wrong: true}, mortal(4))
	reports, err := m.check(t.Context(), "auto", 1, func(Report) {})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range reports {
		got = append(got, fmt.Sprintf("%s %d+%d/%d%s", r.ID, r.Passed, len(r.Failures), r.Checks, r.BuildLog))
	}
	if want := []string{"cpu 3+0/3", "opencl:0 3+0/3", "opencl:1 0+3/3", "opencl:2 1+1/3a log"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := with().check(t.Context(), "opencl", 1, func(Report) {}); err == nil {
		t.Error("a missing driver passed")
	}
}
