package generate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"sync"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/internal/lookalike"
)

// mostRepeats is how many repeats in a row show that a request has no more levels.
const mostRepeats = 30

// ShortError is the error of a run that missed its request, and so made too few levels.
type ShortError struct {
	Made, Wanted int
	Miss         error // the last
}

func (e *ShortError) Error() string {
	if e.Made == 0 {
		return e.Miss.Error()
	}
	return fmt.Sprintf("made %d of %d levels: %v", e.Made, e.Wanted, e.Miss)
}

func (e *ShortError) Unwrap() error { return e.Miss }

// Run is g.Run for someone who wants levels, and not a measurement. It gives them titles,
// and unless the output is raw, it draws again for one that would repeat an earlier one.
// Misses go to emit too, and the run then ends with a *ShortError. It goes on past them while
// levels keep coming, so a hard request is not cut short by bad luck, and a hopeless one ends soon.
func Run(ctx context.Context, g Generator, r request.Request, start, n int, emit func(sample.Sample) error) error {
	short := &ShortError{Wanted: n}
	misses := 0
	seen := newSeen(r)
	for s, err := range samples(ctx, g, r, start, n) {
		if err == nil && !r.Raw {
			s, err = seen.replace(ctx, g, r, s)
		}
		if errors.Is(err, request.ErrNoMore) { // which a generator may find out by itself
			short.Miss = err
			break
		}
		if err != nil {
			return err
		}
		s.Title = fmt.Sprintf("%d-%d", r.Seed, s.Index)
		if r.Rising > 0 {
			s.Title = strconv.Itoa(start + short.Made + 1)
		}
		if err := emit(s); err != nil {
			return err
		}
		if s.Miss == nil {
			short.Made++
			continue
		}
		short.Miss = s.Miss
		misses++
		// In a rising pack, only this level's difficulty has run out.
		if misses > short.Made+1 || errors.Is(s.Miss, request.ErrNoMore) && r.Rising == 0 {
			break
		}
	}
	if short.Miss != nil {
		return short
	}
	return nil
}

// samples yields what a generator makes, and last its error if it has one. The generator runs
// beside the caller and not above it, so a request to replace a sample starts from the top.
func samples(ctx context.Context, g Generator, r request.Request, start, n int) iter.Seq2[sample.Sample, error] {
	return func(yield func(sample.Sample, error) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var err error
		made := make(chan sample.Sample)
		running.Go(func() {
			defer close(made)
			err = g.Run(ctx, r, start, n, func(s sample.Sample) error {
				select {
				case made <- s:
					return nil
				case <-ctx.Done():
					return ctx.Err()
				}
			})
		})
		for s := range made {
			if !yield(s, ctx.Err()) {
				return
			}
		}
		if err != nil {
			yield(sample.Sample{}, err)
		}
	}
}

// seen is the levels that a run must not give again.
type seen struct {
	puzzles map[[16]byte]bool
	// shapes rules out near-twins too. Each level is compared with all of them, so only a pack's levels are added.
	shapes []*lookalike.Shape
	pack   bool
}

func newSeen(r request.Request) *seen {
	s := &seen{puzzles: map[[16]byte]bool{}, pack: r.Rising > 0}
	for _, b := range r.Unlike {
		if b.Validate() == nil {
			s.shapes = append(s.shapes, lookalike.ShapeOf(b))
		}
	}
	return s
}

// replace returns the sample if it is new, and otherwise the first new one that other seeds give in its place.
func (s *seen) replace(ctx context.Context, g Generator, r request.Request, made sample.Sample) (sample.Sample, error) {
	index := made.Index
	// A seed's first level is its cheapest, but in a rising pack the index sets the difficulty.
	from := 0
	if r.Rising > 0 {
		from = index
	}
	seeds := diffusion.Stream(^r.Seed, uint64(index))
	for repeats := 0; !made.Empty() && !s.add(made.Board); repeats++ {
		if repeats == mostRepeats {
			return sample.Sample{Index: index, Miss: request.ErrNoMore}, nil
		}
		r.Seed = seeds.Uint64N(1e10)
		err := g.Run(ctx, r, from, 1, func(other sample.Sample) error {
			made = other
			made.Index = index
			return nil
		})
		if err != nil {
			return made, err
		}
	}
	return made, nil
}

// add reports whether a board is new.
func (s *seen) add(b sokoban.Board) bool {
	key := puzzleKey(b)
	if s.puzzles[key] {
		return false
	}
	s.puzzles[key] = true
	if !s.pack && s.shapes == nil {
		return true
	}
	shape := lookalike.ShapeOf(b)
	if slices.ContainsFunc(s.shapes, shape.Near) {
		return false
	}
	if s.pack {
		s.shapes = append(s.shapes, shape)
	}
	return true
}

// puzzleKey is equal for levels that differ only in orientation, in margins, or by a walk of the player.
func puzzleKey(b sokoban.Board) [16]byte {
	b = b.Compact()
	b.Put(sokoban.Player, b.Marked(b.Reach())...)
	sum := sha256.Sum256([]byte(b.Key()))
	return [16]byte(sum[:])
}
