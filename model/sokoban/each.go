package sokoban

import (
	"context"
	"runtime"
	"sync"
)

// Each calls work for 0 to n-1 on several goroutines, all cores if threads is 0,
// and passes the results to report in order, on the caller's goroutine. It ends
// at report's first error, or with ctx, and reports nothing that ctx cut short.
func Each[T any](ctx context.Context, n, threads int, work func(context.Context, int) T, report func(int, T) error) error {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	threads = min(threads, n)
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// Workers may run this far ahead of a slow level.
	ahead := min(n, 256*threads)
	jobs, results := make(chan int, ahead), make([]chan T, ahead)
	defer close(jobs)
	for i := range results {
		results[i] = make(chan T, 1)
		jobs <- i
	}
	for range threads {
		workers.Go(func() {
			for i := range jobs {
				if ctx.Err() == nil {
					results[i%ahead] <- work(ctx, i)
				}
			}
		})
	}
	for i := range n {
		var result T
		select {
		case result = <-results[i%ahead]:
		case <-ctx.Done():
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := report(i, result); err != nil {
			return err
		}
		if i+ahead < n {
			jobs <- i + ahead
		}
	}
	return nil
}
