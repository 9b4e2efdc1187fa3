package parallel

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestEachKeepsOrderAndStops(t *testing.T) {
	next, enough := 0, errors.New("enough")
	err := Each(t.Context(), 5000, 3, func(_ context.Context, i int) (int, error) { return i * i, nil }, func(i, square int) error {
		if i != next || square != i*i {
			t.Fatalf("got %d for %d, at %d", square, i, next)
		}
		if next++; next == 3000 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) || next != 3000 {
		t.Errorf("got %v after %d", err, next)
	}
}

func TestTheFirstErrorInOrderEndsIt(t *testing.T) {
	reported := 0
	err := Each(t.Context(), 100, 4, func(_ context.Context, i int) (int, error) {
		if i >= 40 {
			return 0, fmt.Errorf("job %d", i)
		}
		return i, nil
	}, func(int, int) error { reported++; return nil })
	if fmt.Sprint(err) != "job 40" || reported != 40 {
		t.Errorf("got %v after %d", err, reported)
	}
}
