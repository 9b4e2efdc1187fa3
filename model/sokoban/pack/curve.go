package pack

import (
	"context"

	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/internal/lookalike"
)

const (
	CurveLength = 500 // how many of a pack's levels are on its curve, and so are rated unasked
	Jump        = 15  // the rise in difficulty, from one level to the next, that a player will feel as a wall
	leastGap    = 5   // leaves room for a level that is clearly between its neighbours
)

// OnCurve is the entries that the curve shows.
func (s Snapshot) OnCurve() []*Entry { return s.Entries[:min(len(s.Entries), CurveLength)] }

// Unrated lists those of some entries that have no Rating yet.
func Unrated(entries []*Entry) []*Entry {
	return filter(entries, func(e *Entry) bool { return e.Rating.Status == "" })
}

// Rate finds the difficulty of entries, on all cores if threads is 0. The caller stores each rating, on the pack's goroutine.
func Rate(ctx context.Context, entries []*Entry, threads int, report func(i int, rating difficulty.Rating)) error {
	return difficulty.RateAll(ctx, levelsOf(entries), threads, func(i int, r difficulty.Rating) error {
		report(i, r)
		return nil
	})
}

// Rise is how much harder the level at an index is than the one before it, or 0 if either is not rated.
func (s Snapshot) Rise(i int) float64 {
	if i < 1 || !s.Entries[i].Rating.Rated() || !s.Entries[i-1].Rating.Rated() {
		return 0
	}
	return s.Entries[i].Rating.Difficulty - s.Entries[i-1].Rating.Difficulty
}

// Gap chooses where a new level would do most good: before the level at an index if
// that is a jump, or else at the steepest rise. It reports false if none has room for a level.
func (s Snapshot) Gap(at int) (before int, wanted float64, ok bool) {
	for i := range s.OnCurve() {
		if s.Rise(i) > s.Rise(before) {
			before = i
		}
	}
	if s.Rise(at) >= Jump {
		before = at
	}
	if s.Rise(before) < leastGap {
		return 0, 0, false
	}
	return before, s.Entries[before].Rating.Difficulty - s.Rise(before)/2, true
}

// NearTwins maps the ID of each level on the curve that is much like an earlier one to the ID of that.
func (s Snapshot) NearTwins(ctx context.Context) (map[int]int, error) {
	twins := map[int]int{}
	shapes := make([]*lookalike.Shape, len(s.OnCurve()))
	for i, e := range s.OnCurve() {
		if e.Board.Validate() != nil {
			continue
		}
		shapes[i] = lookalike.ShapeOf(e.Board)
		for j, earlier := range shapes[:i] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if earlier != nil && earlier.Near(shapes[i]) {
				twins[e.ID] = s.Entries[j].ID
				break
			}
		}
	}
	return twins, nil
}
