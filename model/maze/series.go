package maze

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Series is a stretch of the mazes that Generate makes for a seed.
type Series struct {
	Side         int
	Seed         uint64
	Start, Count int
	Threads      int // 0 for every core
}

func (s Series) check() error {
	const maxStart = 1 << 30
	switch {
	case s.Count < 1 || s.Count > maxEntries:
		return fmt.Errorf("the number of mazes must be from 1 to %d, not %d", maxEntries, s.Count)
	case s.Start < 0 || s.Start > maxStart:
		return fmt.Errorf("the first index must be from 0 to %d, not %d", maxStart, s.Start)
	case s.Threads < 0:
		return fmt.Errorf("the number of threads cannot be %d", s.Threads)
	}
	return CheckGeneratedSide(s.Side)
}

// Each generates the mazes in parallel, and passes them to emit in order.
func (s Series) Each(ctx context.Context, emit func(Entry) error) error {
	if err := s.check(); err != nil {
		return err
	}
	threads := runtime.GOMAXPROCS(0)
	if s.Threads > 0 {
		threads = min(threads, s.Threads)
	}
	for done := 0; done < s.Count; {
		batch := make([]Entry, min(8*threads, s.Count-done))
		var group errgroup.Group
		group.SetLimit(threads)
		for i := range batch {
			group.Go(func() (err error) {
				batch[i], err = GenerateEntry(ctx, s.Side, s.Seed, s.Start+done+i)
				return err
			})
		}
		err := group.Wait()
		for i := 0; i < len(batch) && err == nil; i++ {
			err = emit(batch[i])
		}
		if err != nil {
			return err
		}
		done += len(batch)
	}
	return nil
}

// All returns the mazes, if they would fit in a file that Read accepts.
func (s Series) All(ctx context.Context) (entries []Entry, err error) {
	if s.check() == nil && s.Count > maxCells/(s.Side*s.Side) {
		return nil, fmt.Errorf("%d mazes of side %d have more than the limit of %d cells", s.Count, s.Side, maxCells)
	}
	err = s.Each(ctx, func(e Entry) error {
		entries = append(entries, e)
		return nil
	})
	return entries, err
}
