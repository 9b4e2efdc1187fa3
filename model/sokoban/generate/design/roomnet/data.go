package roomnet

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/solver"
	"unmask/model/train"
)

// example is a level to learn from, cut to its own size.
type example struct {
	board sokoban.Board
	Summary
}

// The search for a level's depth is bounded, and not tried where it would seldom end.
const (
	labelPositions = 300_000
	labelBoxes     = 10
)

// unusable says which levels measure leaves out.
var unusable = fmt.Sprintf("malformed, unsolvable, solved already, larger than %d×%[1]d or with more than %d boxes", MaxSide, MaxBoxes)

// measure makes examples of boards, and tells progress how many it has seen.
func measure(ctx context.Context, boards []sokoban.Board, progress func(seen int)) (examples []example, err error) {
	searches := sync.Pool{New: func() any { return new(depth.Search) }}
	err = parallel.Each(ctx, len(boards), 0, func(ctx context.Context, i int) (*example, error) {
		if boards[i].Validate() != nil {
			return nil, nil
		}
		b := boards[i].Compact()
		count := b.Count()
		if b.Validate() != nil || b.Solved() || count.Boxes > MaxBoxes || max(b.Width, b.Height) > MaxSide {
			return nil, nil
		}
		l := &example{b, Summary{b.Width, b.Height, count.Boxes, 0, count.Walls, count.Placed, style.Of(b)}}
		if l.Boxes > labelBoxes {
			return l, nil
		}
		s := searches.Get().(*depth.Search)
		defer searches.Put(s)
		switch r := s.Measure(ctx, b, labelPositions); r.Status {
		case solver.Unsolvable:
			return nil, nil
		case solver.Solved:
			l.Depth = r.Turns
		}
		return l, ctx.Err()
	}, func(i int, l *example) error {
		if l != nil {
			examples = append(examples, *l)
		}
		progress(i + 1)
		return nil
	})
	return examples, err
}

// load reads and labels the levels at a path.
func (t *task) load(ctx context.Context, path string) error {
	if path == "" {
		return errors.New("there are no levels to learn from: name some with --data")
	}
	side := MaxSide
	if t.net.earlier() { // the size is part of the data's hash, by which its runs resume
		side = earlierSide
	}
	c, err := corpus.LoadSized(ctx, path, side, side)
	if err != nil {
		return err
	}
	if t.train, err = measure(ctx, c.Train, func(int) {}); err != nil {
		return err
	}
	if t.valid, err = measure(ctx, c.Valid, func(int) {}); err != nil {
		return err
	}
	if len(t.train) == 0 {
		return fmt.Errorf("%s: no levels to train on: all are %s", path, unusable)
	}
	t.net.Learned = learned(t.train, t.net.Learned)
	t.net.Learned.Floor = floorOf(t.train, t.valid)
	t.Description = train.Description{
		Architecture: t.net.Architecture(), Params: t.net.Params(),
		Data: c.Description + " at most, with depths from a search", DataHash: c.Hash, Warnings: c.Warnings,
	}
	if n := len(c.Train) + len(c.Valid) - len(t.train) - len(t.valid); n > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("left out %d of the levels: %s", n, unusable))
	}
	if len(t.valid) == 0 {
		t.valid = t.train
	}
	t.yardstick = metrics.NewYardstick(boardsOf(measured(t.train)), boardsOf(measured(t.valid)))
	return nil
}
