package corpus

import (
	"math/rand/v2"
	"os"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

const boxobanZip = "../../../../shared/data/boxoban-medium.zip"

func boxoban(tb testing.TB) *Corpus {
	tb.Helper()
	if _, err := os.Stat(boxobanZip); err != nil {
		tb.Skip("Boxoban is not part of the repository:", err)
	}
	c, err := Load(tb.Context(), boxobanZip)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestBoxoban(t *testing.T) {
	c := boxoban(t)
	walls := 0
	for _, b := range c.Train {
		walls += b.Count().Walls
	}
	if mean := float64(walls) / 450000; !c.IsBoxoban() || len(c.Train) != 450000 || len(c.Valid) != 50000 || mean < 68.60135 || mean > 68.60145 {
		t.Errorf("%s, %.5f walls", c.Description, mean)
	}
	pushes := 0
	for i := range 5000 {
		b := c.Valid[i]
		got := solver.Solve(t.Context(), b, solver.Budget{})
		if end, _, err := b.Replay(got.Solution); err != nil || !end.Solved() {
			t.Fatalf("held-out level %d: %+v", i, got)
		}
		pushes += got.Pushes
	}
	if mean := float64(pushes) / 5000; mean < 16.15 || mean > 16.25 {
		t.Errorf("%.3f pushes on average, want 16.2", mean)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		boxoban(b)
	}
}

func BenchmarkSolveHeldOut(b *testing.B) {
	c, i, nodes, most := boxoban(b), 0, 0, 0
	for b.Loop() {
		got := solver.Solve(b.Context(), c.Valid[i%len(c.Valid)], solver.Budget{})
		if got.Status != solver.Solved {
			b.Fatalf("held-out level %d: %+v", i, got)
		}
		i, nodes, most = i+1, nodes+got.Nodes, max(most, got.Nodes)
	}
	b.ReportMetric(float64(nodes)/float64(i), "nodes/op")
	b.ReportMetric(float64(most), "most-nodes")
}

// broken returns held-out levels made unsolvable by one more wall: near misses, as a model's failures are.
func broken(b *testing.B) (boards []sokoban.Board) {
	c, r := boxoban(b), rand.New(rand.NewPCG(1, 1))
	for i := 0; len(boards) < 1000; i++ {
		board := c.Valid[i].Clone()
		cell := r.IntN(len(board.Tiles))
		if board.Tiles[cell] != sokoban.Floor {
			continue
		}
		board.Tiles[cell] = sokoban.Wall
		if solver.Solve(b.Context(), board, solver.Budget{}).Status == solver.Unsolvable {
			boards = append(boards, board)
		}
	}
	return boards
}

func BenchmarkBroken(b *testing.B) {
	boards := broken(b)
	each := func(name string, do func(sokoban.Board)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				do(boards[i%len(boards)])
			}
		})
	}
	each("solve", func(board sokoban.Board) { solver.Solve(b.Context(), board, solver.Budget{}) })
	each("quick-repair", func(board sokoban.Board) { solver.Repair(b.Context(), board, solver.RepairOptions{Quick: true}) })
	each("full-repair", func(board sokoban.Board) { solver.Repair(b.Context(), board, solver.RepairOptions{}) })
}
