package depth

import (
	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// maxCells is the area of the widest bitboard.
const maxCells = 256

// frame lists a board's cell for each bit. It covers the smallest rectangle around the open cells, with its shorter side as the row.
func frame(b sokoban.Board) (cells []int, width int) {
	r := b.Bounds(b.Cells(b.Open)...)
	width, height := r.Dx(), r.Dy()
	across, down := 1, b.Width
	if width > height {
		width, height, across, down = height, width, down, across
	}
	cells = make([]int, width*height)
	for bit := range cells {
		cells[bit] = b.Cell(r.Min) + bit/width*down + bit%width*across
	}
	return cells, width
}

// room is a board on bitboards.
type room[W bitboard.Words] struct {
	board         sokoban.Board
	cells         []int // see frame
	floor, goals  bitboard.Set[W]
	boxes, player bitboard.Set[W] // as they stand on the board
	walks         bitboard.Steps[W]
	pushes        bitboard.Steps[W]
	offsets       [4]int // of a push each way; the pull that undoes it goes back by as much
}

// lay sets the room up. With toStart, boxes keep to cells that the board's own could be pushed to.
func (r *room[W]) lay(b sokoban.Board, cells []int, width int, toStart bool) {
	r.board = b
	r.cells = cells
	r.floor = r.set(b.Open)
	r.goals = r.set(func(cell int) bool { return b.Tiles[cell].HasGoal() })
	r.boxes = r.set(func(cell int) bool { return b.Tiles[cell].HasBox() })
	r.player = r.set(func(cell int) bool { return b.Tiles[cell].HasPlayer() })
	var first, last bitboard.Set[W] // the columns at which a shift would wrap
	for bit := 0; bit < len(cells); bit += width {
		first.Flip(bit)
		last.Flip(bit + width - 1)
	}
	r.walks = bitboard.Steps[W]{Width: width, Ends: [4]bitboard.Set[W]{r.floor.Without(last), r.floor.Without(first), r.floor, r.floor}}
	r.offsets = r.walks.Offsets()
	r.pushes = r.walks.Pushes(r.floor, r.floor)
	if toStart {
		live := r.boxes
		r.pushes.Flood(&live, new(bitboard.Set[W]))
		r.pushes = r.walks.Pushes(r.floor, live)
	}
}

// set has the bits of the cells that pass a test.
func (r *room[W]) set(has func(cell int) bool) (bits bitboard.Set[W]) {
	for bit, cell := range r.cells {
		if has(cell) {
			bits.Flip(bit)
		}
	}
	return bits
}

// list has the cells of some bits.
func (r *room[W]) list(bits bitboard.Set[W]) (cells []int) {
	for bit := range bits.All() {
		cells = append(cells, r.cells[bit])
	}
	return cells
}
