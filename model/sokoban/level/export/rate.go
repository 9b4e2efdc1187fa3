package export

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"runtime"
	"slices"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// MostRated is the largest pack that is rated without being asked: one larger is data, not a game.
const MostRated = 500

// HoldsRatings reports whether a format has a place for what Rate adds.
func HoldsRatings(format level.Format) bool {
	return slices.Contains([]level.Format{level.JSON, HTML, PuzzleScript, Tiled, TiledJSON}, format)
}

// Rate returns the pack with par, par_proved and difficulty in the Extra of each level that
// has a solution, saved or found by a short search. The searches count positions,
// so every machine writes the same file. A pack that the format would refuse is refused first.
func Rate(ctx context.Context, format level.Format, p *level.Pack, progress func(done int)) (*level.Pack, error) {
	if _, err := prepare(format, p); err != nil && format != level.JSON {
		return p, err
	}
	const mostThreads = 4 // each may take a few hundred megabytes
	rated := *p
	rated.Levels = slices.Clone(p.Levels)
	one := func(ctx context.Context, i int) (map[string]any, error) { return rateLevel(ctx, p.Levels[i]), nil }
	err := parallel.Each(ctx, len(p.Levels), min(runtime.GOMAXPROCS(0), mostThreads), one, func(i int, extra map[string]any) error {
		rated.Levels[i].Extra = extra
		progress(i + 1)
		return nil
	})
	return &rated, cmp.Or(err, ctx.Err())
}

func rateLevel(ctx context.Context, l level.Level) map[string]any {
	known := someSolutions(ctx, l)
	if known == nil {
		return l.Extra
	}
	par := solver.FewestMoves(ctx, l.Board, solver.BudgetFor(l.Board, 100_000), known...)
	extra := map[string]any{}
	maps.Copy(extra, l.Extra)
	extra["par"] = par.Moves
	extra["par_proved"] = par.Proved
	extra["difficulty"] = difficulty.Rate(ctx, l.Board, l.Solutions()...).Difficulty
	return extra
}

// someSolutions are the saved ones, or else one that a short search finds.
func someSolutions(ctx context.Context, l level.Level) []string {
	if saved := l.Solutions(); saved != nil {
		return saved
	}
	if found := solver.SolveAny(ctx, l.Board, solver.BudgetFor(l.Board, 20_000)); found.Status == solver.Solved {
		return []string{found.Solution}
	}
	return nil
}

// parOf is the par in Extra, or else the length of the shortest saved solution, or else 0.
func parOf(l level.Level) int {
	if par, ok := numberOf(l, "par"); ok {
		return int(par)
	}
	par := 0
	for _, moves := range l.Solutions() {
		if par == 0 || len(moves) < par {
			par = len(moves)
		}
	}
	return par
}

// numberOf gives a field of Extra, which is still JSON if it was read from a file.
func numberOf(l level.Level, field string) (float64, bool) {
	var number *float64
	data, _ := json.Marshal(l.Extra[field])
	if json.Unmarshal(data, &number) != nil || number == nil {
		return 0, false
	}
	return *number, true
}
