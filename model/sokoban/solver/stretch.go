package solver

import "unmask/model/sokoban"

// shortenStretches solves each stretch of a solution anew with the fewest pushes.
// The stretches overlap by half, and grow until A* can finish few of them.
func (r *Result) shortenStretches(b sokoban.Board, lim limits) {
	const nodesPerPush = 200
	for length := 16; length < r.Pushes; length += length / 2 {
		tried, finished := 0, 0
		for first := 0; first+length/2 < r.Pushes; first += length / 2 {
			if lim.over() {
				return
			}
			tried++
			if r.shortenStretch(b, lim.upTo(nodesPerPush*length), first, length) {
				finished++
			}
		}
		if 4*finished < tried {
			return
		}
	}
}

// shortenStretch tries to better some pushes in a row, and reports whether its search finished.
func (r *Result) shortenStretch(b sokoban.Board, lim limits, first, length int) bool {
	head := sokoban.UpToPush(r.Solution, first)
	stretch := sokoban.UpToPush(r.Solution[len(head):], length)
	tail := r.Solution[len(head)+len(stretch):]
	start, _, _ := b.Replay(head) // a solution is legal
	end, _, _ := start.Replay(stretch)
	shorter := solve(stretchLevel(start, end, stretch), lim, aim{})
	r.Nodes += shorter.Nodes
	if shorter.Status != Solved {
		return false
	}
	if tail != "" {
		after, _, _ := start.Replay(shorter.Solution)
		walk, _ := after.Walk(after.Player(), end.Player()) // if there is none, the whole does not replay
		tail = walk + tail
	}
	r.adopt(b, sokoban.CountPushes, head+shorter.Solution+tail)
	return true
}

// stretchLevel is the level of getting the boxes from one position to another. Those that the moves leave alone are walls.
func stretchLevel(start, end sokoban.Board, moves string) sokoban.Board {
	level := start.WithGoals(end.Where(sokoban.Tile.HasBox)...)
	visited := start.Mark(start.Path(moves))
	return level.With(sokoban.Wall, start.Cells(func(cell int) bool { return start.Tiles[cell].HasBox() && !visited[cell] })...)
}
