package maze

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// parse reads a maze whose rows are set apart by slashes.
func parse(t testing.TB, text string) (Maze, Answer) {
	t.Helper()
	m, a, err := FromRows(strings.Split(text, "/"))
	if err != nil {
		t.Fatal(err)
	}
	return m, a
}

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		name, maze string
		want       Status
		faults     []int
	}{
		{"straight", "SoooG/.....", Shortest, nil},
		{"ends side by side", "SG/..", Shortest, nil},
		{"either way round", "Soo/.#o/..G", Shortest, nil},
		{"longer route", "S.G/o#o/ooo", Longer, nil},
		{"nothing marked", "S.G", Gap, []int{0, 2}},
		{"gap", "So.oG", Gap, []int{1, 3}},
		{"diagonal step", "So./..o/..G", Gap, []int{1, 5}},
		{"no wrapping round the edge", ".So/G..", Gap, []int{2, 3}},
		{"stray cell", "SoG/.../.o.", Stray, []int{7}},
		{"stray ring, in which every cell has two neighbours", "SoG/.../oo./oo.", Stray, []int{6, 7, 9, 10}},
		{"branch", "SoG/.o.", Branch, []int{1}},
		{"past the goal", "SoGo", Branch, []int{2}},
		{"loop", "SoooG/.o#o./.ooo.", Loop, []int{1, 3}},
		{"two shortest routes at once", "So/oG", Loop, []int{0, 3}},
		{"walled off", "S#G", Unreachable, nil},
	} {
		m, a := parse(t, c.maze)
		if v := m.Check(a); v.Status != c.want || !slices.Equal(v.Faults, c.faults) {
			t.Errorf("%s: got %s at %v, want %s at %v", c.name, v.Status, v.Faults, c.want, c.faults)
		}
	}
	m, _ := parse(t, "S#G/...")
	if v := m.Check(m.Mark([]int{1})); v.Status != OnWall || v.Valid() {
		t.Errorf("through a wall: got %+v", v)
	}
}

// simplePaths lists every simple path by brute force, with its own geometry.
func simplePaths(m Maze) (paths [][]int) {
	var walk func(path []int)
	walk = func(path []int) {
		at := path[len(path)-1]
		if at == m.Goal {
			paths = append(paths, slices.Clone(path))
			return
		}
		for next, wall := range m.Walls {
			if !wall && adjacent(m, at, next) && !slices.Contains(path, next) {
				walk(append(path, next))
			}
		}
	}
	walk([]int{m.Start})
	slices.SortFunc(paths, func(a, b []int) int { return len(a) - len(b) })
	return paths
}

func adjacent(m Maze, a, b int) bool {
	dy, dx := a/m.Width-b/m.Width, a%m.Width-b%m.Width
	return dy*dy+dx*dx == 1
}

func touchesItself(m Maze, path []int) bool {
	for i := 2; i < len(path); i++ {
		if slices.ContainsFunc(path[:i-1], func(cell int) bool { return adjacent(m, cell, path[i]) }) {
			return true
		}
	}
	return false
}

func TestEveryAnswerAgainstBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		m := Scatter(3, 0.15, rng)
		paths := simplePaths(m)
		want, shortest := map[string]Status{}, int64(0)
		for _, p := range paths {
			if len(p) == len(paths[0]) {
				want[m.Text(m.Mark(p))] = Shortest
				shortest++
			} else if !touchesItself(m, p) {
				want[m.Text(m.Mark(p))] = Longer
			}
		}
		if got := m.CountRoutes(); got.Int64() != shortest {
			t.Fatalf("%scounted %v routes, want %d", m.Text(nil), got, shortest)
		}
		for bits := range 1 << 9 {
			a := make(Answer, 9)
			for cell := range a {
				a[cell] = bits>>cell&1 == 1
			}
			status, valid := want[m.Text(a)]
			if v := m.Check(a); v.Valid() != valid || valid && v.Status != status {
				t.Fatalf("%sgot %s, want %q", m.Text(a), v.Status, status)
			}
		}
	}
}

func TestRoutesAcrossAnEmptyRoomAreBinomial(t *testing.T) {
	m := Maze{Width: 60, Height: 50, Walls: make([]bool, 3000), Goal: 2999}
	if got, want := m.CountRoutes(), new(big.Int).Binomial(59+49, 49); got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSymmetriesKeepRoutes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m := Scatter(6, 0.25, rng)
		m.Width, m.Height = 9, 4
		want := m.Check(m.Mark(m.RandomRoute(rng)))
		if want.Status != Shortest && want.Status != Unreachable {
			t.Fatalf("a random route is %s", want.Status)
		}
		turned, a := m.Transform(rapid.IntRange(0, Symmetries-1).Draw(t, "symmetry"), m.Mark(m.Route()))
		if got := turned.Check(a); got.Status != want.Status || got.Optimal != want.Optimal || turned.CountRoutes().Cmp(m.CountRoutes()) != 0 {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestSymmetriesDiffer(t *testing.T) {
	m, _ := parse(t, "SG./.../...")
	seen := map[string]bool{}
	for s := range Symmetries {
		turned, _ := m.Transform(s, nil)
		seen[turned.Text(nil)] = true
	}
	if len(seen) != Symmetries {
		t.Errorf("only %d distinct images", len(seen))
	}
}

func TestEditsLeaveTheOriginalAndTheEnds(t *testing.T) {
	m, _ := parse(t, "S.#G")
	edited := m.WithWall(1, true).WithWall(0, true).WithWall(2, false).WithEndMoved(3, 1).WithEndMoved(3, 0).WithEndMoved(3, 2)
	if got := m.Text(nil) + edited.Text(nil); got != "S.#G\nS#G.\n" {
		t.Errorf("got %q", got)
	}
}
