package design

import (
	"container/heap"
	"slices"
	"strings"
	"testing"

	"github.com/pmezard/go-difflib/difflib"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/request"
)

// BenchmarkPCG scores plain requests by our own reading of the PCG Benchmark's three
// Sokoban tasks (Khalifa et al., 2025). It is not that benchmark's program.
func BenchmarkPCG(b *testing.B) {
	for _, task := range []struct {
		name               string
		side, moves, steps int
	}{{"sokoban-v0", 7, 10, 5000}, {"sokoban-complex-v0", 7, 40, 20_000}, {"sokoban-large-v0", 10, 48, 10_000}} {
		b.Run(task.name, func(b *testing.B) {
			r := request.Request{Seed: 1, Width: task.side, Height: task.side, Boxes: 2, OnGoals: new(0), MinMoves: task.moves}
			var solutions []string
			feasible := 0
			for _, l := range timed(b, r) {
				solution := pcgSolve(l.Board, task.steps)
				if len(solution) >= task.moves && !strings.ContainsAny(l.Board.String(), "*+") {
					feasible++
				}
				solutions = append(solutions, solution)
			}
			b.ReportMetric(100*float64(feasible)/float64(b.N), "%feasible")
			b.ReportMetric(100*float64(pcgDiverse(solutions))/float64(b.N), "%diverse")
		})
	}
}

// pcgState has two boxes, which that solver tells apart.
type pcgState struct {
	player int
	boxes  [2]int
}

type pcgNode struct {
	pcgState
	moves string
	rank  float64
}

type pcgQueue []pcgNode

func (q pcgQueue) Len() int           { return len(q) }
func (q pcgQueue) Less(i, j int) bool { return q[i].rank < q[j].rank }
func (q pcgQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *pcgQueue) Push(x any)        { *q = append(*q, x.(pcgNode)) }

func (q *pcgQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// pcgSolve searches over moves: breadth-first, then by distance plus 1, ½ and 0 times the
// moves made. Each state taken from the queue is a step, even one that was seen before.
func pcgSolve(b sokoban.Board, steps int) string {
	goals := b.Cells(func(cell int) bool { return b.Tiles[cell].HasGoal() })
	start := pcgState{b.Player(), [2]int(b.Cells(func(cell int) bool { return b.Tiles[cell].HasBox() }))}
	apart := func(x, y int) int {
		dy, dx := x/b.Width-y/b.Width, x%b.Width-y%b.Width
		return max(dx, -dx) + max(dy, -dy)
	}
	distance := func(s pcgState) int { // the first box takes the nearer goal
		first, second := goals[0], goals[1]
		if apart(s.boxes[0], second) < apart(s.boxes[0], first) {
			first, second = second, first
		}
		return apart(s.boxes[0], first) + apart(s.boxes[1], second)
	}
	for _, weight := range []float64{-1, 1, 0.5, 0} {
		queue, seen, queued := &pcgQueue{{pcgState: start}}, map[pcgState]bool{}, 0
		for step := 0; step < steps && queue.Len() > 0; step++ {
			at := heap.Pop(queue).(pcgNode)
			if distance(at.pcgState) == 0 {
				return at.moves
			}
			if seen[at.pcgState] {
				continue
			}
			seen[at.pcgState] = true
			for _, way := range []sokoban.Direction{sokoban.Left, sokoban.Right, sokoban.Up, sokoban.Down} {
				next := at
				next.player = b.Neighbour(at.player, way)
				box := slices.Index(at.boxes[:], next.player)
				if box >= 0 {
					next.boxes[box] = b.Neighbour(next.player, way)
				}
				if b.Tiles[next.player] == sokoban.Wall || box >= 0 && (next.boxes[0] == next.boxes[1] || pcgDead(b, next.boxes[box])) {
					continue
				}
				next.moves += string(way.Letter(box >= 0))
				queued++
				next.rank = float64(queued)
				if weight >= 0 {
					next.rank = float64(distance(next.pcgState)) + weight*float64(len(next.moves))
				}
				heap.Push(queue, next)
			}
		}
	}
	return ""
}

// pcgDead is true of a wall, and of a stretch with no goal that runs along walls from corner to corner.
func pcgDead(b sokoban.Board, cell int) bool {
	wall := func(cell int) bool { return b.Tiles[cell] == sokoban.Wall }
	if wall(cell) || !b.Tiles[cell].HasGoal() && (wall(cell-1) || wall(cell+1)) && (wall(cell-b.Width) || wall(cell+b.Width)) {
		return true
	}
	trapped := func(along, across int) bool {
		at := cell
		for ; !wall(at); at += along {
			if b.Tiles[at].HasGoal() || !wall(at-across) && !wall(at+across) {
				return false
			}
		}
		return true
	}
	return trapped(1, b.Width) && trapped(-1, b.Width) || trapped(b.Width, 1) && trapped(-b.Width, 1)
}

// pcgDiverse drops the solution that is more than half like the most others, until none is, and counts the rest.
func pcgDiverse(solutions []string) int {
	var collapsed [][]string
	for _, s := range solutions {
		for turn := range sokoban.Symmetries { // the first move goes right, and the first across it down
			turned := turn.Moves(s)
			if lower := strings.ToLower(turned); strings.HasPrefix(lower, "r") && !strings.HasPrefix(strings.TrimLeft(lower, "lr"), "u") {
				s = turned
				break
			}
		}
		collapsed = append(collapsed, slices.Compact(strings.Split(s, "")))
	}
	alike := map[int][]int{}
	for i := range collapsed {
		alike[i] = nil
		for j := range i {
			if difflib.NewMatcher(collapsed[j], collapsed[i]).Ratio() > 0.5 {
				alike[i] = append(alike[i], j)
				alike[j] = append(alike[j], i)
			}
		}
	}
	for {
		worst := 0
		for i := range collapsed {
			if len(alike[i]) > len(alike[worst]) {
				worst = i
			}
		}
		if len(alike[worst]) == 0 {
			return len(alike)
		}
		for _, other := range alike[worst] {
			alike[other] = slices.DeleteFunc(alike[other], func(i int) bool { return i == worst })
		}
		delete(alike, worst)
	}
}

func TestOurReadingOfThePCGBenchmark(t *testing.T) {
	b := sokoban.MustParse("#######\n#@$ . #\n#  $ .#\n#######")
	if got := pcgSolve(b, 5000); got != "RRldRR" {
		t.Errorf("solved by %q", got)
	}
	if got := pcgSolve(b, 3); got != "" {
		t.Errorf("solved in three steps by %q", got)
	}
	if got := pcgDiverse([]string{"rrDlU", "uRdL", "RdLuRdLuRdLu"}); got != 2 {
		t.Errorf("%d are diverse, though the first two are one solution turned", got)
	}
}
