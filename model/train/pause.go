package train

import (
	"context"
	"sync/atomic"
	"time"
)

// Pause holds a run between two steps, with its clocks stopped. The zero value
// lets it go on. It is safe for concurrent use.
type Pause struct{ on atomic.Bool }

// Set pauses the run or lets it go on.
func (p *Pause) Set(paused bool) { p.on.Store(paused) }

// On reports whether the run is to wait. A nil Pause never is.
func (p *Pause) On() bool { return p != nil && p.on.Load() }

// rest saves first, since a pause may outlast the program.
func (r *run) rest(ctx context.Context) error {
	if err := r.save(); err != nil {
		return err
	}
	for r.Pause.On() && ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
	r.lap()
	return ctx.Err()
}
