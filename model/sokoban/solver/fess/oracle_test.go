package fess

import (
	"maps"
	"math/rand/v2"
	"slices"

	"unmask/model/sokoban"
)

// naive is a position of a board of up to 64 cells, for searches that share nothing with FESS.
type naive struct {
	boxes  uint64
	player int
}

func (p naive) free(b sokoban.Board, cell int) bool {
	return cell >= 0 && b.Tiles[cell] != sokoban.Wall && p.boxes>>cell&1 == 0
}

// exhaust finds all positions that steps, and pushes or pulls, lead to, each with the fewest of those.
func exhaust(b sokoban.Board, way int, layer []naive) map[naive]int {
	found := map[naive]int{}
	for moves := 0; len(layer) > 0; moves++ {
		var next []naive
		for i := 0; i < len(layer); i++ {
			p := layer[i]
			if _, seen := found[p]; seen {
				continue
			}
			found[p] = moves
			for d := range sokoban.Direction(4) {
				ahead, behind := b.Neighbour(p.player, d), b.Neighbour(p.player, d.Opposite())
				switch {
				case p.free(b, ahead):
					layer = append(layer, naive{p.boxes, ahead})
					if way == pull && behind >= 0 && p.boxes>>behind&1 != 0 {
						next = append(next, naive{p.boxes ^ 1<<behind ^ 1<<p.player, ahead})
					}
				case way == push && ahead >= 0 && p.boxes>>ahead&1 != 0 && p.free(b, b.Neighbour(ahead, d)):
					next = append(next, naive{p.boxes ^ 1<<ahead ^ 1<<b.Neighbour(ahead, d), ahead})
				}
			}
		}
		layer = next
	}
	return found
}

// example is a small level, with every position that can be reached from its start and every one that can be solved.
type example struct {
	board               sokoban.Board
	reachable, solvable map[naive]int
	start               naive
}

func sorted(positions map[naive]int) []naive {
	return slices.SortedFunc(maps.Keys(positions), func(p, q naive) int {
		return slices.Compare([]uint64{p.boxes, uint64(p.player)}, []uint64{q.boxes, uint64(q.player)})
	})
}

// newExample makes a level in a random room of one piece. It is solvable if that is asked for, and otherwise left to chance.
func newExample(random *rand.Rand, boxes int, solvable bool) example {
	for {
		b := sokoban.Board{Width: 7, Height: 6, Tiles: make([]sokoban.Tile, 42)}
		for cell := range b.Tiles {
			if random.Float64() < 0.62 {
				b.Tiles[cell] = sokoban.Floor
			}
		}
		inside := b.Flood([]int{17}, b.Free)
		floor := b.Cells(func(cell int) bool { return inside[cell] && b.Free(cell) })
		if !b.Free(17) || len(floor) < 14 || len(floor) > 24 {
			continue
		}
		scatter := func() (p naive) {
			random.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] })
			for _, cell := range floor[:boxes] {
				p.boxes |= 1 << cell
			}
			p.player = floor[boxes]
			return p
		}
		goals := scatter().boxes
		var ends []naive
		for _, cell := range floor[boxes:] {
			ends = append(ends, naive{goals, cell})
		}
		e := example{board: b, solvable: exhaust(b, pull, ends)}
		all := sorted(e.solvable)
		if len(all) < 200 {
			continue
		}
		e.start = all[random.IntN(len(all))]
		if !solvable {
			e.start.player = floor[random.IntN(len(floor))]
			e.start.boxes ^= e.start.boxes&-e.start.boxes | 1<<floor[random.IntN(len(floor))]
		}
		for _, cell := range floor {
			if goals>>cell&1 != 0 {
				b.Tiles[cell] = sokoban.Goal
			}
			if e.start.boxes>>cell&1 != 0 {
				b.Tiles[cell] = b.Tiles[cell].With(sokoban.Box)
			}
		}
		b.Tiles[e.start.player] = b.Tiles[e.start.player].Ground().With(sokoban.Player)
		if b.Validate() == nil && !b.Solved() {
			e.reachable = exhaust(b, push, []naive{e.start})
			return e
		}
	}
}

// onRoom gives a position as the searches hold it.
func onRoom(r *room, p naive) (at *position, player int) {
	boxes := r.board()
	for cell := range r.floor.all() {
		if p.boxes>>r.onBoard[cell]&1 != 0 {
			boxes.add(cell)
		}
		if r.onBoard[cell] == p.player {
			player = cell
		}
	}
	at = r.position()
	r.place(at, boxes, player)
	return at, player
}
