package conform

import (
	"math"
	"math/rand/v2"
	"testing"

	"unmask/model/nn/graph"
)

func TestCasesCoverEveryKind(t *testing.T) {
	var seen [graph.NumKinds]bool
	for _, c := range opNetworks() {
		plan, err := c.plan()
		if err != nil {
			t.Fatal(c.name, err)
		}
		for _, step := range plan.Steps {
			seen[step.Kind] = true
		}
	}
	for kind, ok := range seen {
		if !ok {
			t.Errorf("no case runs kind %d", kind)
		}
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for _, c := range (size{2, 3, 2, 4, 5}).networks() {
		t.Run(c.name, func(t *testing.T) {
			_, err := c.on(graph.Reference{}, func(s graph.Session, p graph.Program) ([]graph.Tensor, error) {
				checkSlopes(t, s, p)
				return nil, nil
			})
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

func checkSlopes(t *testing.T, s graph.Session, p graph.Program) {
	weights, _ := s.Read(graph.Weights)
	loss := func() (value float64) {
		_ = s.Write(graph.Weights, weights)
		if err := p.Run(1, Feed, func(_ int, out [][]float32) { value = float64(out[0][0]) }); err != nil {
			t.Fatal(err)
		}
		return value
	}
	loss()
	grads, _ := s.Read(graph.Gradient)
	rng := rand.New(rand.NewPCG(3, 4))
	const h = 1.0 / 512
	for i, w := range weights {
		for range 12 {
			j := rng.IntN(len(w.Data))
			x := w.Data[j]
			if math.Abs(float64(x)) < 2*h {
				continue // ReLU's kink
			}
			w.Data[j] = x + h
			above := loss()
			w.Data[j] = x - h
			below := loss()
			w.Data[j] = x
			want, got := (above-below)/(2*h), float64(grads[i].Data[j])
			if !(math.Abs(got-want) <= 3e-3*max(1, math.Abs(want))) {
				t.Errorf("%s[%d]: gradient %g, finite difference %g", w.Name, j, got, want)
			}
		}
	}
}

func TestDetachStopsTheGradient(t *testing.T) {
	c := network{"detach", func(n net) graph.Value {
		x := n.param(1, 3)
		return n.Add(n.Detach(n.Affine(x, 5, 0)), x)
	}}
	grads, err := c.on(graph.Reference{}, func(s graph.Session, p graph.Program) ([]graph.Tensor, error) {
		if err := p.Run(1, func(_ int, in [][]float32) { copy(in[0], []float32{1, 2, 3}) }, func(int, [][]float32) {}); err != nil {
			return nil, err
		}
		return s.Read(graph.Gradient)
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := Close(grads[0].Data, []float32{1, 2, 3}, 0); err != nil {
		t.Error(err)
	}
}
