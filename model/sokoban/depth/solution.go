package depth

import (
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
)

// Solution gives the moves for a start from the last search, set up on b.
func (s *Search) Solution(b sokoban.Board, start Start) string {
	return s.last.solution(b, start.position)
}

func (s *layers[W]) solution(b sokoban.Board, i int) (moves string) {
	for p := &s.positions[i]; p.turns > 0; p = &s.positions[p.parent] {
		after := &s.positions[p.parent]
		others := p.boxes.Without(bitboard.Of[W](int(p.moved)))
		var played string
		b, played, _ = b.Replay(playTurn(b, s.cells[p.moved], s.list(after.boxes.Without(others))[0], s.list(after.area)))
		moves += played
	}
	return moves
}

// playTurn takes a box from one cell to another, or round to the same, and leaves the player somewhere
// in an area. It finds the fewest moves, by a search over where that box and the player are.
func playTurn(b sokoban.Board, from, to int, area []int) string {
	type state struct {
		box, player, parent int
		move                sokoban.Direction
	}
	open := func(cell int) bool { return cell == from || b.Free(cell) }
	seen := make([]bool, len(b.Tiles)*len(b.Tiles))
	queue := []state{{box: from, player: b.Player()}}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		if at.box == to && slices.Contains(area, at.player) {
			var moves []byte
			for ; i > 0; i = queue[i].parent {
				moves = append(moves, queue[i].move.Letter(false))
			}
			slices.Reverse(moves)
			return string(moves)
		}
		for d := range sokoban.Direction(4) {
			next := state{at.box, b.Neighbour(at.player, d), i, d}
			if next.player == at.box {
				next.box = b.Neighbour(at.box, d)
			}
			if key := next.box*len(b.Tiles) + next.player; open(next.player) && open(next.box) && !seen[key] {
				seen[key] = true
				queue = append(queue, next)
			}
		}
	}
	return ""
}

// Touched marks the cells that the player or a box stands on at some point in a legal solution.
func Touched(b sokoban.Board, solution string) []bool {
	end, _, _ := b.Replay(solution)
	// The player follows a box through every cell but its last.
	return b.Mark(append(b.Path(solution), end.Where(sokoban.Tile.HasBox)...))
}

// UnusedFloor is the share of the cells within the player's walls that a legal
// solution leaves untouched.
func UnusedFloor(b sokoban.Board, solution string) float64 {
	touched := Touched(b, solution)
	floor := b.Marked(b.Inside())
	unused := slices.DeleteFunc(floor, func(cell int) bool { return touched[cell] })
	return float64(len(unused)) / float64(len(floor))
}

// Turns counts the turns in a legal solution.
func Turns(b sokoban.Board, solution string) (turns int) {
	box := -1
	for _, push := range b.Pushes(solution) {
		if push.From != box {
			turns++
		}
		box = push.To
	}
	return turns
}
