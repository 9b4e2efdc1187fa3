package opencl

import (
	"cmp"
	"slices"
	"sync"

	"unmask/model/nn/graph"
	"unmask/model/nn/opencl/cl"
)

// alignment, in floats, starts every tensor on a 128-byte line.
const alignment = 32

// session keeps each slot as one buffer, in which tensors of one role and shape
// are neighbours: a launch then updates them all.
type session struct {
	*context
	tensors []graph.Tensor // without their data
	offsets []int
	groups  []tensorGroup
	length  int // of a slot, in floats

	mu      sync.Mutex // guards all below
	queue   *cl.Queue
	slots   [graph.NumSlots]place // made on first use: sampling needs only weights
	recipes []*recipe
	optimiser
}

// tensorGroup is neighbouring tensors of one role and shape.
type tensorGroup struct {
	graph.Shape
	role                  graph.Role
	offset, stride, count int
}

// Load implements graph.Device.
func (d *Device) Load(weights []graph.Tensor) (graph.Session, error) {
	c, err := d.enter()
	if err != nil {
		return nil, err
	}
	s := &session{context: c}
	s.layOut(weights)
	if s.queue, err = c.NewQueue(); err != nil {
		defer c.leave()
		return nil, c.abandonAfter(err)
	}
	if err := s.Write(graph.Weights, weights); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *session) layOut(weights []graph.Tensor) {
	order := make([]int, len(weights))
	for i, t := range weights {
		t.Data = nil
		s.tensors = append(s.tensors, t)
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := weights[i], weights[j]
		return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Rows, b.Rows), cmp.Compare(a.Cols, b.Cols))
	})
	s.offsets = make([]int, len(weights))
	for _, i := range order {
		t := weights[i]
		if len(s.groups) == 0 || last(s.groups).role != t.Role || last(s.groups).Shape != t.Shape {
			s.groups = append(s.groups, tensorGroup{t.Shape, t.Role, s.length, tilesOver(t.Len(), alignment) * alignment, 0})
		}
		s.groups[len(s.groups)-1].count++
		s.offsets[i] = s.length
		s.length += last(s.groups).stride
	}
	s.length = max(s.length, 1) // buffers cannot be empty
}

// record makes a recipe that lasts as long as the session.
func (s *session) record(fill func(*recipe)) (*recipe, error) {
	r := &recipe{context: s.context, places: map[any]place{}}
	fill(r)
	if r.err != nil {
		r.release()
		return nil, r.err
	}
	s.recipes = append(s.recipes, r)
	return r, nil
}

// locked does work on the device, which may cost it its context.
func (s *session) locked(work func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.abandonAfter(work())
}

func (s *session) Read(slot graph.Slot) ([]graph.Tensor, error) {
	flat := make([]float32, s.length)
	tensors := slices.Clone(s.tensors)
	for i, t := range tensors {
		tensors[i].Data = slices.Clip(flat[s.offsets[i]:][:t.Len()])
	}
	return tensors, s.locked(func() error {
		if p := s.slots[slot]; p != (place{}) {
			s.queue.Read(p.buffer, 0, flat)
		}
		return s.queue.Finish()
	})
}

func (s *session) Write(slot graph.Slot, tensors []graph.Tensor) error {
	return s.locked(func() error { return cmp.Or(s.write(slot, tensors), s.queue.Finish()) })
}

// write makes the slot if it is new. What tensors leave out is zero.
func (s *session) write(slot graph.Slot, tensors []graph.Tensor) error {
	p := s.slots[slot]
	if p == (place{}) {
		if _, err := s.record(func(r *recipe) { p = r.allocate(s.length) }); err != nil {
			return err
		}
	}
	flat := make([]float32, s.length)
	for i, t := range tensors {
		copy(flat[s.offsets[i]:][:s.tensors[i].Len()], t.Data)
	}
	s.slots[slot] = p
	s.measured = false
	s.queue.Write(p.buffer, 0, flat)
	return nil
}

func (s *session) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queue == nil {
		return
	}
	s.queue.Release()
	for _, r := range s.recipes {
		r.release()
	}
	s.queue = nil
	s.recipes = nil
	s.leave()
}
