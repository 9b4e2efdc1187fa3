// Package design makes Sokoban levels to order: of a size, a number of boxes, a depth
// and a style. A model that learned from people's levels drafts a room and redraws
// patches of it, and a search judges each result.
//
// Depth is the fewest turns that solve a level, a turn being any run of pushes of one box.
package design

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
	"unmask/model/sokoban/generate/design/roomnet"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
)

// The limits of a request. Sides count the outer wall.
const (
	MinSide  = 5
	MaxSide  = roomnet.MaxSide
	MaxBoxes = roomnet.MaxBoxes
	// Depth is proved up to these. See IsLarge.
	MaxSmallSide  = 16
	MaxSmallBoxes = 10
	// MaxLength is the highest bound on pushes or moves.
	MaxLength = 10_000
	// DefaultChanges is how many cells Deepen may change unless a request says.
	DefaultChanges = 8
	// MaxBudget is the most evaluations that one level may be given.
	MaxBudget = 100_000_000
	// MaxRising is the most levels in a rising pack.
	MaxRising = 1000
)

// UsualRange is that of a rising pack which names none. Few levels with one box rate 10, so it starts lower.
var UsualRange = request.Range{Low: 3, High: 90}

// Request, with the model and an index, decides a level. Whatever is left zero
// follows from the rest: see Settle.
type Request struct {
	Seed uint64 `json:"-"` // a level's Origin has it
	// Width and Height are limits, and count the outer wall.
	Width  int           `json:"width"`
	Height int           `json:"height"`
	Boxes  int           `json:"boxes"`
	Depth  request.Depth `json:"depth,omitzero"`
	style.Style
	// MinPushes and MinMoves are bounds on the fewest that solve a level.
	MinPushes int `json:"min_pushes,omitempty"`
	MinMoves  int `json:"min_moves,omitempty"`
	// OnGoals is the most boxes that may start on goals; nil is a third of them.
	OnGoals *int `json:"on_goals,omitempty"`
	// Budget is the most rooms to evaluate for one level. With 0, a request gets
	// more the nearer it comes, and one that is far out of reach ends in seconds.
	Budget int             `json:"budget,omitempty"`
	Draft  request.Drafter `json:"draft"`
	// Ordering is that in which the model reveals a draft's cells; nil is random.
	Ordering *diffusion.Ordering `json:"order,omitempty"`

	// From is the rows of a board to work from.
	From   []string       `json:"from,omitempty"`
	Change request.Change `json:"change,omitempty"`
	// Locked lists the cells of From that stay as they are.
	Locked []int `json:"locked,omitempty"`
	// Variation is the chance, up to 1, that Vary draws each cell again.
	Variation float64 `json:"variation,omitempty"`
	// Changes is the most cells that Deepen may change; 0 is DefaultChanges.
	Changes int `json:"changes,omitempty"`
}

// check names the first thing that is wrong with a settled request.
func (o Request) check() error {
	switch err := cmp.Or(
		valid.Within("the width", o.Width, MinSide, MaxSide), valid.Within("the height", o.Height, MinSide, MaxSide),
		valid.Within("the number of boxes", o.Boxes, 1, MaxBoxes), o.checkDepth(),
		valid.Within("the number of boxes that may start on goals", *o.OnGoals, 0, MaxBoxes),
		valid.Within("the budget", o.Budget, 0, MaxBudget), valid.OneOf("drafter", o.Draft, request.Drafters()...),
		valid.Within("the strength of a variation", o.Variation, 0, 1), o.Style.Check(), o.ordering().Check(),
		valid.Within("the fewest pushes", o.MinPushes, 0, MaxLength), valid.Within("the fewest moves", o.MinMoves, 0, MaxLength),
		valid.Within("the number of cells that may change", o.Changes, 0, MaxSide*MaxSide),
	); {
	case err != nil:
		return err
	case o.From == nil && (o.Change != request.Complete || o.Variation > 0 || o.Locked != nil):
		return errors.New("a change needs a board to start from")
	case o.Depth.Max > 0 && o.Depth.Max < o.Boxes-*o.OnGoals:
		return fmt.Errorf("no level with %d boxes off their goals is as shallow as %d, since each takes a turn: allow more depth, fewer boxes, or more boxes on goals",
			o.Boxes-*o.OnGoals, o.Depth.Max)
	case o.large() && 2*o.Boxes-*o.OnGoals >= (o.Width-2)*(o.Height-2):
		return fmt.Errorf("%d boxes and their goals do not fit in %d×%d: ask for fewer boxes or a larger size", o.Boxes, o.Width, o.Height)
	case o.Symmetry == style.QuarterTurn && o.Boxes%4 > 1:
		return fmt.Errorf("%d goals cannot have quarter-turn symmetry: they come in fours, with perhaps one more in the middle", o.Boxes)
	case o.Boxes == 1 && o.Depth.Min > 1:
		return errors.New("a level with one box has depth 1, since one turn can take a box any distance: ask for two boxes or more")
	}
	return nil
}

func (o Request) checkDepth() error {
	limit := fmt.Sprintf("depth can be proved only with sides of up to %d and up to %d boxes", MaxSmallSide, MaxSmallBoxes)
	switch {
	case !o.large():
		return o.Depth.Check()
	case o.Change == request.Deepen:
		return fmt.Errorf("%s, so this level cannot be deepened: ask for a variation with a minimum of pushes", limit)
	case o.Depth != request.Depth{}:
		return fmt.Errorf("%s: for %d×%d with %s, leave the depth out and ask for a minimum of pushes, such as --min-pushes %d",
			limit, o.Width, o.Height, english.Plural(o.Boxes, "box", ""), o.Boxes*(o.Width+o.Height)/4)
	}
	return nil
}

func (o Request) ordering() diffusion.Ordering {
	if o.Ordering == nil {
		return diffusion.Random
	}
	return *o.Ordering
}
