// Package conform checks a device against the reference: every op forward and
// backward, and both optimisers, at sizes that do and do not fill a kernel's tiles.
package conform

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/nn/graph"
)

// Tolerances, as a share of the largest value in a tensor. Muon multiplies
// rounding error in small singular values by up to 3.4⁵, hence its own.
const (
	OpTolerance     = 1e-4
	updateTolerance = 2e-3
)

// Trial is one named check of a device.
type Trial struct {
	Name string
	Run  func(graph.Device) error
}

// Quick is every op at an awkward size and at widths that four divides, for which
// a device may have other kernels, and both optimisers: enough to catch a faulty
// driver at start-up.
func Quick() []Trial {
	return slices.Concat(AtSize(2, 7, 10, 9, 37), AtSize(2, 5, 7, 12, 20), []Trial{Optimisers})
}

// Full is every check there is.
func Full() []Trial {
	return slices.Concat(Quick(), Ops(graph.Reference{}, OpTolerance), Training(), []Trial{{"place in a batch", checkPlacement}})
}

// AtSize runs every op once on boards of one size, with so many channels in and out.
func AtSize(boards, height, width, in, out int) []Trial {
	return trials(size{boards, height, width, in, out}.networks(), 1, graph.Reference{}, OpTolerance)
}

// Ops runs every op at several sizes, twice, so that its gradients have to add up.
func Ops(reference graph.Device, tolerance float64) []Trial {
	return trials(opNetworks(), 2, reference, tolerance)
}

func trials(networks []network, runs int, reference graph.Device, tolerance float64) (trials []Trial) {
	for _, n := range networks {
		trials = append(trials, n.trial(reference, tolerance, func(s graph.Session, p graph.Program) ([]graph.Tensor, error) {
			var seen []graph.Tensor
			err := p.Run(runs, Feed, func(_ int, out [][]float32) {
				seen = append(seen, graph.Tensor{Name: "the result", Data: slices.Clone(out[1])})
			})
			if err != nil {
				return nil, err
			}
			return appendSlots(seen, s, graph.Gradient)
		}))
	}
	return trials
}

// experiment works with a network's training program, and gives what it saw.
type experiment func(graph.Session, graph.Program) ([]graph.Tensor, error)

// trial compares an experiment on a device with the same on a reference.
func (n network) trial(reference graph.Device, tolerance float64, run experiment) Trial {
	return Trial{n.name, func(device graph.Device) error {
		want, err := n.on(reference, run)
		if err != nil {
			return fmt.Errorf("%s on the reference: %w", n.name, err)
		}
		got, err := n.on(device, run)
		if err != nil {
			return fmt.Errorf("%s: %w", n.name, err)
		}
		for i, w := range want {
			if err := Close(got[i].Data, w.Data, tolerance); err != nil {
				return fmt.Errorf("%s: %s: %w", n.name, w.Name, err)
			}
		}
		return nil
	}}
}

func (n network) on(device graph.Device, run experiment) (seen []graph.Tensor, err error) {
	plan, err := n.plan()
	if err != nil {
		return nil, err
	}
	err = graph.Using(device, plan, func(s graph.Session, p graph.Program) (err error) {
		seen, err = run(s, p)
		return err
	})
	return seen, err
}

func appendSlots(seen []graph.Tensor, s graph.Session, slots ...graph.Slot) ([]graph.Tensor, error) {
	for _, slot := range slots {
		tensors, err := s.Read(slot)
		if err != nil {
			return nil, err
		}
		seen = append(seen, tensors...)
	}
	return seen, nil
}

// Close reports the first element of got that differs from want by more than
// tolerance × want's largest magnitude, with a little room around zero.
func Close(got, want []float32, tolerance float64) error {
	largest := 0.01
	for _, w := range want {
		largest = max(largest, math.Abs(float64(w)))
	}
	for i, w := range want {
		if !(math.Abs(float64(got[i]-w)) <= tolerance*largest) {
			return fmt.Errorf("element %d is %g, not %g", i, got[i], w)
		}
	}
	return nil
}

// Feed fills inputs with seeded noise.
func Feed(run int, inputs [][]float32) {
	rng := rand.New(rand.NewPCG(7, uint64(run)))
	for _, in := range inputs {
		for i := range in {
			in[i] = float32(rng.NormFloat64())
		}
	}
}
