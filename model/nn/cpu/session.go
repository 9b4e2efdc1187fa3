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
	tensors []graph.Tensor // the weights
	states  []state
	workers []worker
	pool    *threadPool
	idle    atomic.Int32 // threads with no run to work on
	optimiser

	mu sync.Mutex // guards forms, and gradients while programs run
}

// state is what goes with a tensor. Slots that only training needs are
// allocated on first use.
type state struct {
	slots [graph.NumSlots]buffer
	forms map[formKey]*form
}

func (d device) Load(weights []graph.Tensor) (graph.Session, error) {
	s := &session{device: d, tensors: slices.Clone(weights), states: make([]state, len(weights)), pool: newThreadPool(d.threads)}
	s.idle.Store(int32(d.threads))
	s.workers = slices.Repeat([]worker{{kernels: d.kernels}}, d.threads)
	for i := range s.tensors {
		s.tensors[i].Data = s.slot(graph.Weights, i)
		s.states[i].forms = map[formKey]*form{}
	}
	s.optimiser = optimiser{squares: make([]float64, len(weights)), measure: s.measureTensor, apply: s.updateTensor}
	return s, s.Write(graph.Weights, weights)
}

func (s *session) slot(slot graph.Slot, i int) []float32 {
	return s.states[i].slots[slot].take(s.tensors[i].Len())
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

// form is the one that a key names, of tensor i.
func (s *session) form(key formKey, i int) *form {
	s.mu.Lock()
	defer s.mu.Unlock()
	forms := s.states[i].forms
	if forms[key] == nil {
		forms[key] = &form{formKey: key}
		s.workers[0].packForm(&forms[key].data, key, s.tensors[i].Data)
	}
	return forms[key]
}

func (s *session) repack(w *worker, i int) {
	for _, f := range s.states[i].forms {
		w.packForm(&f.data, f.formKey, s.tensors[i].Data)
	}
}
