package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"unmask/app/internal/ui"
)

// deliveryPause is the least time between two deliveries from one job. Fyne's
// queue has no bound, so a fast worker could otherwise bury the UI thread.
const deliveryPause = 100 * time.Millisecond

// A Job is work in the background. Its worker calls Post, Latest, Progress and Device;
// the UI thread calls Running, Stop and Drop, which are safe on a nil job.
type Job struct {
	shell  *Shell
	view   *Entry // in front when the job began
	device string // chosen when the job began
	cancel context.CancelFunc

	row  *jobRow // nil for a quiet job
	over bool    // it has ended, or was dropped

	mu          sync.Mutex
	posts       []func()
	newest, bar func()
	due         bool // a delivery is on its way
	delivered   time.Time
}

// Run starts work in the background. A job with a label appears in the status
// bar, with its progress and Stop. Afterwards done, which may be nil, runs on
// the UI thread; it gets context.Canceled from work that was stopped. The shell
// shows any other error itself. Closing the window stops all jobs and waits.
func (s *Shell) Run(label string, work func(ctx context.Context, j *Job) error, done func(error)) *Job {
	ctx, cancel := context.WithCancel(s.ctx)
	j := &Job{shell: s, view: s.current, device: cmp.Or(s.own.Device, autoDevice), cancel: cancel}
	s.jobs = slices.Insert(s.jobs, 0, j)
	if label != "" {
		j.row = newJobRow(label, j.Stop)
		s.status.alert.Hide()
		s.showJobs()
	}
	s.workers.Go(func() {
		defer cancel()
		err := guarded(func() error { return work(ctx, j) })
		s.post(func() { j.finish(err, done) })
	})
	return j
}

// Get is Shell.Run for work that yields a value. Then gets it if all went well.
func Get[T any](s *Shell, label string, work func(context.Context) (T, error), then func(T)) *Job {
	var value T
	return s.Run(label, func(ctx context.Context, _ *Job) (err error) {
		value, err = work(ctx)
		return err
	}, func(err error) {
		if err == nil {
			then(value)
		}
	})
}

// guarded turns a panic into an error, so that a bug in one job does not take
// the user's other work with it.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic: %v\n%s", cause, debug.Stack())
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// post queues f for the UI thread, from any goroutine, unless the window has closed.
func (s *Shell) post(f func()) {
	if s.ctx.Err() != nil {
		return
	}
	s.Do(func() {
		if s.ctx.Err() == nil {
			f()
		}
	})
}

// Every calls tick on the UI thread at an interval, until stop is called there.
// A tick waits for the one before it.
func (s *Shell) Every(interval time.Duration, tick func()) (stop func()) {
	stopped := false
	var next func()
	next = func() {
		time.AfterFunc(interval, func() {
			s.post(func() {
				if !stopped {
					next()
					tick()
				}
			})
		})
	}
	next()
	return func() { stopped = true }
}

// Post runs f on the UI thread. Posts keep their order, and come before done.
func (j *Job) Post(f func()) { j.enqueue(func() { j.posts = append(j.posts, f) }) }

// Latest runs f after the posts so far, unless a later call replaces it first.
// It is the place for a redraw.
func (j *Job) Latest(f func()) { j.enqueue(func() { j.newest = f }) }

// Progress shows how far the job is; a total of 0 hides the bar.
func (j *Job) Progress(done, total int, detail string) {
	if j.row != nil {
		j.enqueue(func() { j.bar = func() { j.shell.showProgress(j.row, done, total, detail) } })
	}
}

func (j *Job) enqueue(add func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	add()
	if !j.due {
		j.due = true
		time.AfterFunc(deliveryPause-time.Since(j.delivered), func() { j.shell.post(j.deliver) })
	}
}

func (j *Job) deliver() {
	j.mu.Lock()
	batch := append(j.posts, j.newest, j.bar)
	j.posts, j.newest, j.bar = nil, nil, nil
	j.due = false
	j.delivered = time.Now()
	j.mu.Unlock()
	for _, f := range batch {
		if j.Running() {
			ui.Call(f)
		}
	}
}

func (j *Job) finish(err error, done func(error)) {
	j.deliver()
	s := j.shell
	s.jobs = slices.DeleteFunc(s.jobs, func(other *Job) bool { return other == j })
	if j.over {
		return
	}
	j.Drop()
	if err != nil && !errors.Is(err, context.Canceled) {
		s.fail(err, j.view)
	}
	if done != nil {
		done(err)
	}
}

// Running reports whether the job's done is still to come.
func (j *Job) Running() bool { return j != nil && !j.over }

// Stop asks the work to end. What it has posted still arrives, and done runs.
func (j *Job) Stop() {
	if !j.Running() {
		return
	}
	j.cancel()
	if r := j.row; r != nil {
		r.text.SetText(r.label + ": stopping…")
		r.stop.Disable()
	}
}

// Drop stops the work and hears no more from it: for a job that is being replaced.
func (j *Job) Drop() {
	if !j.Running() {
		return
	}
	j.cancel()
	j.over = true
	if j.row != nil {
		j.shell.showJobs()
	}
}

// Jobs is how many jobs have yet to end.
func (s *Shell) Jobs() int { return len(s.jobs) }

func (s *Shell) stopNewest() {
	for _, j := range s.shownJobs() {
		if !j.row.stop.Disabled() {
			j.Stop()
			return
		}
	}
}
