// Package pull finds a start for a room that is too large to search. It plays the room backwards:
// a beam pulls the boxes off their goals a turn at a time, and the pulls, reversed, are a solution.
package pull

import (
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// maxCells is the area of the largest room: 24×24.
const maxCells = 9 * 64

type (
	words = [maxCells / 64]uint64
	set   = bitboard.Set[words]
)

// Room is the walls and goals of a board whose border is wall. It serves one goroutine.
type Room struct {
	// Distance is, for each cell, the fewest pushes that take a lone box from it to a goal, or -1.
	Distance []int

	board        sokoban.Board
	floor, goals set
	live         set // where Distance is not -1
	walks        bitboard.Steps[words]
	offsets      [4]int // of a step in each sokoban.Direction
	stops        []stop
}

// stop is a place to which a box can be pulled.
type stop struct {
	cell   int
	area   set // of the player
	before int // the stop that it was pulled from
	pulls  int
}

// NewRoom measures a board of at most 24×24.
func NewRoom(b sokoban.Board) *Room {
	r := &Room{board: b, Distance: slices.Repeat([]int{-1}, len(b.Tiles)), offsets: [4]int{-1, -b.Width, 1, b.Width}}
	r.floor = bitboard.Of[words](b.Cells(b.Open)...)
	r.goals = r.where(sokoban.Tile.HasGoal)
	r.walks = bitboard.Steps[words]{Width: b.Width, Ends: [4]set{r.floor, r.floor, r.floor, r.floor}}
	var starts []stop
	for goal := range r.goals.All() {
		starts = append(starts, stop{cell: goal, area: r.floor})
	}
	for _, s := range r.explore(set{}, starts...) {
		if !r.live.Has(s.cell) {
			r.live.Flip(s.cell)
			r.Distance[s.cell] = s.pulls
		}
	}
	return r
}

func (r *Room) where(test func(sokoban.Tile) bool) set {
	return bitboard.Of[words](r.board.Where(test)...)
}

// explore lists the starts, and then every stop of a box that is pulled from them around the other boxes, the nearest first.
// The list is good until the next call.
func (r *Room) explore(others set, starts ...stop) []stop {
	var seen [maxCells]uint8 // the sides of the box that the player has been on
	note := func(s *stop) {
		for way, offset := range r.offsets {
			seen[s.cell] |= uint8(s.area.Bit(s.cell+offset) << way)
		}
	}
	r.stops = append(r.stops[:0], starts...)
	for i := range starts {
		note(&starts[i])
	}
	free := r.floor.Without(others)
	for i := 0; i < len(r.stops); i++ {
		for way, offset := range r.offsets {
			from := &r.stops[i]
			to := from.cell + offset
			if !from.area.Has(to) || !free.Has(to+offset) || seen[to]>>way&1 != 0 {
				continue
			}
			r.stops = append(r.stops, stop{cell: to, before: i, pulls: from.pulls + 1})
			s := &r.stops[len(r.stops)-1]
			s.area.Flip(to + offset)
			others.Flip(to)
			r.walks.Flood(&s.area, &others)
			others.Flip(to)
			note(s)
		}
	}
	return r.stops
}

// Stuck lists the goals whose boxes cannot be pulled clear of the goals, even if each box that can be were taken away.
func (r *Room) Stuck() []int {
	// A stop is clear if it is off the goals, with the player not shut in behind it.
	isClear := func(s stop) bool { return !r.goals.Has(s.cell) && 4*s.area.Count() > r.floor.Count() }
	boxes := r.goals
	for before := (set{}); boxes != before; {
		before = boxes
		for box := range before.All() {
			boxes.Flip(box)
			if !slices.ContainsFunc(r.explore(boxes, stop{cell: box, area: r.floor.Without(boxes)}), isClear) {
				boxes.Flip(box)
			}
		}
	}
	return slices.Collect(boxes.All())
}

// liveAmong is the free floor from which a box can be pushed to a goal, if the player could always get behind it.
func (r *Room) liveAmong(free set) set {
	pulls := bitboard.Steps[words]{Width: r.board.Width}
	pulls.SetPulls(&free)
	home := r.goals.And(free)
	pulls.Flood(&home, new(set))
	return home
}

// pushable is those of some boxes that a player in an area can push to a cell of to, in one step or over a free one.
func (r *Room) pushable(boxes, area, free, to *set) (found set) {
	for box := range boxes.All() {
		var can uint
		for _, offset := range &r.offsets {
			can |= area.Bit(box-offset) & (to.Bit(box+offset) | free.Bit(box+offset)&to.Bit(box+2*offset))
		}
		if can != 0 {
			found.Flip(box)
		}
	}
	return found
}
