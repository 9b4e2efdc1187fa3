package design

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/solver"
)

// The limits of a request. Sides count the outer wall.
const (
	MinSide  = 5
	MaxSide  = roomnet.MaxSide
	MaxBoxes = roomnet.MaxBoxes
	// Depth is proved up to these. See IsLarge.
	MaxSmallSide  = 16
	MaxSmallBoxes = 10
	// MaxBudget is the most evaluations that one level may be given.
	MaxBudget = 100_000_000
	// MaxRising is the most levels in a rising pack.
	MaxRising = 1000
	// maxLength is the highest bound on pushes or moves.
	maxLength = 10_000
)

// Options names the options of a request that this generator takes.
var Options = []string{
	"size", "boxes", "depth", "difficulty", "rising", "symmetry", "goals", "room", "like", "on-goals", "budget", "draft", "change", "changes",
}

// IsLarge reports whether levels are past the reach of the search that proves a depth.
func IsLarge(width, height, boxes int) bool {
	return max(width, height) > MaxSmallSide || boxes > MaxSmallBoxes
}

// Check names the first thing that is wrong with a request, whatever the model.
func Check(r request.Request) error {
	if r.Like != nil && len(r.Like) < roomnet.MinLevels {
		return fmt.Errorf("learning a pack's look takes at least %d levels, and this one has %d", roomnet.MinLevels, len(r.Like))
	}
	if err := checkDifficulty(r); err != nil || r.From != nil {
		return err // a board takes a search to check, which is left to Run
	}
	_, err := resolve(context.Background(), r)
	return err
}

func byDifficulty(r request.Request) bool { return r.Rising != 0 || r.Difficulty != request.Range{} }

// checkDifficulty names what does not go with a difficulty.
func checkDifficulty(r request.Request) error {
	switch {
	case !byDifficulty(r):
		return nil
	case r.Depth != request.Depth{}:
		return errors.New("the depth follows from the difficulty: ask for one or the other")
	case IsLarge(r.Width, r.Height, r.Boxes):
		return fmt.Errorf("a difficulty is reached by way of depth, which can be proved only with sides of up to %d and up to %d boxes: ask for a minimum of pushes instead",
			MaxSmallSide, MaxSmallBoxes)
	case r.From != nil:
		return errors.New("levels of a wanted difficulty are made afresh, not from a board")
	}
	return cmp.Or(cmp.Or(r.Difficulty, UsualRange).Check(), valid.Within("the number of rising levels", r.Rising, 0, MaxRising))
}

func (j job) check() error {
	err := cmp.Or(
		valid.Within("the width", j.Width, MinSide, MaxSide),
		valid.Within("the height", j.Height, MinSide, MaxSide),
		valid.Within("the number of boxes", j.Boxes, 1, MaxBoxes),
		j.checkDepth(),
		valid.Within("the number of boxes that may start on goals", *j.OnGoals, 0, MaxBoxes),
		valid.Within("the budget", j.Budget, 0, MaxBudget),
		valid.OneOf("drafter", j.Draft, request.Drafters()...),
		valid.Within("the strength of a variation", j.Variation, 0, 1),
		j.Style().Check(),
		cmp.Or(j.Ordering, diffusion.Random).Check(),
		valid.Within("the fewest pushes", j.MinPushes, 0, maxLength),
		valid.Within("the fewest moves", j.MinMoves, 0, maxLength),
		valid.Within("the number of cells that may change", j.Changes, 0, MaxSide*MaxSide),
	)
	switch {
	case err != nil:
		return err
	case j.From == nil && (j.Change != request.Complete || j.Variation > 0 || j.Locked != nil):
		return errors.New("a change needs a board to start from")
	case j.Depth.Max > 0 && j.Depth.Max < j.Boxes-*j.OnGoals:
		return fmt.Errorf("no level with %d boxes off their goals is as shallow as %d, since each takes a turn: allow more depth, fewer boxes, or more boxes on goals",
			j.Boxes-*j.OnGoals, j.Depth.Max)
	case j.large() && 2*j.Boxes-*j.OnGoals >= j.inside():
		return fmt.Errorf("%d boxes and their goals do not fit in %d×%d: ask for fewer boxes or a larger size", j.Boxes, j.Width, j.Height)
	case j.Symmetry == style.QuarterTurn && j.Boxes%4 > 1:
		return fmt.Errorf("%d goals cannot have quarter-turn symmetry: they come in fours, with perhaps one more in the middle", j.Boxes)
	case j.Boxes == 1 && j.Depth.Min > 1:
		return errors.New("a level with one box has depth 1, since one turn can take a box any distance: ask for two boxes or more")
	case j.source != nil:
		return j.source.check(j.Request)
	}
	return nil
}

func (j job) checkDepth() error {
	limit := fmt.Sprintf("depth can be proved only with sides of up to %d and up to %d boxes", MaxSmallSide, MaxSmallBoxes)
	switch {
	case !j.large():
		return j.Depth.Check()
	case j.Change == request.Deepen:
		return fmt.Errorf("%s, so this level cannot be deepened: ask for a variation with a minimum of pushes", limit)
	case j.Depth != request.Depth{}:
		return fmt.Errorf("%s: for %d×%d with %s, leave the depth out and ask for a minimum of pushes, such as --min-pushes %d",
			limit, j.Width, j.Height, english.Plural(j.Boxes, "box", ""), j.Boxes*(j.Width+j.Height)/4)
	}
	return nil
}

// miss says what to relax in a request whose budget ran out, given the best level that was reached.
func (j job) miss(best sample.Sample) error {
	size := fmt.Sprintf("%d×%d", j.Width, j.Height)
	roomier := "a larger size, "
	if j.From != nil {
		size, roomier = "this board", "fewer cells locked, "
	} else if j.Width == MaxSide && j.Height == MaxSide {
		roomier = ""
	}
	if j.Style() != (style.Style{}) {
		roomier += "another style, "
	}
	with := english.Plural(j.Boxes, "box", "") + " in " + size
	switch {
	case j.Change == request.Deepen:
		return fmt.Errorf("found no deeper level within %s: try more changes, another seed or a larger budget", english.Plural(j.Changes, "changed cell", ""))
	case best.Turns > 0:
		pushes, moves := solver.Least(best.Board)
		return fmt.Errorf("found no level with %s that is proved to be that long (the best needs at least %d pushes and %d moves): try fewer, %smore boxes or a larger budget",
			with, pushes, moves, roomier)
	case best.Depth == 0 && j.Depth.Max > 0:
		return fmt.Errorf("found no level with %s and a depth of at most %d: try %sfewer boxes, more depth or a larger budget", with, j.Depth.Max, roomier)
	case best.Depth == 0:
		return fmt.Errorf("found no level with %s: try %sfewer boxes, more boxes on goals or a larger budget", with, roomier)
	case best.Depth >= j.Depth.Min:
		return fmt.Errorf("found no level with %s whose solution is that long: try fewer pushes or moves, %sanother number of boxes or a larger budget", with, roomier)
	}
	return fmt.Errorf("found no level of depth %d with %s (the best reached was depth %d): try less depth, %sanother number of boxes or a larger budget",
		j.Depth.Min, with, best.Depth, roomier)
}
