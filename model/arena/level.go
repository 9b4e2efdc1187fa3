// Package arena is the Sokoban-from-pixels benchmark: its levels, pictures,
// step budgets and scores, and labelled positions to train an agent on.
package arena

import (
	"errors"
	"fmt"

	"unmask/model/sokoban"
)

const (
	// Size is the width and height of a level in tiles.
	Size = 8
	// MaxCrates keeps the exhaustive searches quick.
	MaxCrates = 6

	leastBudget = 30
)

// Level is a solvable 8×8 board.
type Level struct {
	start   position
	optimal int
}

// newLevel checks that a board suits the arena, and finds its shortest solution.
func newLevel(b sokoban.Board) (Level, error) {
	if b.Width != Size || b.Height != Size {
		return Level{}, fmt.Errorf("the arena plays %d×%d levels, and this one is %d×%d", Size, Size, b.Width, b.Height)
	}
	if err := b.Validate(); err != nil {
		return Level{}, err
	}
	p := positionOf(b)
	switch {
	case p.floor&^interior != 0:
		return Level{}, errors.New("the arena needs a wall all round the edge")
	case p.crates.count() > MaxCrates:
		return Level{}, fmt.Errorf("the level has %d boxes; the arena's limit is %d", p.crates.count(), MaxCrates)
	case p.crates == p.goals:
		return Level{}, errors.New("the level is already solved")
	}
	moves, ok := new(wave).shortest(p, unlimited)
	if !ok {
		return Level{}, errors.New("the level has no solution")
	}
	return Level{p, moves}, nil
}

// Fit is newLevel for any board whose playing area fits: it is walled in, in
// the middle of an 8×8 one.
func Fit(b sokoban.Board) (Level, error) {
	if err := b.Validate(); err != nil {
		return Level{}, err
	}
	if b.Width != Size || b.Height != Size || positionOf(b).floor&^interior != 0 {
		b = b.Compact()
	}
	if b.Width > Size || b.Height > Size {
		return Level{}, fmt.Errorf("the arena plays levels of up to %d×%d with their walls, and this one needs %d×%d", Size, Size, b.Width, b.Height)
	}
	return newLevel(b.Crop((b.Height-Size)/2, (b.Width-Size)/2, Size, Size, sokoban.Wall))
}

// Board is the starting position.
func (l Level) Board() sokoban.Board { return l.start.board() }

// Crates is the number of crates.
func (l Level) Crates() int { return l.start.crates.count() }

// Optimal is the fewest moves that solve the level.
func (l Level) Optimal() int { return l.optimal }

// Budget is the number of steps after which an episode fails.
func (l Level) Budget() int { return max(leastBudget, 3*l.optimal) }

func (l Level) String() string { return l.Board().String() }
