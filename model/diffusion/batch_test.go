package diffusion

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

// doubler makes job i ask for questions(i) doublings of i.
func doubler(threads, capacity int, questions func(int) int) Batcher[*int, int] {
	answer := func(batch []*int) error {
		if len(batch) == 0 || len(batch) > capacity {
			return errors.New("a batch of the wrong size")
		}
		for _, x := range batch {
			*x *= 2
		}
		return nil
	}
	return Batcher[*int, int]{
		Answer: slices.Repeat([]func([]*int) error{answer}, threads), Capacity: capacity,
		Job: func(i int, ask func(*int) error) (int, error) {
			for range questions(i) {
				if err := ask(&i); err != nil {
					return 0, err
				}
			}
			return i, nil
		},
	}
}

func TestBatcherEqualsOneJobAtATime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.IntRange(0, 20), 0, 100).Draw(t, "questions")
		b := doubler(rapid.IntRange(1, 4).Draw(t, "threads"), rapid.IntRange(1, 9).Draw(t, "capacity"), func(i int) int { return lengths[i] })
		b.Eager = rapid.Bool().Draw(t, "eager")
		var got, want []int
		for i, n := range lengths {
			want = append(want, i<<n)
		}
		err := b.Run(t.Context(), len(lengths), func(r int) error { got = append(got, r); return nil })
		if err != nil || !slices.Equal(got, want) {
			t.Fatal(got, err)
		}
	})
}

func TestASlowJobHoldsTheOthersBack(t *testing.T) {
	var started atomic.Int64
	b := doubler(3, 2, func(i int) int {
		started.Add(1)
		return 1 + 50_000*max(0, 1-i)
	})
	stop := errors.New("enough")
	if err := b.Run(t.Context(), 1_000_000, func(int) error { return stop }); !errors.Is(err, stop) || started.Load() > 100 {
		t.Errorf("%d jobs began before the first ended: %v", started.Load(), err)
	}
}

func TestResultsBeforeAFailureArrive(t *testing.T) {
	b, failure, emitted := doubler(2, 4, func(int) int { return 9 }), errors.New("job 5"), 0
	job := b.Job
	b.Job = func(i int, ask func(*int) error) (int, error) {
		if i == 5 {
			return 0, failure
		}
		return job(i, ask)
	}
	if err := b.Run(t.Context(), 50, func(int) error { emitted++; return nil }); !errors.Is(err, failure) || emitted != 5 {
		t.Errorf("%d results, %v", emitted, err)
	}
}

func TestCancellingStopsEndlessJobs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	b := doubler(2, 4, func(i int) int { return i << 40 })
	if err := b.Run(ctx, 50, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
