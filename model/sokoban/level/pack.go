package level

import (
	"cmp"
	"fmt"
	"slices"

	"unmask/model/files/textfile"
)

// Pack is a collection of levels.
type Pack struct {
	Title, Author, Comment string
	Levels                 []Level
	Problems               []Problem         // the parts of a file that could not be read, and are not written
	Notices                []textfile.Notice // how a file was read, where that was a choice, and which files of a folder were skipped
	Undecoded              bool              // one of the Problems is text that does not fit the encoding
}

// Problem is a level, or a part of one, that could not be read.
type Problem struct {
	Line, Index   int
	Title, Reason string
	Lost          bool // the whole level is missing. It came before Levels[Index]
}

func (p Problem) Error() string {
	if p.Title == "" {
		return fmt.Sprintf("line %d: %s", p.Line, p.Reason)
	}
	return fmt.Sprintf("line %d, level %q: %s", p.Line, p.Title, p.Reason)
}

// Trouble sums up Problems in one error, or returns nil.
func (p *Pack) Trouble() error {
	switch len(p.Problems) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("one part could not be read: %w", p.Problems[0])
	}
	return fmt.Errorf("%d parts could not be read, the first at %w", len(p.Problems), p.Problems[0])
}

// Place is a level as its file had it. One that could not be read has only its title and its line.
type Place struct {
	*Level
	Lost *Problem
}

// Places lists the levels with those that could not be read among them.
func (p *Pack) Places() (places []Place) {
	next := 0
	upTo := func(end int) {
		for ; next < end; next++ {
			places = append(places, Place{Level: &p.Levels[next]})
		}
	}
	for _, problem := range p.Problems {
		if problem.Lost {
			upTo(problem.Index)
			places = append(places, Place{&Level{Title: problem.Title, Line: problem.Line}, &problem})
		}
	}
	upTo(len(p.Levels))
	return places
}

// Credited returns the levels with the pack's author on those that name none, fit to join another pack.
func (p *Pack) Credited() []Level {
	levels := slices.Clone(p.Levels)
	for i := range levels {
		levels[i].Author = cmp.Or(levels[i].Author, p.Author)
	}
	return levels
}

// Largest is the greatest width, and the greatest height, of the boards.
func (p *Pack) Largest() (width, height int) {
	for _, l := range p.Levels {
		width = max(width, l.Board.Width)
		height = max(height, l.Board.Height)
	}
	return width, height
}
