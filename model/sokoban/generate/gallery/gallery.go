// Package gallery sorts and filters generated boards as they arrive.
package gallery

import (
	"cmp"
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// The most boards that a gallery should be given. Each keeps the story of its making, which is larger as a Film.
const (
	MaxBoards = 100_000
	MaxFilmed = 10_000
)

// Entry is a sample and its place in the gallery.
type Entry struct {
	sample.Sample
	// Twin is the first earlier entry that is the same board, perhaps turned or mirrored. Only raw output has any.
	Twin     *Entry
	repeated bool // it is the Twin of a later entry
	walls    int
}

func (e *Entry) solved() bool { return e.Result.Status == solver.Solved }

// A Choice is a way to sort entries, by a number, or to filter them.
type Choice[T int | bool] struct {
	Name string
	// option, if set, is an option of the kinds of generator for which it means something.
	option string
	of     func(*Entry) T
}

// Names lists the choices that mean something for a generator with these options.
func Names[T int | bool](choices []Choice[T], options []string) (names []string) {
	for _, c := range choices {
		if c.option == "" || slices.Contains(options, c.option) {
			names = append(names, c.Name)
		}
	}
	return names
}

func named[T int | bool](choices []Choice[T], name string) func(*Entry) T {
	return choices[slices.IndexFunc(choices, func(c Choice[T]) bool { return c.Name == name })].of
}

// Sorts has the default first. Ties keep the order of arrival.
var Sorts = []Choice[int]{
	{"As made", "", func(*Entry) int { return 0 }},
	{"Hardest", "", func(e *Entry) int { return unknownLast(e.Rating.Rated(), -int(10*e.Rating.Difficulty)) }},
	{"Easiest", "", func(e *Entry) int { return unknownLast(e.Rating.Rated(), int(10*e.Rating.Difficulty)) }},
	{"Deepest", "depth", func(e *Entry) int { return -e.Depth }},
	{"Shallowest", "depth", func(e *Entry) int { return e.Depth }},
	{"Most pushes", "", func(e *Entry) int { return unknownLast(e.solved(), -e.Result.Pushes) }},
	{"Fewest pushes", "", func(e *Entry) int { return unknownLast(e.solved(), e.Result.Pushes) }},
	{"Most effort", "min-effort", func(e *Entry) int { return unknownLast(e.solved(), -e.Result.Nodes) }},
	{"Least effort", "min-effort", func(e *Entry) int { return unknownLast(e.solved(), e.Result.Nodes) }},
	{"Most walls", "", func(e *Entry) int { return -e.walls }},
	{"Fewest walls", "", func(e *Entry) int { return e.walls }},
	{"Smallest", "size", func(e *Entry) int { return len(e.Board.Tiles) }},
}

func unknownLast(known bool, key int) int {
	if !known {
		return math.MaxInt
	}
	return key
}

// Filters has the default first.
var Filters = []Choice[bool]{
	{"All levels", "", func(*Entry) bool { return true }},
	{"As requested", "depth", func(e *Entry) bool { return e.Miss == nil }},
	{"No box on a goal", "on-goals", func(e *Entry) bool { return !slices.Contains(e.Board.Tiles, sokoban.BoxOnGoal) }},
	{"Solvable as drawn", "raw", func(e *Entry) bool { return e.solved() && len(e.Removed) == 0 }},
	{"Repaired", "raw", func(e *Entry) bool { return len(e.Removed) > 0 }},
	{"Failures", "raw", func(e *Entry) bool { return !e.solved() }},
	{"Duplicates", "raw", func(e *Entry) bool { return e.Twin != nil || e.repeated }},
	{"No duplicates", "raw", func(e *Entry) bool { return e.Twin == nil }},
}

// Gallery holds the samples of one run.
type Gallery struct {
	sample.Tally
	// Short counts the boards that missed the request.
	Short int

	all, shown []*Entry
	first      map[string]*Entry
	key        func(*Entry) int
	keeps      func(*Entry) bool
}

// New returns an empty gallery.
func New() *Gallery {
	return &Gallery{first: map[string]*Entry{}, key: Sorts[0].of, keeps: Filters[0].of}
}

// Add takes the next sample, unless it is empty. It reports whether entries already shown have moved.
func (g *Gallery) Add(s sample.Sample) (moved bool) {
	if s.Empty() {
		return false
	}
	key := s.Board.Key()
	e := &Entry{Sample: s, Twin: g.first[key], walls: s.Board.Count().Walls}
	g.Tally.Add(s)
	if s.Miss != nil {
		g.Short++
	}
	g.all = append(g.all, e)
	if e.Twin == nil {
		g.first[key] = e
	} else {
		e.Twin.repeated = true
		moved = g.insert(e.Twin)
	}
	return g.insert(e) || moved
}

// All lists the entries as they arrived.
func (g *Gallery) All() []*Entry { return g.all }

// Rate gives an entry its rating, which may change its place.
func (g *Gallery) Rate(e *Entry, r difficulty.Rating) {
	if at, present := slices.BinarySearchFunc(g.shown, e, g.compare); present {
		g.shown = slices.Delete(g.shown, at, at+1)
	}
	e.Rating = r
	g.insert(e)
}

func (g *Gallery) insert(e *Entry) (moved bool) {
	at, present := slices.BinarySearchFunc(g.shown, e, g.compare)
	if present || !g.keeps(e) {
		return false
	}
	g.shown = slices.Insert(g.shown, at, e)
	return at < len(g.shown)-1
}

func (g *Gallery) compare(a, b *Entry) int {
	return cmp.Or(cmp.Compare(g.key(a), g.key(b)), cmp.Compare(a.Index, b.Index))
}

// Arrange takes the names of one of Sorts and one of Filters.
func (g *Gallery) Arrange(sort, filter string) {
	g.key = named(Sorts, sort)
	g.keeps = named(Filters, filter)
	g.shown = slices.DeleteFunc(slices.Clone(g.all), func(e *Entry) bool { return !g.keeps(e) })
	slices.SortFunc(g.shown, g.compare)
}

// Shown lists the entries that pass the filter, in order, until the next change.
func (g *Gallery) Shown() []*Entry { return g.shown }

// Levels turns entries into levels that can be saved.
func Levels(entries []*Entry) []level.Level {
	levels := make([]level.Level, len(entries))
	for i, e := range entries {
		levels[i] = e.Level()
	}
	return levels
}
