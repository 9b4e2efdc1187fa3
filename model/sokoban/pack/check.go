package pack

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
)

// FaultKind is what is wrong with a level.
type FaultKind string

// The kinds of fault.
const (
	Unreadable    FaultKind = "unreadable"
	Malformed     FaultKind = "malformed"
	WrongSolution FaultKind = "wrong_solution"
	Duplicate     FaultKind = "duplicate"
)

// Fault is one finding of Check. Indexes count from 0, and count levels that could not be read.
type Fault struct {
	Index       int       `json:"index"`
	Title       string    `json:"title"`
	Line        int       `json:"line"`
	Kind        FaultKind `json:"fault"`
	Reason      string    `json:"reason"`
	DuplicateOf *int      `json:"duplicate_of,omitempty"` // the index of the earlier level that a Duplicate repeats
}

// String names the level by its place from 1, as people count.
func (f Fault) String() string { return nameOf(f.Index, f.Title) + ": " + f.Reason }

func nameOf(index int, title string) string {
	if title == "" || title == fmt.Sprint(index+1) {
		return fmt.Sprint("level ", index+1)
	}
	return fmt.Sprintf("level %d %q", index+1, title)
}

// Check lists a pack's faults in order. It replays, and does not search.
func Check(ctx context.Context, p *level.Pack) (faults []Fault, err error) {
	add := func(f Fault, kind FaultKind, reason string) {
		f.Kind, f.Reason = kind, reason
		faults = append(faults, f)
	}
	first := map[string]Fault{}
	var placeOf []int // of each level that was read
	for place, l := range p.Places() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		here := Fault{Index: place, Title: l.Title, Line: l.Line}
		if l.Lost != nil {
			add(here, Unreadable, "unreadable: "+l.Lost.Reason)
			continue
		}
		placeOf = append(placeOf, place)
		if err := l.Board.Validate(); err != nil {
			add(here, Malformed, "malformed: "+err.Error())
			continue
		}
		for _, g := range l.WrongSolutions() {
			add(here, WrongSolution, failureOf(g, l.Board))
		}
		key := l.Board.Compact().Key() // the same however it is turned, and whatever is around it
		if earlier, seen := first[key]; seen {
			here.DuplicateOf = &earlier.Index
			add(here, Duplicate, "a duplicate of "+nameOf(earlier.Index, earlier.Title))
		} else {
			first[key] = here
		}
	}
	for _, problem := range p.Problems {
		if !problem.Lost && len(placeOf) > 0 {
			place := placeOf[min(problem.Index, len(placeOf)-1)]
			add(Fault{Index: place, Title: problem.Title, Line: problem.Line}, Unreadable, "unreadable: "+problem.Reason)
		}
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.Index - b.Index })
	return faults, nil
}

func failureOf(g level.Game, b sokoban.Board) string {
	name, why := "solution", "it ends with a box off its goal"
	if g.Title != "" && !strings.EqualFold(g.Title, name) {
		name = fmt.Sprintf("solution %q", g.Title)
	}
	if played, _ := g.Replay(b); len(played) < len(strings.ReplaceAll(g.Moves, "*", "")) {
		why = fmt.Sprintf("move %d is blocked", len(played)+1)
	}
	return fmt.Sprintf("the saved %s does not solve it: %s", name, why)
}
