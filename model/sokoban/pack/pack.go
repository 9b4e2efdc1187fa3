// Package pack is the pack that a designer is working on: its changes, their
// undo, and the copy that outlives a crash. A Pack belongs to one goroutine;
// slow work is done elsewhere on a Snapshot.
package pack

import (
	"slices"
	"strconv"
	"sync/atomic"

	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/solver"
	"unmask/model/undo"
)

// Pack is a pack and its history.
type Pack struct {
	Snapshot
	history undo.History[Snapshot]
	saved   int    // the revision that is on disk
	typing  string // the field that a run of keystrokes, which undoes as one, is changing
}

// maxHistory bounds the entries that undo holds on to: 160 MB of pointers.
const maxHistory = 20_000_000

// serial numbers entries and revisions. It spans packs, so that an ID kept from one finds nothing in the next.
var serial atomic.Int64

// Open starts from a pack that was read from path. If levels were lost
// in reading, it has no Path, so that saving does not destroy them.
func Open(read *level.Pack, path string) *Pack {
	if len(read.Problems) > 0 {
		path = ""
	}
	return &Pack{Snapshot: Snapshot{Title: read.Title, Author: read.Author, Comment: read.Comment, Entries: wrap(read.Levels), Path: path}}
}

func wrap(levels []level.Level) []*Entry {
	entries := make([]*Entry, len(levels))
	for i, l := range levels {
		entries[i] = &Entry{l, int(serial.Add(1)), new(solver.Result), new(difficulty.Rating)}
	}
	return entries
}

// set changes the level of an entry that is in no snapshot yet.
func (e *Entry) set(l level.Level) {
	if !l.Board.Equal(e.Board) {
		e.Verdict, e.Rating = new(solver.Result), new(difficulty.Rating)
	}
	e.Level = l
}

// Dirty reports whether there are unsaved changes.
func (p *Pack) Dirty() bool { return p.revision != p.saved }

// Is reports whether the pack is still as it was in one of its snapshots.
func (p *Pack) Is(s Snapshot) bool { return p.revision == s.revision }

// MarkSaved notes that a snapshot was written to path.
func (p *Pack) MarkSaved(s Snapshot, path string) {
	p.saved = s.revision
	p.Path = path
	p.typing = ""
}

// change makes entries the pack's, as a step of undo.
func (p *Pack) change(entries []*Entry, typing string) {
	if typing == "" || typing != p.typing {
		p.history.Record(p.Snapshot, 1+maxHistory/(len(entries)+1000))
	}
	p.Entries = entries
	p.revision = int(serial.Add(1))
	p.typing = typing
}

// changeIfOther is change, but leaves no step of undo that does nothing.
func (p *Pack) changeIfOther(entries []*Entry) {
	if !slices.Equal(entries, p.Entries) {
		p.change(entries, "")
	}
}

// rewrite changes the levels for which edit reports true, and returns how many those are.
func (p *Pack) rewrite(edit func(i int, e *Entry) bool) (changed int) {
	entries := slices.Clone(p.Entries)
	for i, old := range entries {
		if e := *old; edit(i, &e) {
			entries[i] = new(e)
			changed++
		}
	}
	p.changeIfOther(entries)
	return changed
}

// Undo takes back the last change, and reports whether there was one.
func (p *Pack) Undo() bool { return p.travel(p.history.Undo) }

// Redo makes the last undone change again.
func (p *Pack) Redo() bool { return p.travel(p.history.Redo) }

func (p *Pack) travel(move func(*Snapshot) bool) bool {
	path := p.Path
	moved := move(&p.Snapshot)
	p.Path = path
	p.typing = ""
	return moved
}

// Insert adds levels before index i.
func (p *Pack) Insert(i int, levels ...level.Level) {
	p.changeIfOther(slices.Concat(p.Entries[:i], wrap(levels), p.Entries[i:]))
}

// Keep adds, at the end, the levels whose boards the pack does not have yet. It returns how many.
func (p *Pack) Keep(levels ...level.Level) int {
	type key struct {
		width int
		tiles string
	}
	fresh := make(map[key]bool, len(levels)) // not of the entries, which may be very many
	for _, l := range levels {
		fresh[key{l.Board.Width, string(l.Board.Tiles)}] = true
	}
	for _, e := range p.Entries {
		delete(fresh, key{e.Board.Width, string(e.Board.Tiles)})
	}
	var added []level.Level
	for _, l := range levels {
		if k := (key{l.Board.Width, string(l.Board.Tiles)}); fresh[k] {
			fresh[k] = false
			added = append(added, l)
		}
	}
	p.Insert(len(p.Entries), added...)
	return len(added)
}

// Put stores the board, games and origin of l in the entry with an ID. Without
// such an entry it adds the games to one with the same board, or else adds l at
// the end. It returns the level's index, and whether anything changed.
func (p *Pack) Put(l level.Level, id int) (index int, changed bool) {
	if index = p.Index(id); index < 0 {
		index = p.indexOf(l.Board)
	}
	if index < 0 {
		p.Insert(len(p.Entries), l)
		return len(p.Entries) - 1, true
	}
	old := p.Entries[index].Level
	merged := old.WithBoard(l.Board)
	for _, g := range l.Games {
		if !slices.ContainsFunc(merged.Games, func(had level.Game) bool { return had.Moves == g.Moves }) {
			merged.Games = append(slices.Clip(merged.Games), g)
		}
	}
	if !l.Board.Equal(old.Board) {
		merged.Origin = l.Origin
	} else if len(merged.Games) == len(old.Games) {
		return index, false
	}
	p.Replace(index, merged, "")
	return index, true
}

// Replace changes the level at index i. Consecutive changes to one named field
// of one level undo together; other changes name none.
func (p *Pack) Replace(i int, l level.Level, field string) {
	entries := slices.Clone(p.Entries)
	entries[i] = new(*entries[i])
	entries[i].set(l)
	if field != "" {
		field += strconv.Itoa(entries[i].ID)
	}
	p.change(entries, field)
}

// Describe sets the pack's own title, author and comment.
func (p *Pack) Describe(title, author, comment string) {
	p.change(p.Entries, "pack")
	p.Title, p.Author, p.Comment = title, author, comment
}

// Remove takes out the entries with the given IDs.
func (p *Pack) Remove(ids ...int) {
	gone := Selection{}
	for _, id := range ids {
		gone[id] = true
	}
	p.changeIfOther(filter(p.Entries, func(e *Entry) bool { return !gone[e.ID] }))
}

// Gather brings entries together, in their order, with the first at an index or as near to it as there is room.
func (p *Pack) Gather(ids Selection, at int) {
	rest := filter(p.Entries, func(e *Entry) bool { return !ids[e.ID] })
	p.changeIfOther(slices.Insert(rest, max(0, min(at, len(rest))), p.Selected(ids)...))
}

// MoveOnto gathers entries where a drag to an index would leave them: after
// the entry there if they come from before it, and otherwise before it.
func (p *Pack) MoveOnto(ids Selection, index int) {
	earlier := len(Snapshot{Entries: p.Entries[:index+1]}.Selected(ids))
	p.Gather(ids, index-max(0, earlier-1))
}
