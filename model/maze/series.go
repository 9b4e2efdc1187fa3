package maze

import (
	"cmp"
	"context"
	"fmt"

	"unmask/model/internal/parallel"
	"unmask/model/internal/valid"
)

// Series is a stretch of the mazes that Generate makes for a seed.
type Series struct {
	Side         int
	Seed         uint64
	Start, Count int
	Threads      int // 0 for every core
	Style        Style
}

func (s Series) check() error {
	const maxStart = 1 << 30
	return cmp.Or(valid.Within("the number of mazes", s.Count, 1, maxEntries), valid.Within("the first index", s.Start, 0, maxStart), CheckGeneratedSide(s.Side), s.Style.check())
}

// Each generates the mazes in parallel, and passes them to emit in order.
func (s Series) Each(ctx context.Context, emit func(Entry) error) error {
	if err := s.check(); err != nil {
		return err
	}
	return parallel.Each(ctx, s.Count, s.Threads, func(ctx context.Context, i int) (Entry, error) {
		return s.Style.entry(ctx, s.Side, s.Seed, s.Start+i)
	}, func(_ int, e Entry) error { return emit(e) })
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
