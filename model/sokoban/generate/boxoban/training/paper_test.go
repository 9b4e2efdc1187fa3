package training

import (
	"cmp"
	"math"
	"os"
	"slices"
	"testing"

	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

// torchCase is a model with a masked batch and PyTorch's results for it, as
// scripts/check_paper.py writes them. The stored one is a small network.
type torchCase struct {
	t        *testing.T
	model    *modelfile.Model
	net      *network.Net
	session  graph.Session
	examples []example
}

func openTorchCase(t *testing.T) *torchCase {
	c := &torchCase{t: t}
	var err error
	c.model, err = modelfile.Open(cmp.Or(os.Getenv("UNMASK_PAPER_CASE"), "testdata/paper-pytorch.safetensors"), modelfile.Sokoban)
	c.must(err)
	c.net, err = network.Open(c.model.Architecture)
	c.must(err)
	weights, err := c.model.Weights(c.net.Params())
	c.must(err)
	c.session, err = cpu.New(1).Load(weights)
	c.must(err)
	t.Cleanup(c.session.Close)

	grid := func(name string, i int) (tiles []sokoban.Tile) {
		for _, token := range c.stored(name)[i*c.net.Cells():][:c.net.Cells()] {
			tiles = append(tiles, sokoban.Tile(token))
		}
		return tiles
	}
	for i, time := range c.stored("times") {
		position := network.Position{Grid: grid("tokens", i), Time: float64(time) / nets.PaperTimes}
		c.examples = append(c.examples, example{Position: position, tiles: grid("boards", i)})
	}
	usualMasking.weighBatch(c.examples, slices.Repeat([]float64{1}, len(c.examples)))
	return c
}

func (c *torchCase) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *torchCase) stored(name string) []float32 {
	return c.model.State[slices.IndexFunc(c.model.State, func(t graph.Tensor) bool { return t.Name == name })].Data
}

// agrees returns the largest difference as a share of PyTorch's largest value.
func (c *torchCase) agrees(name string, got []float32) float64 {
	var difference, largest float64
	for i, want := range c.stored(name) {
		difference, largest = max(difference, math.Abs(float64(got[i]-want))), max(largest, math.Abs(float64(want)))
	}
	if !(difference < 1e-4*largest) {
		c.t.Errorf("%s differs by %g in values up to %g", name, difference, largest)
	}
	return difference / largest
}

// loss takes three boards to a run, so that the batch ends in a part-filled one.
func (c *torchCase) loss(dropout float32, step train.Step) float64 {
	compiler := runner.Compiler{Session: c.session}
	program := compiler.Training(lossGraph(c.net, 3, dropout))
	c.must(compiler.Err)
	if dropout > 0 {
		program.Seed = step.DropoutSeeds(-2)
	}
	loss, _, err := runLoss(program, c.net, c.examples)
	c.must(err)
	return loss
}

func TestPaperAgreesWithPyTorch(t *testing.T) {
	c := openTorchCase(t)
	var logits []float32
	compiler := runner.Compiler{Session: c.session}
	_, err := compiler.Forward(c.net.Inference(3)).Run(len(c.examples),
		func(i int, in [][]float32) { c.net.Encode(in, c.examples[i].Position) },
		func(_ int, out [][]float32) { logits = append(logits, out[0]...) })
	c.must(err)
	t.Logf("logits differ by %.1e of the largest", c.agrees("logits", logits))
	t.Logf("the loss differs by %.1e", c.agrees("loss", []float32{float32(c.loss(0, train.Step{}))}))

	gradients, err := c.session.Read(graph.Gradient)
	c.must(err)
	worst := 0.0
	for _, g := range gradients {
		worst = max(worst, c.agrees("gradient/"+g.Name, g.Data))
	}
	t.Logf("the worst of %d gradients differs by %.1e", len(gradients), worst)
}

func TestPaperDropoutFollowsTheStep(t *testing.T) {
	c := openTorchCase(t)
	first := c.loss(0.1, train.Step{Number: 1})
	if first != c.loss(0.1, train.Step{Number: 1}) || first == c.loss(0.1, train.Step{Number: 2}) || first == c.loss(0, train.Step{Number: 1}) {
		t.Error("dropout should be the same for one step, and differ between steps")
	}
}
