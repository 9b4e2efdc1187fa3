package edit

import (
	"cmp"
	"context"
	"errors"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
)

// Suggestion is a solvable level to take the place of the one being edited, on that one's board.
type Suggestion struct {
	sample.Sample
	// Changed lists the cells in which a player would find it different.
	Changed []int
}

// Better sorts suggestions, the best first: the deepest, then the one that changes least,
// or where depth is not known, the one with the most pushes.
func Better(a, b Suggestion) int {
	if a.Depth == 0 && b.Depth == 0 {
		return cmp.Compare(b.Result.Pushes, a.Result.Pushes)
	}
	return cmp.Or(cmp.Compare(b.Depth, a.Depth), cmp.Compare(len(a.Changed), len(b.Changed)))
}

// Open opens the request's model, or the usual one for the task if that model is not of a
// kind that can do it. What the generator has no use for is dropped from the request.
func (r *Request) Open(ctx context.Context, m request.Machine) (generate.Generator, error) {
	kind, err := generate.Choose(request.Request{Model: r.Model})
	if err != nil {
		return nil, err
	}
	if r.Change != "" && !kind.Takes("change") {
		r.Model = ""
		if kind, err = generate.Choose(request.Request{Change: r.Change}); err != nil {
			return nil, err
		}
	}
	r.Request = r.Only(kind.Options)
	return generate.Open(ctx, request.Request{Model: cmp.Or(r.Model, kind.Model)}, m)
}

// Suggest passes up to n different suggestions to emit. It is an error only if there is none.
func (r Request) Suggest(ctx context.Context, g generate.Generator, n int, emit func(Suggestion)) error {
	w, err := r.window(g.Size())
	if err != nil {
		return err
	}
	offered := false
	err = generate.Run(ctx, g, r.within(w), 0, n, func(s sample.Sample) error {
		// Short of its depth, a level is still a suggestion, unless depth was the point.
		if s.Empty() || s.Miss != nil && r.task == Deepen {
			return nil
		}
		s.Board = r.putBack(w, s.Board)
		offered = true
		emit(Suggestion{s, changes(r.board, s.Board)})
		return nil
	})
	if offered && errors.As(err, new(*generate.ShortError)) {
		return nil
	}
	return err
}

// changes lists the cells of after that differ from before, where either has floor.
func changes(before, after sokoban.Board) []int {
	before = before.Crop(after.Rect(), sokoban.Wall)
	was, is := before.Inside(), after.Inside()
	return after.Cells(func(cell int) bool {
		return was[cell] != is[cell] || is[cell] && before.Tiles[cell] != after.Tiles[cell]
	})
}
