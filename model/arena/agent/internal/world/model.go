package world

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"unmask/model/arena/pixel"
	"unmask/model/diffusion"
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
)

// Latent is the model's own idea of a position: Channels values for each cell.
type Latent []float32

// Verdict is what the heads make of a latent.
type Verdict struct {
	Policy   [pixel.Actions]float64
	Distance float64 // the expected number of moves left
	Solved   float64 // the probability that none is left
	DeadEnd  float64 // the probability that no solution exists
}

// Batch is the number of latents in one run. It is the same on every device
// and for any number of threads, so that they all play alike.
const Batch = 4

// Model runs a world model at one cut. It serves one goroutine at a time.
type Model struct {
	cut        Cut
	see, judge runner.Program
	dynamics   runner.Program // for the Meter alone
}

// Scales is a world model at each of its cuts.
type Scales struct {
	models []*Model
	choose runner.Program
}

// Compile prepares a model on a session that holds its weights.
func Compile(session graph.Session, c Config) (*Scales, error) {
	s := new(Scales)
	compiler := runner.Compiler{Session: session}
	compile := func(n Network, boards int, outputs ...graph.Value) runner.Program {
		return compiler.Forward(runner.Graph{Builder: n.Builder, Boards: boards, Outputs: outputs})
	}
	for _, cut := range c.Cuts() {
		see, judge, dynamics := c.At(cut), c.At(cut), c.At(cut)
		z := see.Encode(see.Patches(1))
		rows := Batch * cut.Cells()
		s.models = append(s.models, &Model{
			cut:      cut,
			see:      compile(see, 1, append(see.Judge(z), z)...),
			judge:    compile(judge, Batch, judge.Judge(judge.Input(rows, Channels))...),
			dynamics: compile(dynamics, Batch, dynamics.Imagine(dynamics.Input(rows, Channels), dynamics.Input(Batch, pixel.Actions))),
		})
	}
	if c.General {
		n := c.At(Whole)
		s.choose = compile(n, 1, n.Scale(n.Pictures(1)))
	}
	return s, compiler.Err
}

// For lets the network choose the cut at which to read an observation.
func (s *Scales) For(o *pixel.Observation) (m *Model, err error) {
	if len(s.models) == 1 {
		return s.models[0], nil
	}
	_, err = s.choose.Run(1,
		func(_ int, in [][]float32) { Whole.Patches(in[0], o) },
		func(_ int, out [][]float32) { m = s.models[floats.MaxIdx(softmax(out[0]))] })
	return m, err
}

// See encodes an observation and judges it.
func (m *Model) See(o *pixel.Observation) (z Latent, v Verdict, err error) {
	_, err = m.see.Run(1,
		func(_ int, in [][]float32) { m.cut.Patches(in[0], o) },
		func(_ int, out [][]float32) {
			z = slices.Clone(out[3])
			v = verdict(out)
		})
	return z, v, err
}

func verdict(logits [][]float32) Verdict {
	distances := softmax(logits[1])
	v := Verdict{Policy: [pixel.Actions]float64(softmax(logits[0])), DeadEnd: softmax(logits[2])[1]}
	v.Solved = distances[0] * (1 - v.DeadEnd) // the distance head never trains on dead ends
	for moves, p := range distances {
		v.Distance += float64(moves) * p
	}
	return v
}

func softmax(logits []float32) []float64 {
	p := make([]float64, len(logits))
	diffusion.Softmax(p, logits, 1)
	return p
}
