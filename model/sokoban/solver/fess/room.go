package fess

import (
	"slices"

	"unmask/model/sokoban"
)

// The largest room that is searched. A row and the wall after it have to fit a word.
const (
	widest    = 62
	mostFloor = 2500
)

// room is the part of a board that the player could walk, with its cells numbered row by row.
// Walls surround it, so every neighbour of a floor cell has a number.
type room struct {
	stride              int
	step                [4]int // by sokoban.Direction
	floor, start, goals bitboard
	player              int
	onBoard             []int // by cell: the board's cell

	rest, part bitboard // scratch
}

// newRoom returns nil for a board that is too large.
func newRoom(b sokoban.Board) *room {
	cells := b.Marked(b.Inside())
	bounds := b.Bounds(cells...)
	if bounds.Dx() > widest || len(cells) > mostFloor {
		return nil
	}
	stride := bounds.Dx() + 1
	r := &room{stride: stride, step: [4]int{-1, -stride, 1, stride}, onBoard: make([]int, (bounds.Dy()+2)*stride+1)}
	r.allocate(&r.floor, &r.start, &r.goals, &r.rest, &r.part)
	for _, cell := range cells {
		p := b.Point(cell).Sub(bounds.Min)
		at := (p.Y+1)*stride + p.X + 1
		r.onBoard[at] = cell
		r.floor.add(at)
		if b.Tiles[cell].HasBox() {
			r.start.add(at)
		}
		if b.Tiles[cell].HasGoal() {
			r.goals.add(at)
		}
		if b.Tiles[cell].HasPlayer() {
			r.player = at
		}
	}
	return r
}

func (r *room) cells() int { return len(r.onBoard) }

func (r *room) board() bitboard { return make(bitboard, (r.cells()+63)/64) }

func (r *room) allocate(boards ...*bitboard) {
	for _, b := range boards {
		*b = r.board()
	}
}

// position is where the boxes are, the floor that they leave free, and the part of that which the player can reach.
type position struct{ boxes, free, reach bitboard }

func (r *room) position() *position { return &position{r.board(), r.board(), r.board()} }

// place sets a position from its boxes and the player's cell.
func (r *room) place(p *position, boxes bitboard, player int) {
	p.boxes.set(boxes)
	p.free.setWithout(r.floor, boxes)
	r.flood(p.reach, p.free, player)
}

// flood sets region to the free cells that connect to a free cell.
func (r *room) flood(region, free bitboard, from int) {
	clear(region)
	region.add(from)
	r.spread(region, free, from>>6)
}

// spread floods from one word of a region, until no word changes.
func (r *room) spread(region, free bitboard, i int) {
	row, carry := r.stride&63, -r.stride&63
	free = free[:len(region)]
	for last := i; i <= last; {
		x, open := region[i], free[i]
		for before := uint64(0); x != before; {
			before = x
			// The sum's carry runs along a whole row at once.
			x |= ((open + x) ^ open | x>>1 | x<<row | x>>row) & open
		}
		region[i] = x
		if i+1 < len(region) {
			if below := (x>>63 | x>>carry) & free[i+1] &^ region[i+1]; below != 0 {
				region[i+1] |= below
				last = max(last, i+1)
			}
		}
		if i > 0 {
			if above := (x<<63 | x<<carry) & free[i-1] &^ region[i-1]; above != 0 {
				region[i-1] |= above
				i--
				continue
			}
		}
		i++
	}
}

// around returns, for the cells of a word, whether each of their four neighbours is in a set.
func (r *room) around(b bitboard, i int) (left, up, right, down uint64) {
	var before, after uint64
	if i > 0 {
		before = b[i-1]
	}
	if i+1 < len(b) {
		after = b[i+1]
	}
	x, row := b[i], r.stride&63
	return x<<1 | before>>63, x<<row | before>>(-row&63), x>>1 | after<<63, x>>row | after<<(-row&63)
}

// widen adds to a set of cells all their neighbours.
func (r *room) widen(b bitboard) {
	r.rest.set(b)
	for i := range b {
		left, up, right, down := r.around(r.rest, i)
		b[i] |= left | up | right | down
	}
}

// takeRegion moves the first connected part of some cells to region, and reports whether there was one.
func (r *room) takeRegion(region, cells bitboard) bool {
	first := cells.first()
	if first != 0 {
		r.flood(region, cells, first)
		cells.setWithout(cells, region)
	}
	return first != 0
}

// countRegions counts the connected parts of the free cells that lie outside one of them, of which there can be so many.
func (r *room) countRegions(free, besides bitboard, most int) (n int) {
	r.rest.setWithout(free, besides)
	for ; r.rest.first() != 0; n++ {
		if n+1 == most {
			return most
		}
		r.takeRegion(r.part, r.rest)
	}
	return n
}

// sidesIn has a bit for each direction in which a cell's neighbour is in the region.
func (r *room) sidesIn(region bitboard, cell int) (sides uint8) {
	for side, step := range &r.step {
		next := cell + step
		sides |= uint8(region[next>>6]>>(next&63)&1) << side
	}
	return sides
}

// gaps counts the ways into a cell that do not connect within the eight cells around it.
// A box on a cell with one gap cannot be in the way of a walk.
//
//	. . #       . . #
//	. $ #  one  # $ .  two
//	. . .       . . .
func (r *room) gaps(free bitboard, cell int) int {
	return int(gapsOf[free.three(cell-r.stride-1)|free.three(cell-1)<<3|free.three(cell+r.stride-1)<<6])
}

var gapsOf = func() (table [512]uint8) {
	ring := []int{1, 2, 5, 8, 7, 6, 3, 0, 1} // clockwise from the top
	for window := range table {
		isWall := func(bit int) bool { return window>>bit&1 == 0 }
		for i := 0; i < 8; i += 2 {
			if !isWall(ring[i]) && slices.ContainsFunc(ring[i+1:i+3], isWall) {
				table[window]++
			}
		}
		table[window] = max(table[window], 1)
	}
	return table
}()
