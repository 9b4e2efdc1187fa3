package design

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// Level is a level made to order, and its story.
type Level struct {
	Index int
	Board sokoban.Board
	// Depth is 0 for a large level, which has Turns in its place.
	Depth int
	// Turns are those of the Solution, which is the best that was found.
	Turns int
	// Exact is false if Depth is only a lower bound. That takes a room too open
	// to search, which only a board to work from or a roomy style can force.
	Exact bool
	// Solution has been replayed. If the depth is exact, it takes that many turns.
	Solution string
	// Evaluations counts the rooms that were tried for it.
	Evaluations int
	// Style is what the level turned out to have.
	Style style.Style
	// Changed lists the cells that differ from the request's From.
	Changed []int
	// Film shows the model's unmasking, if there was any, then each gain of the
	// search, and last the finished level. Its boards have the request's size,
	// from which Board may be cut.
	Film   []Frame
	Origin level.Origin
}

// Frame is a picture in the making of a level.
type Frame struct {
	Board sokoban.Board
	// Depth is 0 while the model unmasks the room.
	Depth int
	// Certainty is how probable the model held each tile when it drew it. It is nil once the search has taken over.
	Certainty []float32
}

// ErrExhausted ends a run whose request has no level left that the run has not made.
var ErrExhausted = errors.New("this request has no more different levels")

// Unmet is the error of a request whose budget ran out.
type Unmet struct {
	Request Request // settled
	Index   int
	// Best is the deepest level that was reached. Its Board is empty if there was none.
	Best Level
}

func (u *Unmet) Error() string {
	o := u.Request
	boxes := english.Plural(u.Request.Boxes, "box", "")
	room := fmt.Sprintf("%d×%d", o.Width, o.Height)
	roomier := "a larger size, "
	if o.From != nil {
		room, roomier = "this board", "fewer cells locked, "
	} else if o.Width == MaxSide && o.Height == MaxSide {
		roomier = ""
	}
	if o.Style != (style.Style{}) {
		roomier += "another style, "
	}
	switch {
	case o.Change == request.Deepen:
		return fmt.Sprintf("found no deeper level within %s: try more changes, another seed or a larger budget", english.Plural(o.Changes, "changed cell", ""))
	case u.Best.Turns > 0:
		pushes, moves := solver.Least(u.Best.Board)
		return fmt.Sprintf("found no level with %s in %s that is proved to be that long (the best needs at least %d pushes and %d moves): try fewer, %smore boxes or a larger budget",
			boxes, room, pushes, moves, roomier)
	case u.Best.Depth == 0 && o.Depth.Max > 0:
		return fmt.Sprintf("found no level with %s in %s and a depth of at most %d: try %sfewer boxes, more depth or a larger budget", boxes, room, o.Depth.Max, roomier)
	case u.Best.Depth == 0:
		return fmt.Sprintf("found no level with %s in %s: try %sfewer boxes, more boxes on goals or a larger budget", boxes, room, roomier)
	case u.Best.Depth >= o.Depth.Min:
		return fmt.Sprintf("found no level with %s in %s whose solution is that long: try fewer pushes or moves, %sanother number of boxes or a larger budget", boxes, room, roomier)
	}
	return fmt.Sprintf("found no level of depth %d with %s in %s (the best reached was depth %d): try less depth, %sanother number of boxes or a larger budget",
		o.Depth.Min, boxes, room, u.Best.Depth, roomier)
}
