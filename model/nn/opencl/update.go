package opencl

import (
	"math"

	"unmask/model/nn/graph"
	"unmask/model/nn/opencl/cl"
)

// optimiser is the part of a session that only training needs.
type optimiser struct {
	squaring, clearing *recipe
	stepping           map[bool]*recipe // by whether Muon is in use
	squaresAt          place
	squares            []float32
	measured           bool // squares is that of the present gradient
}

func (s *session) prepareToTrain() (err error) {
	if s.clearing != nil {
		return nil
	}
	for slot, p := range s.slots {
		if p != (place{}) {
			continue
		}
		if err := s.write(graph.Slot(slot), nil); err != nil {
			return err
		}
	}
	gradient := s.slots[graph.Gradient]
	parts := min(256, tilesOver(s.length, 4096)) // the work-groups that share the norm
	s.stepping = map[bool]*recipe{}
	s.squares = make([]float32, parts)
	s.squaring, err = s.record(func(r *recipe) {
		s.squaresAt = r.allocate(parts)
		r.add(updates, "squares", parts, 1, s.squaresAt, gradient, s.length)
	})
	if err != nil {
		return err
	}
	s.clearing, err = s.record(func(r *recipe) { r.clear(gradient, s.length) })
	return err
}

// measure fetches the gradient's squares, and waits for everything queued.
func (s *session) measure() error {
	s.squaring.enqueue(s.queue)
	s.queue.Read(s.squaresAt.buffer, 0, s.squares)
	err := s.queue.Finish()
	s.measured = err == nil
	return err
}

func (s *session) Update(u graph.Update) (float64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	norm, err := s.update(u)
	return norm, s.abandonAfter(err)
}

func (s *session) update(u graph.Update) (norm float64, err error) {
	if err := s.prepareToTrain(); err != nil {
		return 0, err
	}
	if !s.measured {
		if err := s.measure(); err != nil {
			return 0, err
		}
	}
	for _, part := range s.squares {
		norm += float64(part)
	}
	norm = math.Sqrt(norm)
	if graph.Finite(norm) {
		if err := s.step(u, u.GradientScale(norm)); err != nil {
			return 0, err
		}
	}
	s.clearing.enqueue(s.queue)
	s.measured = false
	return norm, s.queue.Flush()
}

func (s *session) lowerStep(r *recipe, u graph.Update) {
	for _, tensors := range s.groups {
		var at [graph.NumSlots]place
		for slot, p := range s.slots {
			at[slot] = p.plus(tensors.offset).every(tensors.stride)
		}
		if u.UsesMuon(tensors.role) {
			r.muon(tensors, at)
		} else {
			r.adamW(tensors, at)
		}
	}
}

// settings gives a kernel's last arguments, which change with each step. Clip scales the gradient.
type settings func(u graph.Update, clip float64) []float64

// step queues the optimiser's launches, with this update's settings.
func (s *session) step(u graph.Update, clip float64) (err error) {
	if s.stepping[u.Muon] == nil {
		if s.stepping[u.Muon], err = s.record(func(r *recipe) { s.lowerStep(r, u) }); err != nil {
			return err
		}
	}
	for _, l := range s.stepping[u.Muon].launches {
		if l.settings == nil {
			continue
		}
		for i, value := range l.settings(u, clip) {
			if err := cl.SetArg(l.kernel, l.fixed+i, float32(value)); err != nil {
				return err
			}
		}
	}
	s.stepping[u.Muon].enqueue(s.queue)
	return nil
}

// adamW also runs over the padding between tensors, which stays zero.
func (r *recipe) adamW(t tensorGroup, at [graph.NumSlots]place) {
	length := t.count * t.stride
	r.addEach(updates, "adamw", length, 1, at[graph.Weights], at[graph.Gradient], at[graph.Moment1], at[graph.Moment2], length,
		settings(func(u graph.Update, clip float64) []float64 {
			first, second := u.AdamCorrections()
			return []float64{clip, u.Shrink(t.role), u.AdamRate * first, u.Beta1, 1 - u.Beta1, u.Beta2, 1 - u.Beta2, second, graph.AdamEpsilon}
		}))
}

// muon orthogonalises all the matrices of one shape together: one alone would
// leave most of a GPU idle.
func (r *recipe) muon(t tensorGroup, at [graph.NumSlots]place) {
	x := at[graph.Gradient]
	next := r.scratch("muon", t.count*t.stride).every(t.stride)
	r.add(updates, "muon_start", 1, t.count, x, at[graph.Moment1], t.Len(), t.stride,
		settings(func(u graph.Update, clip float64) []float64 { return []float64{clip, u.Momentum, graph.MuonEpsilon} }))
	for range graph.MuonSteps {
		r.newtonSchulz(t, next, x)
		x, next = next, x
	}
	r.addEach(updates, "muon_finish", t.Len(), t.count, at[graph.Weights], x, t.Len(), t.stride,
		settings(func(u graph.Update, _ float64) []float64 { return []float64{u.Shrink(t.role), u.MuonStep(t.Shape)} }))
}

// newtonSchulz is out = A·x + x(B·G + C·G²) with G = xᵀx, or for a wide matrix
// its mirror image, in which G = xxᵀ is the smaller.
func (r *recipe) newtonSchulz(t tensorGroup, out, x place) {
	n := min(t.Rows, t.Cols)
	gram := r.scratch("gram", t.count*n*n).every(n * n)
	polynomial := r.scratch("polynomial", t.count*n*n).every(n * n)
	left, right := x, polynomial
	square := product{out: gram, a: x, b: x, addend: gram, rows: t.Rows, depth: t.Cols, cols: n, transposed: true, alpha: 1, batch: t.count}
	if t.Rows >= t.Cols {
		r.outer(square)
	} else {
		r.product(square)
		left, right = polynomial, x
	}
	r.product(product{
		out: polynomial, a: gram, b: gram, addend: gram, rows: n, depth: n, cols: n,
		repeat: 1, alpha: graph.MuonC, beta: graph.MuonB, batch: t.count,
	})
	r.product(product{
		out: out, a: left, b: right, addend: x, rows: t.Rows, depth: n, cols: t.Cols,
		repeat: 1, alpha: 1, beta: graph.MuonA, batch: t.count,
	})
}
