package world

import (
	"math"
	"slices"

	"unmask/model/arena/pixel"
	"unmask/model/internal/engine/graph"
)

// Latent is the model's own idea of a position.
type Latent [Cells * Channels]float32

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

// Model runs a world model. It serves one goroutine at a time.
type Model struct {
	see, judge graph.Program
	dynamics   graph.Program // for the Meter alone
}

// Compile prepares a model on a session that holds its weights.
func Compile(session graph.Session, c Config) (m *Model, err error) {
	compile := func(outputs func(Network) []graph.Value) (program graph.Program) {
		if err != nil {
			return nil
		}
		n := c.On(graph.New())
		var plan *graph.Plan
		if plan, err = n.Plan(outputs(n)...); err == nil {
			program, err = session.Compile(plan)
		}
		return program
	}
	m = &Model{
		see: compile(func(n Network) []graph.Value {
			z := n.Encode(n.Input(Cells, PatchValues))
			policy, distance, deadEnd := n.Judge(z)
			return []graph.Value{policy, distance, deadEnd, z}
		}),
		judge: compile(func(n Network) []graph.Value {
			policy, distance, deadEnd := n.Judge(n.Input(Batch*Cells, Channels))
			return []graph.Value{policy, distance, deadEnd}
		}),
		dynamics: compile(func(n Network) []graph.Value {
			return []graph.Value{n.Imagine(n.Input(Batch*Cells, Channels), n.Input(Batch, pixel.Actions))}
		}),
	}
	return m, err
}

// See encodes an observation and judges it.
func (m *Model) See(o *pixel.Observation) (z *Latent, v Verdict, err error) {
	err = m.see.Run(1,
		func(_ int, in [][]float32) { Patches(in[0], o) },
		func(_ int, out [][]float32) { z, v = new(Latent(out[3])), verdict(out, 0) })
	return z, v, err
}

// Judge runs the heads on latents.
func (m *Model) Judge(latents []*Latent) ([]Verdict, error) {
	verdicts := make([]Verdict, len(latents))
	err := runBatches(m.judge, len(latents),
		func(i, slot int, in [][]float32) { copy(in[0][slot*len(Latent{}):], latents[i][:]) },
		func(i, slot int, out [][]float32) { verdicts[i] = verdict(out, slot) })
	return verdicts, err
}

// runBatches puts n items through a program, each in a slot of some run.
func runBatches(p graph.Program, n int, feed, take func(i, slot int, values [][]float32)) error {
	if n == 0 {
		return nil
	}
	each := func(f func(i, slot int, values [][]float32), run int, values [][]float32) {
		for slot := range min(Batch, n-run*Batch) {
			f(run*Batch+slot, slot, values)
		}
	}
	return p.Run((n+Batch-1)/Batch,
		func(run int, in [][]float32) {
			for _, values := range in {
				clear(values)
			}
			each(feed, run, in)
		},
		func(run int, out [][]float32) { each(take, run, out) })
}

func verdict(logits [][]float32, slot int) Verdict {
	distances := softmax(logits[1][slot*Distances:][:Distances])
	v := Verdict{
		Policy:  [pixel.Actions]float64(softmax(logits[0][slot*pixel.Actions:][:pixel.Actions])),
		DeadEnd: softmax(logits[2][slot*2:][:2])[1],
	}
	v.Solved = distances[0] * (1 - v.DeadEnd) // the distance head never trains on dead ends
	for moves, p := range distances {
		v.Distance += float64(moves) * p
	}
	return v
}

func softmax(logits []float32) []float64 {
	p, top, sum := make([]float64, len(logits)), slices.Max(logits), 0.0
	for i, x := range logits {
		p[i] = math.Exp(float64(x - top))
		sum += p[i]
	}
	for i := range p {
		p[i] /= sum
	}
	return p
}
