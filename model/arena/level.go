// Package arena is the Sokoban-from-pixels benchmark: its levels, pictures,
// step budgets and scores, and labelled positions to train an agent on.
package arena

import (
	"errors"
	"fmt"
	"slices"

	"unmask/model/arena/pixel"
	"unmask/model/sokoban"
)

const (
	// Size is the width and height in tiles of the standard set's levels.
	Size = 8
	// MaxCrates keeps the exhaustive searches quick.
	MaxCrates = 6

	leastBudget = 30
)

// sides are the sizes of board that the benchmark has.
var sides = []int{6, Size, 10}

// Level is a solvable square board, with the looks and the step budget that it is played with.
type Level struct {
	Optimal int   // the fewest moves that solve it
	Budget  int   // the steps after which an episode fails
	Split   Split // that it belongs to, or empty
	start   position
	theme   theme
}

// plainLevel is a level as the standard set has it.
func plainLevel(p position, optimal int) Level {
	return Level{Optimal: optimal, Budget: max(leastBudget, 3*optimal), start: p, theme: plain}
}

// newLevel checks that a board suits the arena, and finds its shortest solution.
func newLevel(b sokoban.Board) (Level, error) {
	if b.Width != b.Height || !slices.Contains(sides, b.Width) {
		return Level{}, fmt.Errorf("the arena plays 6×6, 8×8 and 10×10 levels, and this one is %d×%d", b.Width, b.Height)
	}
	if err := b.Validate(); err != nil {
		return Level{}, err
	}
	p := positionOf(b)
	switch {
	case !walled(b):
		return Level{}, errors.New("the arena needs a wall all round the edge")
	case p.crates.count() > MaxCrates:
		return Level{}, fmt.Errorf("the level has %d boxes; the arena's limit is %d", p.crates.count(), MaxCrates)
	case p.crates == p.goals:
		return Level{}, errors.New("the level is already solved")
	}
	moves, err := p.fewestMoves()
	return plainLevel(p, moves), err
}

func walled(b sokoban.Board) bool {
	return len(b.Cells(func(cell int) bool { return b.OnBorder(cell) && b.Tiles[cell] != sokoban.Wall })) == 0
}

// Fit is newLevel for any board whose playing area fits: it is walled in, in
// the middle of an 8×8 one.
func Fit(b sokoban.Board) (Level, error) {
	if err := b.Validate(); err != nil {
		return Level{}, err
	}
	if b.Width != Size || b.Height != Size || !walled(b) {
		b = b.Compact()
	}
	if b.Width > Size || b.Height > Size {
		return Level{}, fmt.Errorf("the arena plays levels of up to %d×%d with their walls, and this one needs %d×%d", Size, Size, b.Width, b.Height)
	}
	return newLevel(b.Centred(Size, Size))
}

// Board is the starting position.
func (l Level) Board() sokoban.Board { return l.start.board() }

// Crates is the number of crates.
func (l Level) Crates() int { return l.start.crates.count() }

// Tile is the side in pixels of a tile in the level's pictures.
func (l Level) Tile() int { return pixel.Side / l.start.side }

func (l Level) String() string { return l.Board().String() }
