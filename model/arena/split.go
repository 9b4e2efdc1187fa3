package arena

import (
	"slices"
	"strings"

	"unmask/model/internal/valid"
)

// Split names one of the original's local sets, each of which tests one thing.
type Split string

// Splits lists them in the original's order.
func Splits() (all []Split) {
	for _, r := range recipes {
		all = append(all, r.split)
	}
	return all
}

// ParseSplit takes a split's letter, in either case.
func ParseSplit(letter string) (Split, error) {
	s := Split(strings.ToUpper(strings.TrimSpace(letter)))
	return s, valid.OneOf("split", s, Splits()...)
}

// A recipe is a kind of level: a row of the original's table of splits, or a step of the ramp.
type recipe struct {
	split        Split
	tests        string
	side, crates int
	density      float64
	least, most  int // moves of the shortest solution
	budget       int
	themed, trap bool
	unbounded    bool  // by originalStates, within which hardly any board of five crates is solved
	boardsOf     Split // if they are another split's
}

var recipes = []recipe{
	{split: "W", tests: "warm-up", side: 6, crates: 1, density: 0.12, least: 4, most: 25, budget: 40},
	{split: "A", tests: "plain", side: 8, crates: 3, density: 0.10, least: 10, most: 50, budget: 80},
	{split: "B", tests: "other looks", side: 8, crates: 3, density: 0.10, least: 10, most: 50, budget: 80, themed: true, boardsOf: "A"},
	{split: "C", tests: "larger", side: 10, crates: 3, density: 0.10, least: 15, most: 70, budget: 120},
	{split: "D", tests: "traps", side: 8, crates: 3, density: 0.14, least: 8, most: 50, budget: 80, trap: true},
	{split: "E", tests: "more boxes", side: 10, crates: 5, density: 0.08, least: 15, most: 90, budget: 160, unbounded: true},
}

func (s Split) recipe() recipe   { return recipes[slices.Index(Splits(), s)] }
func (s Split) fileName() string { return "split_" + string(s) }

// Tests says in a word or two what sets the split apart.
func (s Split) Tests() string { return s.recipe().tests }

// describes reports whether a level from a file has the split's shape, so that a
// file's name alone earns no points.
func (r recipe) describes(l Level) bool {
	return l.start.side == r.side && l.Crates() == r.crates && l.Budget == r.budget &&
		l.Optimal >= r.least && l.Optimal <= r.most && r.themed == (l.theme != plain)
}
