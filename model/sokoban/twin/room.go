package twin

import (
	"slices"

	"unmask/model/sokoban"
)

// room is a board with a border of wall, and lists of its cells.
type room struct {
	sokoban.Board
	floor, goals, boxes, player []int
	islands                     int   // groups of walls that do not join the border
	reach                       []int // where the player can walk without pushing
}

func newRoom(b sokoban.Board) room {
	r := room{Board: b, player: []int{b.Player()}}
	r.floor = b.Cells(b.Open)
	r.goals = b.Where(sokoban.Tile.HasGoal)
	r.boxes = b.Where(sokoban.Tile.HasBox)
	r.islands = len(b.Groups(r.isWall)) - 1
	r.reach = b.Marked(b.Reach())
	return r
}

func (r room) isWall(cell int) bool { return r.Tiles[cell] == sokoban.Wall }
func (r room) isGoal(cell int) bool { return r.Tiles[cell].HasGoal() }

// walls counts those at some offsets from a cell.
func (r room) walls(cell int, offsets ...int) (count int) {
	for _, offset := range offsets {
		if r.isWall(cell + offset) {
			count++
		}
	}
	return count
}

func (r room) diagonals() []int { return []int{-r.Width - 1, -r.Width + 1, r.Width - 1, r.Width + 1} }

func (r room) wallsBeside(cell int) int { return r.walls(cell, -1, 1, -r.Width, r.Width) }
func (r room) wallsAround(cell int) int { return r.wallsBeside(cell) + r.walls(cell, r.diagonals()...) }
func (r room) open(cell int) bool       { return r.wallsAround(cell) == 0 }
func (r room) deadEnd(cell int) bool    { return r.wallsBeside(cell) == 3 }
func (r room) corner(cell int) bool     { return r.wallsBeside(cell) == 2 && r.walls(cell, -1, 1) == 1 }

func (r room) corridor(cell int) bool { return r.wallsBeside(cell) == 2 && r.walls(cell, -1, 1) != 1 }

// stair is a corner with another, facing the same way, diagonally next to it.
func (r room) stair(cell int) bool {
	return r.corner(cell) && slices.ContainsFunc(r.diagonals(), func(offset int) bool {
		other := cell + offset
		return !r.isWall(other) && r.corner(other) &&
			r.isWall(other-1) == r.isWall(cell-1) && r.isWall(other-r.Width) == r.isWall(cell-r.Width)
	})
}

// squares counts the 2×2 squares whose walls, a bit each in reading order, make one of
// the patterns, for each floor cell.
func (r room) squares(patterns ...int) float64 {
	corners := r.Cells(func(cell int) bool { // the top left ones
		inside := cell%r.Width < r.Width-1 && cell+r.Width < len(r.Tiles)
		return inside && slices.Contains(patterns, r.walls(cell, 0)<<3|r.walls(cell, 1)<<2|r.walls(cell, r.Width)<<1|r.walls(cell, r.Width+1))
	})
	return ratio(len(corners), len(r.floor))
}

// runLength is the mean, over floor cells, of the longer straight line of floor through each.
func (r room) runLength() float64 {
	run := func(cell, step int) (length int) {
		for ; !r.isWall(cell); cell += step {
			length++
		}
		return length
	}
	return mean(r.floor, func(cell int) int {
		return max(run(cell, 1)+run(cell, -1), run(cell, r.Width)+run(cell, -r.Width)) - 1
	})
}

// groups counts the groups of some cells that touch side to side.
func (r room) groups(cells []int) int {
	marked := r.Mark(cells)
	return len(r.Groups(func(cell int) bool { return marked[cell] }))
}

var (
	mirrors = []sokoban.Symmetry{4, 5, 6, 7}
	turns   = []sokoban.Symmetry{sokoban.RotateHalf}
)

// symmetry is the greatest share of the cells that one of some symmetries of the board keeps among them.
func (r room) symmetry(cells []int, some []sokoban.Symmetry) (best float64) {
	marked := r.Mark(cells)
	for _, s := range some {
		if swapsSides := s%2 == 1; !swapsSides || r.Width == r.Height {
			best = max(best, share(cells, func(cell int) bool { return marked[s.Cell(r.Board, cell)] }))
		}
	}
	return best
}

// fill is the share of the rectangle around some cells that they take up.
func (r room) fill(cells []int) float64 {
	size := r.Bounds(cells...).Size()
	return ratio(len(cells), size.X*size.Y)
}

// spread is the extent of some cells as a share of the room's.
func (r room) spread(cells []int) float64 {
	size := r.Bounds(cells...).Size()
	return ratio(size.X+size.Y, r.Width+r.Height-4)
}

// inLine is the share of the cells that have another in their row or column.
func (r room) inLine(cells []int) float64 {
	return share(cells, func(cell int) bool {
		return slices.ContainsFunc(cells, func(other int) bool {
			return other != cell && (other/r.Width == cell/r.Width || other%r.Width == cell%r.Width)
		})
	})
}

// nearest is the mean distance, through walls, from some cells to the nearest of others,
// as a share of the room's extent.
func (r room) nearest(from, to []int) float64 {
	return mean(from, func(cell int) int { return r.Nearest(cell, to) }) / float64(r.Width+r.Height-4)
}
