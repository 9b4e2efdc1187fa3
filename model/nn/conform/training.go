package conform

import (
	"fmt"

	"unmask/model/nn/graph"
)

// Training takes a few steps of AdamW, and of Muon on a tall and a wide matrix.
func Training() (trials []Trial) {
	for _, muon := range []bool{false, true} {
		for _, in := range []int{3, 1} {
			trials = append(trials, network{fmt.Sprintf("training/Muon %t, %d channels", muon, in), func(n net) graph.Value {
				w := n.param(9*in, 20)
				hidden := n.Activate(graph.Tanh, n.Affine(n.Conv(n.Input(60, in), w, 5, 6, n.param(1, 20)), 0.2, 0))
				return n.Linear(hidden, n.param(20, 5))
			}}.updating(1, []bool{muon, muon, muon}, func(_ int, _ graph.Session, p graph.Program) error {
				return p.Run(3, Feed, func(int, [][]float32) {})
			}))
		}
	}
	return trials
}

// Optimisers applies given gradients to several tensors of each shape and
// role, which a device may update together.
var Optimisers = network{"optimisers", func(n net) graph.Value {
	sum := n.Sum(n.param(13, 5))
	for i := range 11 {
		sum = n.Add(sum, n.Sum(n.param([]int{5, 13}[i%2], []int{13, 5}[i%2])))
	}
	return sum
}}.updating(20, []bool{false, true}, func(step int, s graph.Session, _ graph.Program) error {
	gradient, err := s.Read(graph.Gradient)
	if err != nil {
		return err
	}
	for i, t := range gradient {
		Feed(100*step+i, [][]float32{t.Data})
	}
	return s.Write(graph.Gradient, gradient)
})

// updating observes weights and moments after a step with or without Muon for each of muons.
// The rates are large enough for a mistake in any term to show.
func (n network) updating(clip float64, muons []bool, gradient func(step int, s graph.Session, p graph.Program) error) Trial {
	return n.trial(graph.Reference{}, updateTolerance, func(s graph.Session, p graph.Program) (seen []graph.Tensor, err error) {
		for step, muon := range muons {
			if err := gradient(step, s, p); err != nil {
				return nil, err
			}
			norm, err := s.Update(graph.Update{
				Step: step + 1, Clip: clip, AdamRate: 0.1, AdamDecay: 0.3, Beta1: 0.9, Beta2: 0.99,
				Muon: muon, MuonRate: 0.2, MuonDecay: 0.1, Momentum: 0.95,
			})
			if err != nil {
				return nil, err
			}
			seen = append(seen, graph.Tensor{Name: "the gradient's norm", Data: []float32{float32(norm)}})
		}
		return appendSlots(seen, s, graph.Weights, graph.Gradient, graph.Moment1, graph.Moment2)
	})
}
