package sokoban

import "slices"

// Live marks the cells from which a box could be pushed to one of some others, if it were
// alone and the player could get behind it for every push. It pulls a box away from them.
func (b Board) Live(goals ...int) []bool {
	live := b.Mark(goals)
	b.spread(live, slices.Clone(goals), func(box int, d Direction) bool { return b.Open(box) && b.Open(b.Neighbour(box, d)) })
	return live
}

// Frozen lists those of some boxes that walls and each other hold for good. Only useful pushes count.
func (b Board) Frozen(boxes []int, useful func(box int, d Direction) bool) []int {
	b = b.With(Wall, boxes...)
	for before := -1; len(boxes) != before; {
		before = len(boxes)
		for _, box := range boxes {
			for d := range Direction(4) {
				if b.Open(b.Neighbour(box, d)) && b.Open(b.Neighbour(box, d.Opposite())) && useful(box, d) {
					b.Tiles[box] = Floor
				}
			}
		}
		boxes = slices.DeleteFunc(slices.Clone(boxes), b.Open)
	}
	return boxes
}
