package cpu

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"unmask/model/nn/graph"
)

type session struct {
	device
	tensors  []graph.Tensor            // the weights
	slots    [][graph.NumSlots]buffer  // of each tensor; those that only training needs grow on first use
	packings []map[packingKey]*packing // of each tensor
	workers  []worker
	pool     *threadPool
	idle     atomic.Int32 // threads with no run to work on
	optimiser

	mu sync.Mutex // guards packings, and gradients while programs run
}

func (d device) Load(weights []graph.Tensor) (graph.Session, error) {
	s := &session{device: d, tensors: slices.Clone(weights), pool: newThreadPool(d.threads)}
	s.slots = make([][graph.NumSlots]buffer, len(weights))
	s.idle.Store(int32(d.threads))
	s.workers = slices.Repeat([]worker{{kernels: d.kernels}}, d.threads)
	for i := range s.tensors {
		s.tensors[i].Data = s.slot(graph.Weights, i)
		s.packings = append(s.packings, map[packingKey]*packing{})
	}
	s.optimiser = optimiser{squares: make([]float64, len(weights)), measure: s.measureTensor, apply: s.updateTensor}
	return s, s.Write(graph.Weights, weights)
}

func (s *session) slot(slot graph.Slot, i int) []float32 {
	return s.slots[i][slot].take(s.tensors[i].Len())
}

func (s *session) Close() {}

func (s *session) Read(slot graph.Slot) ([]graph.Tensor, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tensors := slices.Clone(s.tensors)
	for i := range tensors {
		tensors[i].Data = slices.Clone(s.slot(slot, i))
	}
	return tensors, nil
}

func (s *session) Write(slot graph.Slot, tensors []graph.Tensor) error {
	if !slices.EqualFunc(tensors, s.tensors, func(a, b graph.Tensor) bool { return len(a.Data) == b.Len() }) {
		return fmt.Errorf("the %d tensors given do not fit the network", len(tensors))
	}
	for i, t := range tensors {
		copy(s.slot(slot, i), t.Data)
		if slot == graph.Weights {
			s.repack(&s.workers[0], i)
		}
	}
	return nil
}

// packing is tensor i, packed as the key says.
func (s *session) packing(key packingKey, i int) *packing {
	s.mu.Lock()
	defer s.mu.Unlock()
	packings := s.packings[i]
	if packings[key] == nil {
		packings[key] = &packing{packingKey: key}
		s.workers[0].packAs(&packings[key].data, key, s.tensors[i].Data)
	}
	return packings[key]
}

func (s *session) repack(w *worker, i int) {
	for _, f := range s.packings[i] {
		w.packAs(&f.data, f.packingKey, s.tensors[i].Data)
	}
}
