package train

import (
	"context"
	"sync"
)

// Pause holds a run between two steps, with its clocks stopped. The zero value
// lets it go on. It is safe for concurrent use.
type Pause struct {
	mu   sync.Mutex
	over chan struct{} // nil unless paused
}

// Set pauses the run or lets it go on.
func (p *Pause) Set(paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case paused && p.over == nil:
		p.over = make(chan struct{})
	case !paused && p.over != nil:
		close(p.over)
		p.over = nil
	}
}

// On reports whether the run is to wait. A nil Pause never is.
func (p *Pause) On() bool { return p.until() != nil }

func (p *Pause) until() <-chan struct{} {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.over
}

// rest saves first, since a pause may outlast the program.
func (r *run) rest(ctx context.Context) error {
	if err := r.save(); err != nil {
		return err
	}
	if over := r.Pause.until(); over != nil {
		select {
		case <-over:
		case <-ctx.Done():
		}
	}
	r.watch = startWatch()
	return ctx.Err()
}
