// Package sample describes a generated board, whichever generator made it. It is
// apart from package generate so that drawing or storing one needs no network.
package sample

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"unmask/model/diffusion"
	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// Reveal is one change to a board while it is drawn.
type Reveal = diffusion.Reveal[sokoban.Tile]

// Sample is one generated board and its story. A generator leaves zero what it does not know.
type Sample struct {
	Index  int
	Title  string
	Origin level.Origin
	Board  sokoban.Board
	// Result is the verdict on Board. Unless the output is raw, it is Solved.
	Result solver.Result
	// Miss, if set, says why the request was not met. Board is then the best that was reached, or empty.
	Miss error
	// Depth is the fewest turns that solve the level if DepthExact, and otherwise a lower bound.
	Depth      int
	DepthExact bool
	// Turns stands in for the Depth of a level that is too large to prove one. It counts those of the Result.
	Turns  int
	Rating difficulty.Rating

	// Start is the board before the first Reveal. The Trace leads from it to
	// Board with the Removed walls still standing. A cell may change more than once.
	Start sokoban.Board
	Trace []Reveal
	// Distributions has, if they were asked for, the probability of every tile at each
	// Reveal of a masked cell, by its place in the Trace.
	Distributions map[int][]float32
	// Removed lists the walls that repair turned into floor.
	Removed []int
	// Unsolved and OutOfRange count the draws thrown away before this one.
	Unsolved, OutOfRange int
	// Calls counts the network's answers that went into all those draws.
	Calls int

	// Film stands in for the Trace where a search took part: the unmasking, each
	// gain in depth, and the finished level. Board may be cut from its last frame.
	Film []Frame
	// Evaluations counts the rooms that the search tried.
	Evaluations int
}

// Frame is a picture in the making of a level.
type Frame struct {
	Board sokoban.Board
	// Depth is 0 while the model unmasks the room.
	Depth int
	// Certainty is how probable the model held each tile when it drew it. It is nil once the search has taken over.
	Certainty []float32
}

// Empty reports a miss that reached no level at all.
func (s Sample) Empty() bool { return len(s.Board.Tiles) == 0 }

// Steps is the number of steps in the Trace.
func (s Sample) Steps() int {
	if len(s.Trace) == 0 {
		return 0
	}
	return s.Trace[len(s.Trace)-1].Step + 1
}

// Frame is the board after that many steps of the Trace, and how probable the model
// held each cell's tile when it drew it: 1 for a cell that it has not drawn.
func (s Sample) Frame(steps int) (b sokoban.Board, certainty []float32) {
	b = s.Start.Clone()
	certainty = slices.Repeat([]float32{1}, len(s.Start.Tiles))
	for _, r := range s.Trace {
		if r.Step < steps {
			b.Tiles[r.Cell] = r.Token
			certainty[r.Cell] = r.Probability
		}
	}
	return b, certainty
}

// Certainty is that at the end of the Trace.
func (s Sample) Certainty() []float32 {
	_, certainty := s.Frame(s.Steps())
	return certainty
}

// DepthText is "depth 18", or "depth 18+" for a lower bound.
func (s Sample) DepthText() string {
	if !s.DepthExact {
		return fmt.Sprintf("depth %d+", s.Depth)
	}
	return fmt.Sprintf("depth %d", s.Depth)
}

// known is what the search for a level to order showed, and empty for any other.
func (s Sample) known() string {
	switch {
	case s.Depth > 0:
		return s.DepthText()
	case s.Turns > 0:
		return fmt.Sprintf("a best known solution of %s in %s", english.Plural(s.Result.Pushes, "push", ""), english.Plural(s.Turns, "turn", ""))
	}
	return ""
}

// Level is the sample with its solution and origin, ready to be saved.
func (s Sample) Level() level.Level {
	l := level.Solved(s.Board, s.Result.Solution)
	l.Title = s.Title
	l.Origin = &s.Origin
	l.Extra = map[string]any{"index": s.Index, "status": s.Result.Status}
	if s.Trace != nil {
		l.Extra["removed_walls"] = s.Board.Coordinates(s.Removed)
		l.Extra["redraws"] = s.Unsolved + s.OutOfRange
	}
	if s.Trace != nil && s.Result.Status == solver.Solved {
		l.Extra["effort"] = s.Result.Nodes
	}
	if s.Depth > 0 {
		l.Extra["depth"] = s.Depth
		l.Extra["depth_exact"] = s.DepthExact
	}
	if s.Rating.Rated() {
		l.Extra["difficulty"] = s.Rating.Difficulty
	}
	if s.Turns > 0 {
		l.Extra["turns"] = s.Turns
	}
	if s.known() != "" {
		l.Extra["evaluations"] = s.Evaluations
		l.Comment = "Made with " + s.known() + "."
	}
	if s.Rating.Rated() && s.known() != "" {
		l.Comment = fmt.Sprintf("Made with %s and difficulty %s.", s.known(), s.Rating.Figure())
	}
	l.Origin.Note = l.Comment
	return l
}
