package cpu

import (
	"math"

	"unmask/model/nn/graph"
)

// optimiser is the update in progress. Its jobs are bound once, since a method
// value allocates.
type optimiser struct {
	update         graph.Update
	norm           float64
	squares        []float64
	measure, apply func(thread, i int)
}

func (s *session) Update(u graph.Update) (float64, error) {
	s.pool.do(len(s.tensors), s.measure)
	var total float64
	for _, square := range s.squares {
		total += square
	}
	s.update = u
	s.norm = math.Sqrt(total)
	s.pool.do(len(s.tensors), s.apply)
	return s.norm, nil
}

func (s *session) measureTensor(_, i int) { s.squares[i] = squaredNorm(s.slot(graph.Gradient, i)) }

func squaredNorm(x []float32) float64 {
	var even, odd float64
	for ; len(x) > 1; x = x[2:] {
		even += float64(x[0]) * float64(x[0])
		odd += float64(x[1]) * float64(x[1])
	}
	for _, v := range x {
		even += float64(v) * float64(v)
	}
	return even + odd
}

func (s *session) updateTensor(thread, i int) {
	u := &s.update
	w := &s.workers[thread]
	t := s.tensors[i]
	grad := shaped(s.slot(graph.Gradient, i), t.Shape)
	weights := shaped(t.Data, t.Shape).flat()
	defer clear(grad.data)
	if !graph.Finite(s.norm) {
		return
	}
	w.scale(grad.flat(), grad.flat(), float32(u.GradientScale(s.norm)), 0)
	rate := u.AdamRate
	if u.UsesMuon(t.Role) {
		w.muon(grad, shaped(s.slot(graph.Moment1, i), t.Shape).flat(), float32(u.Momentum))
		rate = u.MuonStep(t.Shape)
	} else {
		adam(u, grad.data, s.slot(graph.Moment1, i), s.slot(graph.Moment2, i))
	}
	w.scale(weights, weights, float32(u.Shrink(t.Role)), 0)
	w.add(weights, -float32(rate), grad.flat(), weights)
	s.repack(w, i)
}

// negligible is where a fading second moment is dropped, before it and the
// first become subnormal numbers, which are slow.
const negligible = 1e-30

// adam replaces the gradient by the direction to step against.
func adam(u *graph.Update, grad, m, v []float32) {
	c1, c2 := u.AdamCorrections()
	first := float32(c1)
	second := float32(c2)
	beta1 := float32(u.Beta1)
	beta2 := float32(u.Beta2)
	rest1, rest2 := float32(1-u.Beta1), float32(1-u.Beta2)
	for j, g := range grad {
		mean, square := beta1*m[j]+rest1*g, beta2*v[j]+rest2*g*g
		if mean*mean < negligible && square < negligible {
			mean, square = 0, 0
		}
		m[j], v[j] = mean, square
		grad[j] = first * mean / (float32(math.Sqrt(float64(second*square))) + graph.AdamEpsilon)
	}
}

// muon replaces the gradient by its orthogonalised Nesterov momentum.
func (w *worker) muon(grad, momentum matrix, keep float32) {
	w.add(momentum, keep, momentum, grad.flat())
	w.add(grad.flat(), keep, momentum, grad.flat())
	// Working on the tall form makes the Gram matrix the smaller of the two.
	wide := grad.cols > grad.rows
	tall := grad.transposedIf(wide)
	x := w.scratch[0].matrix(tall.rows, tall.cols)
	next := w.scratch[1].matrix(tall.rows, tall.cols)
	gram := w.scratch[2].matrix(x.cols, x.cols)
	poly := w.scratch[3].matrix(x.cols, x.cols)
	w.assign(x, tall)
	w.scale(x.flat(), x.flat(), float32(1/(math.Sqrt(squaredNorm(x.data))+graph.MuonEpsilon)), 0)
	for range graph.MuonSteps {
		w.product(gram, x.transposed(), factor{matrix: x})
		w.product(poly, gram, factor{matrix: gram})
		w.scale(poly.flat(), poly.flat(), graph.MuonC, 0)
		w.add(poly.flat(), graph.MuonB, gram.flat(), poly.flat())
		for d := range poly.rows {
			poly.row(d)[d] += graph.MuonA
		}
		w.product(next, x, factor{matrix: poly})
		x, next = next, x
	}
	w.assign(grad, x.transposedIf(wide))
}
