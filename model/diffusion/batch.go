package diffusion

import (
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Batcher runs many jobs that each put a series of questions to a network, and
// gathers their questions into batches. A job is written as if it were alone.
type Batcher[Q, R any] struct {
	// Answer has a function for each thread. It answers questions in place.
	Answer []func(questions []Q) error
	// Capacity is the most questions in a batch.
	Capacity int
	// Eager starts with small batches, so that the first results come early.
	Eager bool
	// Job makes result i. It must give up when ask fails.
	Job func(i int, ask func(Q) error) (R, error)
}

// Run does jobs 0 to n−1, and passes their results to emit in that order, one
// at a time. It stops at the first error, of a job in that same order. Its
// memory does not grow with n.
func (b Batcher[Q, R]) Run(ctx context.Context, n int, emit func(R) error) error {
	if n <= 0 {
		return nil
	}
	const lead = 8 // how many batches may finish ahead of a slow job
	q := &queue[R]{total: n, window: lead * b.Capacity * len(b.Answer), done: map[int]outcome[R]{}, emit: emit}
	q.moved = sync.NewCond(&q.mu)
	group, ctx := errgroup.WithContext(ctx)
	defer context.AfterFunc(ctx, q.close)()
	// No thread takes more than its share of a small task.
	capacity := min(b.Capacity, 1+(n-1)/len(b.Answer))
	for _, answer := range b.Answer {
		group.Go(func() error { return b.work(ctx, q, answer, capacity) })
	}
	return group.Wait()
}

// running is a job that waits for an answer.
type running[Q, R any] struct {
	index int
	outcome[R]
	resume func() (Q, bool)
	stop   func()
}

func (b Batcher[Q, R]) start(index int) *running[Q, R] {
	r := &running[Q, R]{index: index}
	r.resume, r.stop = iter.Pull(func(yield func(Q) bool) {
		r.result, r.err = b.Job(index, func(question Q) error {
			if !yield(question) {
				return context.Canceled
			}
			return nil
		})
	})
	return r
}

func (b Batcher[Q, R]) work(ctx context.Context, q *queue[R], answer func([]Q) error, capacity int) error {
	var jobs []*running[Q, R]
	defer func() {
		for _, job := range jobs {
			job.stop()
		}
	}()
	limit := capacity
	if b.Eager {
		limit = 1
	}
	var questions []Q
	for ctx.Err() == nil {
		// The jobs before len(questions) have asked; the rest are yet to.
		if len(questions) == len(jobs) && len(jobs) < limit {
			if index, ok := q.claim(len(jobs) == 0); ok {
				jobs = append(jobs, b.start(index))
			} else if len(jobs) == 0 {
				break
			}
		}
		if len(questions) == len(jobs) {
			if err := answer(questions); err != nil {
				return err
			}
			questions = questions[:0]
			continue
		}
		job := jobs[len(questions)]
		if question, asked := job.resume(); asked {
			questions = append(questions, question)
			continue
		}
		jobs[len(questions)], jobs = jobs[len(jobs)-1], jobs[:len(jobs)-1]
		limit = min(limit+1+limit/16, capacity)
		if err := q.finish(job.index, job.outcome); err != nil {
			return err
		}
	}
	return ctx.Err()
}

type outcome[R any] struct {
	result R
	err    error
}

// queue hands out jobs, and puts their results back in order.
type queue[R any] struct {
	mu               sync.Mutex
	moved            *sync.Cond
	total, window    int
	claimed, emitted int
	done             map[int]outcome[R]
	emit             func(R) error
}

func (q *queue[R]) claim(wait bool) (index int, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for wait && q.claimed < q.total && q.claimed >= q.emitted+q.window {
		q.moved.Wait()
	}
	if q.claimed >= min(q.total, q.emitted+q.window) {
		return 0, false
	}
	q.claimed++
	return q.claimed - 1, true
}

func (q *queue[R]) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.total = 0
	q.moved.Broadcast()
}

func (q *queue[R]) finish(index int, o outcome[R]) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	defer q.moved.Broadcast()
	q.done[index] = o
	for {
		next, ready := q.done[q.emitted]
		if !ready {
			return nil
		}
		delete(q.done, q.emitted)
		if next.err == nil {
			next.err = q.emit(next.result)
		}
		if next.err != nil {
			return next.err
		}
		q.emitted++
	}
}
