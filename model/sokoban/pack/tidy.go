package pack

import (
	"context"
	"fmt"
	"slices"

	"unmask/model/sokoban/level"
	"unmask/model/sokoban/tidy"
)

// Tidying is what tidying some entries came to, by their IDs.
type Tidying map[int]tidied

type tidied struct {
	was level.Level
	tidy.Result
}

// Tidy works out the tidy form of entries, on any goroutine.
func Tidy(ctx context.Context, entries []*Entry, mode tidy.Mode, progress func(done int)) (Tidying, error) {
	t := Tidying{}
	return t, tidy.Levels(ctx, levelsOf(entries), mode, 0, func(i int, r tidy.Result) error {
		t[entries[i].ID] = tidied{entries[i].Level, r}
		progress(i + 1)
		return nil
	})
}

// Apply makes a tidying one step of undo, but for levels whose board or games have changed since.
// It returns how many levels changed, and the sum of the changes, in which dropped games have their levels' names.
func (p *Pack) Apply(t Tidying) (changed int, total tidy.Result) {
	changed = p.rewrite(func(i int, e *Entry) bool {
		r := t[e.ID]
		if !r.Changed || !e.Board.Equal(r.was.Board) || !slices.Equal(e.Games, r.was.Games) {
			return false
		}
		total.Add(r.Result)
		for j := len(total.Dropped) - len(r.Dropped); j < len(total.Dropped); j++ {
			total.Dropped[j] = fmt.Sprintf("%q of %s", total.Dropped[j], e.Name(i))
		}
		r.Level.Title, r.Level.Author = e.Title, e.Author
		if e.Comment != r.was.Comment {
			r.Level.Comment = e.Comment
		}
		e.set(r.Level)
		return true
	})
	return changed, total
}
