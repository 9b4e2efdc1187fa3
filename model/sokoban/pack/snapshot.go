package pack

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
)

// Entry is a level in a pack. A change to the level makes a new Entry with the same ID.
// Entries that differ only in their words share their verdict and rating.
type Entry struct {
	level.Level
	ID      int
	Verdict *solver.Result     // its Status is empty until Solve has given one
	Rating  *difficulty.Rating // and this one's until Rate has
}

// KnownSolution is the level's own best solution, or else the solver's, or empty.
func (e *Entry) KnownSolution() string {
	moves, _ := e.Solution()
	return cmp.Or(moves, e.Verdict.Solution)
}

// Broken reports whether the level is known to be malformed or unsolvable.
func (e *Entry) Broken() bool {
	return e.Verdict.Status == solver.Unsolvable || e.Verdict.Status == solver.Invalid
}

// Snapshot is a pack at one moment. It never changes, but for its entries'
// verdicts and ratings, which only the pack's goroutine may touch.
type Snapshot struct {
	Title, Author, Comment string
	Entries                []*Entry
	Path                   string // the file that saving replaces, if there is one
	revision               int
}

// Pack returns the levels for writing.
func (s Snapshot) Pack() *level.Pack {
	return &level.Pack{Title: s.Title, Author: s.Author, Comment: s.Comment, Levels: levelsOf(s.Entries)}
}

func levelsOf(entries []*Entry) []level.Level {
	levels := make([]level.Level, len(entries))
	for i, e := range entries {
		levels[i] = e.Level
	}
	return levels
}

func filter(entries []*Entry, keep func(*Entry) bool) []*Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return !keep(e) })
}

// Name is what to call the pack: its title, or else its file's name without the ending.
func (s Snapshot) Name() string {
	_, file := filepath.Split(s.Path)
	return cmp.Or(strings.TrimSpace(s.Title), strings.TrimSuffix(file, filepath.Ext(file)), "Untitled pack")
}

// Index returns where the entry with an ID is, or -1.
func (s Snapshot) Index(id int) int {
	return slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.ID == id })
}

func (s Snapshot) indexOf(b sokoban.Board) int {
	return slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Board.Equal(b) })
}

// at is nil for an index that is out of range.
func (s Snapshot) at(i int) *Entry {
	if i < 0 || i >= len(s.Entries) {
		return nil
	}
	return s.Entries[i]
}

// Entry returns the level with an ID, or nil.
func (s Snapshot) Entry(id int) *Entry { return s.at(s.Index(id)) }

// WithBoard returns the first level with that very board, or nil.
func (s Snapshot) WithBoard(b sokoban.Board) *Entry { return s.at(s.indexOf(b)) }

// PlayableNear returns the nearest well-formed level after the one with an ID,
// or before it if step is -1. It returns nil if there is none.
func (s Snapshot) PlayableNear(id, step int) *Entry {
	for i := s.Index(id); i >= 0 && step != 0; i += step {
		if e := s.at(i + step); e == nil || e.Board.Validate() == nil {
			return e
		}
	}
	return nil
}

// Selection is a set of entries, by their IDs.
type Selection map[int]bool

// Selected lists the entries of a selection, in the pack's order.
func (s Snapshot) Selected(ids Selection) []*Entry {
	return filter(s.Entries, func(e *Entry) bool { return ids[e.ID] })
}

// Find lists the indexes of the entries that pass keep and have the words, in
// any case, in their title, author or comment.
func (s Snapshot) Find(words string, keep func(*Entry) bool) (found []int) {
	words = strings.ToLower(strings.TrimSpace(words))
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), words) }
	for i, e := range s.Entries {
		if keep(e) && (words == "" || has(e.Title) || has(e.Author) || has(e.Comment)) {
			found = append(found, i)
		}
	}
	return found
}
