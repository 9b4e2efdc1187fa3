package cpu

import (
	"runtime"
	"sync/atomic"
)

// intraOp lends a run the threads that have no run of their own, as when a single
// board is drawn. Stages are too short to sleep between, so helpers spin, and
// they leave when runs stop coming or their thread is wanted.
type intraOp struct {
	idle    *atomic.Int32 // the session's threads that are not at work
	helpers []*helper
	present atomic.Int32
	running atomic.Bool

	stage                 *stage
	parts                 int
	unclaimed, unfinished atomic.Int32 // not counting the last part, which is the run's own
}

type helper struct {
	worker
	start func() // bound once, since a method value allocates
	awake atomic.Bool
}

func (s *session) newIntraOp(stages []stage) *intraOp {
	t := &intraOp{idle: &s.idle}
	for _, stage := range stages {
		for len(t.helpers) < min(stage.parts, s.threads)-1 {
			h := &helper{worker: worker{kernels: s.kernels}}
			h.start = func() { t.help(h) }
			t.helpers = append(t.helpers, h)
		}
	}
	return t
}

func (t *intraOp) run(w *worker, stages []stage) {
	idle := int(t.idle.Add(-1))
	defer t.idle.Add(1)
	t.running.Store(true)
	defer t.running.Store(false)
	for i, h := range t.helpers {
		if i < idle && h.awake.CompareAndSwap(false, true) {
			go h.start()
		}
	}
	for i := range stages {
		t.share(w, &stages[i])
	}
}

func (t *intraOp) share(w *worker, s *stage) {
	t.stage = s
	t.parts = min(s.parts, 1+int(t.present.Load()))
	if t.parts > 1 {
		t.unfinished.Store(int32(t.parts - 1))
		t.unclaimed.Store(int32(t.parts - 1))
	}
	w.runPart(s, t.parts-1, t.parts)
	for t.unfinished.Load() > 0 {
		t.tryPart(w)
	}
}

// patience is how many idle turns, about a microsecond each, a helper waits for the
// next run. Waking a thread takes longer than a sampler does between runs.
const patience = 300

func (t *intraOp) help(h *helper) {
	t.idle.Add(-1)
	t.present.Add(1)
	for waits := 0; waits < patience && t.idle.Load() >= 0; waits++ {
		t.tryPart(&h.worker)
		if t.running.Load() {
			waits = 0
		}
	}
	t.present.Add(-1)
	t.idle.Add(1)
	h.awake.Store(false)
}

// tryPart runs a part if one comes up soon, and otherwise lets other goroutines run.
func (t *intraOp) tryPart(w *worker) {
	const tries = 2000
	for range tries {
		if i := t.unclaimed.Load(); i > 0 && t.unclaimed.CompareAndSwap(i, i-1) {
			w.runPart(t.stage, int(i)-1, t.parts)
			t.unfinished.Add(-1)
			return
		}
	}
	runtime.Gosched()
}
