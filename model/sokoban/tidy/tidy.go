// Package tidy takes from a level what it does not need: its outer walls and, if asked, floor that
// no solution has a use for and boxes that never have to move. The fewest pushes stay the same.
package tidy

import (
	"cmp"
	"context"
	"maps"
	"strings"

	"github.com/dustin/go-humanize/english"

	"unmask/model/internal/parallel"
	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// budget is for each search. It counts positions, so that every machine tidies alike.
var budget = solver.Budget{Nodes: 50_000, Memory: 256 << 20}

// Result is a tidied level, and what was done to it.
type Result struct {
	Level   level.Level
	Changed bool
	// Floor and Boxes became wall, or went with the Walls that were around them.
	Walls, Floor, Boxes int
	// Mended names the saved games that now walk another way, and Dropped those that could not be kept.
	Mended, Dropped []string
	// Spared says why less was done than usual, if it was.
	Spared string
}

// Mode is how much tidying does.
type Mode int

const (
	// Trim removes only outer walls, so play and every saved game stay as they were.
	Trim Mode = iota
	// Fill also walls up floor and boxes, which can change the par, the difficulty and saved games.
	Fill
)

// Level tidies a level. If ctx ends, it may be less tidy than it could be.
func Level(ctx context.Context, l level.Level, mode Mode) Result {
	r := Result{Level: l}
	if err := l.Board.Validate(); err != nil {
		r.Spared = "it is malformed (" + err.Error() + "), and stays as it is"
		return r
	}
	old, filled := l.Board, l.Board
	if mode == Fill {
		filled, r.Spared = fill(ctx, old)
		for cell, outside := range old.Outside() {
			if !outside && old.Tiles[cell] == sokoban.Floor && filled.Tiles[cell] == sokoban.Wall {
				r.Floor++
			}
		}
		if !filled.Enclosed() {
			old = old.Crop(old.Rect().Inset(-1), sokoban.Floor)
			filled = filled.Crop(filled.Rect().Inset(-1), sokoban.Wall)
		}
	}
	bare := dropWalls(filled)
	tidied := cropMargin(bare)
	if max(tidied.Width, tidied.Height) > sokoban.MaxSide {
		r.Spared = "it has no room for a wall around it, and stays as it is"
		return r
	}
	r.Changed = !tidied.Equal(l.Board)
	if !r.Changed {
		return r
	}
	r.Walls = len(old.Cells(func(cell int) bool { return old.Tiles[cell] == sokoban.Wall && bare.Tiles[cell] != sokoban.Wall }))
	r.Level = l.WithBoard(tidied)
	if mode == Fill {
		r.Boxes = old.Count().Boxes - tidied.Count().Boxes
		r.keepGames(l, old, filled)
		return r
	}
	// It is the same puzzle, so all that was known of it holds, but for places on the board.
	r.Level.Games = l.Games
	r.Level.Comment = l.Comment
	r.Level.Extra = maps.Clone(l.Extra)
	delete(r.Level.Extra, "removed_walls")
	return r
}

// Levels tidies levels on several cores, all if threads is 0, and reports the results in order.
func Levels(ctx context.Context, levels []level.Level, mode Mode, threads int, report func(i int, r Result) error) error {
	one := func(ctx context.Context, i int) (Result, error) { return Level(ctx, levels[i], mode), nil }
	return parallel.Each(ctx, len(levels), threads, one, report)
}

// Add counts another level's changes with these.
func (r *Result) Add(other Result) {
	r.Walls += other.Walls
	r.Floor += other.Floor
	r.Boxes += other.Boxes
	r.Mended = append(r.Mended, other.Mended...)
	r.Dropped = append(r.Dropped, other.Dropped...)
	r.Changed = r.Changed || other.Changed
}

// Summary counts the changes in words.
func (r Result) Summary() string {
	var parts []string
	count := func(n int, noun, verb string) {
		if n > 0 {
			parts = append(parts, english.Plural(n, noun, "")+" "+verb)
		}
	}
	count(r.Walls, "outer wall", "removed")
	count(r.Floor, "floor cell", "filled")
	count(r.Boxes, "box", "turned to wall")
	count(len(r.Mended), "saved game", "rerouted")
	count(len(r.Dropped), "saved game", "dropped")
	if !r.Changed {
		return "nothing was needless"
	}
	return cmp.Or(strings.Join(parts, ", "), "only the margin changed")
}
