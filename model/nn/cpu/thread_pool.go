package cpu

import (
	"sync"
	"sync/atomic"
)

// threadPool shares numbered jobs among threads, and allocates nothing to do so.
type threadPool struct {
	starters []func()
	job      func(thread, i int)
	jobs     int
	next     atomic.Int64
	busy     sync.WaitGroup
}

func newThreadPool(threads int) *threadPool {
	p := &threadPool{}
	for thread := range threads {
		p.starters = append(p.starters, func() {
			defer p.busy.Done()
			for i := int(p.next.Add(1)) - 1; i < p.jobs; i = int(p.next.Add(1)) - 1 {
				p.job(thread, i)
			}
		})
	}
	return p
}

// do starts jobs in order and waits for all. The caller is thread 0.
func (p *threadPool) do(jobs int, job func(thread, i int)) {
	p.job, p.jobs = job, jobs
	p.next.Store(0)
	threads := max(1, min(jobs, len(p.starters)))
	p.busy.Add(threads)
	for _, start := range p.starters[1:threads] {
		go start()
	}
	p.starters[0]()
	p.busy.Wait()
}
