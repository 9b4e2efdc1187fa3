package mazenet

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"unmask/model/maze"
	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
	"unmask/model/train"
)

var published = DiT.Options.(ditOptions).dit

func TestDiTHasThePublishedSize(t *testing.T) {
	plan, err := stateless{published}.inference(graph.Capacity{}, 1, 2, 2).Plan()
	must(t, err)
	n := 0
	for _, p := range plan.Params {
		n += p.Len()
	}
	if n != 1_269_123 {
		t.Errorf("%d parameters", n)
	}
}

// A stored cells×cells matrix would make the workspace grow faster than the grid.
func TestDiTMemoryGrowsInStepWithTheCells(t *testing.T) {
	perCell := func(side int) float64 {
		task := &maskedTask{net: published, dataset: &dataset{width: side, height: side}}
		g := task.graph(4)
		plan, err := g.PlanTraining(g.Loss)
		must(t, err)
		return float64(plan.Workspace) / float64(4*side*side)
	}
	if small, large := perCell(15), perCell(60); large > small {
		t.Errorf("%.0f values a cell at side 15, but %.0f at side 60", small, large)
	}
}

// The fixture comes from scripts/check_dit.py, which also runs this test on any model.
func TestDiTAgreesWithPyTorch(t *testing.T) {
	model, err := modelfile.Open(cmp.Or(os.Getenv("UNMASK_DIT_CASE"), "testdata/dit-pytorch.safetensors"), modelfile.Maze)
	must(t, err)
	want := map[string]graph.Tensor{}
	for _, tensor := range model.State {
		want[tensor.Name] = tensor
	}
	net, weights, err := modelfile.Build(model, openNetwork)
	must(t, err)
	times, width := want["times"].Data, want["tokens"].Cols
	task := &maskedTask{net: net.(stateless).denoiser, dataset: &dataset{width: width, height: want["tokens"].Rows / len(times)}}
	cells := task.cells()
	var examples []example
	for i, time := range times {
		e := example{Entry: maze.Entry{Maze: maze.Maze{Width: width}}, time: float64(time)}
		for cell := i * cells; cell < (i+1)*cells; cell++ {
			e.board = append(e.board, symbol(want["tokens"].Data[cell]))
			e.Answer = append(e.Answer, symbol(want["labels"].Data[cell]) == pathToken)
		}
		examples = append(examples, e)
	}

	session, err := cpu(t, 1).Load(weights)
	must(t, err)
	defer session.Close()
	worst := 0.0
	agree := func(name string, got []float32) {
		if err := conform.Close(got, want[name].Data, 1e-4); err != nil || len(got) != len(want[name].Data) {
			t.Errorf("%s: %v", name, err)
		}
		var gap, size float64
		for i, x := range want[name].Data {
			gap, size = max(gap, math.Abs(float64(got[i]-x))), max(size, math.Abs(float64(x)))
		}
		worst = max(worst, gap/size)
	}
	c := runner.Compiler{Session: watching{session, func(out [][]float32) { agree("logits", out[1]) }}}
	program := c.Training(task.graph(len(examples)))
	must(t, c.Err)
	loss, _, err := task.measure(t.Context(), program, examples)
	must(t, err)
	agree("loss", []float32{float32(loss)})
	gradients, err := session.Read(graph.Gradient)
	must(t, err)
	for _, g := range gradients {
		agree("gradient/"+g.Name, g.Data)
	}
	t.Logf("logits, loss and %d gradients differ by at most %.1e of a tensor's largest value", len(gradients), worst)
}

// watching is a session whose programs are watched.
type watching struct {
	graph.Session
	see func(out [][]float32)
}

func (w watching) Compile(plan *graph.Plan) (graph.Program, error) {
	program, err := w.Session.Compile(plan)
	return watched{program, w.see}, err
}

// watched shows a program's outputs to a test.
type watched struct {
	graph.Program
	see func(out [][]float32)
}

func (w watched) Run(n int, feed, take func(int, [][]float32)) error {
	return w.Program.Run(n, feed, func(i int, out [][]float32) {
		w.see(out)
		take(i, out)
	})
}

func TestCorruptionIsCosineHighAndSparesTheGivens(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := maze.Scatter(100, 0.2, rng)
	given := givens(m)
	for time, want := range map[float64]float64{0: 0, 1. / 3: 0.5, 0.5: 0.707, 1: 1} {
		var masked, unknown float64
		for cell, token := range corrupt(maze.Entry{Maze: m, Answer: m.Mark(m.Route())}, time, rng).board {
			switch {
			case given[cell] != maskToken && token != given[cell]:
				t.Fatalf("given cell %d changed", cell)
			case token == maskToken:
				masked++
				fallthrough
			case given[cell] == maskToken:
				unknown++
			}
		}
		if math.Abs(masked/unknown-want) > 0.02 {
			t.Errorf("at time %.2f, %.3f is masked", time, masked/unknown)
		}
	}
}

func TestDecodingTellsDiTTheShareStillMasked(t *testing.T) {
	m, _ := parse(t, "S.#./..G#")
	q := &query{maze: m, board: givens(m)}
	q.board[1] = openToken
	in := [][]float32{make([]float32, 8*numTokens), make([]float32, 8*published.Width), make([]float32, timeFeatures)}
	stateless{published}.feed(q, 0, in)
	if got := math.Asin(float64(in[2][0])); math.Abs(got-0.75) > 1e-6 { // the first feature is sin t
		t.Errorf("the time is %v", got)
	}
}

func TestDiTLearns(t *testing.T) {
	j := job(t, DiT, 150, "width=32", "blocks=1", "heads=2", "side=8", "mazes=1")
	j.Settings.Batch, j.Settings.Rate, j.Settings.Warmup = 8, 0.01, 10
	records := finish(t, j)
	first, last := records[0], records[len(records)-2]
	if last.Loss > first.Loss/2 || last.Metrics[accuracyName] < 0.75 {
		t.Errorf("from %+v to %+v", first, last)
	}
	if !slices.ContainsFunc(records, func(r train.Record) bool { return r.Eval != nil && r.Eval.Score.Name == "valid_shortest" }) {
		t.Error("valid_shortest was never reported")
	}
	solver, err := Open(j.Dir, cpu(t, 1))
	must(t, err)
	m, _ := parse(t, "S..#./.#..G")
	if r, err := solver.Solve(t.Context(), m, Defaults()); err != nil || r.Steps == 0 {
		t.Errorf("on a maze of another shape: %+v, %v", r, err)
	}
}
