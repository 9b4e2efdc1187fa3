package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"unmask/model/sokoban/depth"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// DeepenTries is how many suggestions to ask of Deepen, where each takes its whole budget.
const DeepenTries = 4

// Deepened is a level made deeper, with its title, author and notes.
type Deepened struct {
	Level level.Level
	// Before is the depth that it had.
	Before int
	Suggestion
}

// Deepest gives the best that Deepen suggests for a level, or says why there is none.
func Deepest(ctx context.Context, g generate.Generator, l level.Level, asked request.Request) (Deepened, error) {
	if err := l.Board.Validate(); err != nil {
		return Deepened{}, err
	}
	var e Editor
	e.Load(l, 0)
	r, err := e.Request(Deepen, asked)
	if err != nil {
		return Deepened{}, err
	}
	if _, err := r.window(g.Size()); err != nil {
		return Deepened{}, err
	}
	const positions = 1_000_000
	before := depth.Measure(ctx, l.Board, positions)
	switch {
	case before.Status == solver.Unsolvable:
		return Deepened{}, errors.New("it has no solution")
	case !before.Exact:
		return Deepened{}, fmt.Errorf("it is too large to search: its depth is %d or more", before.Turns)
	}
	var found []Suggestion
	if err := r.Suggest(ctx, g, DeepenTries, func(s Suggestion) { found = append(found, s) }); err != nil {
		return Deepened{}, err
	}
	best := slices.MinFunc(found, Better)
	made := best.Level()
	e.Adopt(made)
	out := e.Level()
	out.Extra = made.Extra
	out.Extra["depth_before"] = before.Turns
	out.Extra["changed"] = best.Board.Coordinates(best.Changed)
	delete(out.Extra, "index") // of the try, which the origin has
	return Deepened{out, before.Turns, best}, nil
}
