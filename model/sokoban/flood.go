package sokoban

import "slices"

// Flood marks the cells in from, and the open cells that connect to them.
func (b Board) Flood(from []int, open func(cell int) bool) []bool {
	marked := b.Mark(from)
	b.spread(marked, append(make([]int, 0, 128), from...), func(cell int, _ Direction) bool { return open(cell) })
	return marked
}

// spread marks the cells that steps lead to from those in a queue, and returns the queue with them added.
// enters reports whether a step in a direction may end on a cell.
func (b Board) spread(marked []bool, queue []int, enters func(cell int, d Direction) bool) []int {
	for i := 0; i < len(queue); i++ {
		for d := range Direction(4) {
			if next := b.Neighbour(queue[i], d); next >= 0 && !marked[next] && enters(next, d) {
				marked[next] = true
				queue = append(queue, next)
			}
		}
	}
	return queue
}

// FloodFromEdge marks the open cells that connect to the edge of the board.
func (b Board) FloodFromEdge(open func(cell int) bool) []bool {
	return b.Flood(b.Cells(func(cell int) bool { return b.OnBorder(cell) && open(cell) }), open)
}

// Groups lists the cells that pass a test, in groups that touch side to side.
func (b Board) Groups(test func(cell int) bool) (groups [][]int) {
	marked := make([]bool, len(b.Tiles))
	queue := make([]int, 0, 128)
	for cell := range b.Tiles {
		if !marked[cell] && test(cell) {
			marked[cell] = true
			queue = b.spread(marked, append(queue[:0], cell), func(next int, _ Direction) bool { return test(next) })
			groups = append(groups, slices.Clone(queue))
		}
	}
	return groups
}

// Reach marks the cells that the player can walk to without a push.
func (b Board) Reach() []bool { return b.Flood([]int{b.Player()}, b.Free) }

// Inside marks the cells that the player could reach if there were no boxes.
func (b Board) Inside() []bool { return b.Flood(b.Where(Tile.HasPlayer), b.Open) }

// Outside marks the cells around a level: those that connect to the edge of the
// board and not to the player.
func (b Board) Outside() []bool {
	inside := b.Inside()
	return b.FloodFromEdge(func(cell int) bool { return b.Open(cell) && !inside[cell] })
}

// Enclosed reports whether walls keep the player from the edge of the board.
func (b Board) Enclosed() bool { return !slices.ContainsFunc(b.Marked(b.Inside()), b.OnBorder) }

// Compact returns the same puzzle on the smallest board that has a border of
// wall. Empty floor and boxes on goals that the player can never reach become wall.
func (b Board) Compact() Board {
	inside := b.Inside()
	b = b.With(Wall, b.Cells(func(cell int) bool {
		return !inside[cell] && (b.Tiles[cell] == Floor || b.Tiles[cell] == BoxOnGoal)
	})...)
	return b.Crop(b.Bounds(b.Cells(b.Open)...).Inset(-1), Wall)
}
