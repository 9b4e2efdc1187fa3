package depth

import (
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/sokoban/solver"
)

// naive searches forward over single moves on plain boards, paying 1 to push another box than the last.
func naive(b sokoban.Board) (turns int, solvable bool) {
	type state struct {
		board string
		last  int
	}
	seen := map[state]bool{}
	for layer := []state{{b.String(), -1}}; len(layer) > 0; turns++ {
		var next []state
		for i := 0; i < len(layer); i++ {
			s := layer[i]
			if seen[s] {
				continue
			}
			seen[s] = true
			at := sokoban.MustParse(s.board)
			if at.Solved() {
				return turns, true
			}
			for d := range sokoban.Direction(4) {
				c := at.Clone()
				switch to, pushed := c.Step(c.Player(), d); {
				case pushed && c.Player() != s.last:
					next = append(next, state{c.String(), c.Neighbour(c.Player(), d)})
				case pushed:
					layer = append(layer, state{c.String(), c.Neighbour(c.Player(), d)})
				case to != at.Player():
					layer = append(layer, state{c.String(), s.last})
				}
			}
		}
		layer = next
	}
	return 0, false
}

// randomRoom has a 5×4 chamber. A tail along two sides makes its rectangle need a wider bitboard.
func randomRoom(rng *rand.Rand, side, goals int) (room sokoban.Board, floor []int) {
	room = sokoban.Board{Width: side, Height: side, Tiles: make([]sokoban.Tile, side*side)}
	top, left := side-5, side-6
	for cell := range room.Tiles {
		row, col := cell/side, cell%side
		switch {
		case room.OnBorder(cell):
		case row >= top && col >= left && rng.IntN(6) > 0:
			room.Tiles[cell] = sokoban.Floor
			floor = append(floor, cell)
		case row == 1 && side > 7, col == side-2 && row < top:
			room.Tiles[cell] = sokoban.Floor
		}
	}
	rng.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] })
	for _, cell := range floor[:goals] {
		room.Tiles[cell] = sokoban.Goal
	}
	return room, floor
}

func setUp(room sokoban.Board, boxes []int, player int) sokoban.Board {
	b := room.Clone()
	for _, cell := range boxes {
		b.Tiles[cell] = b.Tiles[cell].With(sokoban.Box)
	}
	b.Tiles[player] = b.Tiles[player].With(sokoban.Player)
	return b
}

// deepest is the start with the most turns, and its level.
func deepest(t *testing.T, s *Search, room sokoban.Board, r Limits, onGoals int) (Start, sokoban.Board) {
	if s.Explore(t.Context(), room, r) == 0 {
		t.Fatalf("cannot search:\n%s", room)
	}
	start := s.Best(Criteria{Depth: r.Turns, OnGoals: onGoals})
	return start, start.On(room, start.Area[0])
}

func checkSolution(t *testing.T, b sokoban.Board, solution string, turns int) {
	t.Helper()
	if end, played, err := b.Replay(solution); err != nil || !end.Solved() || played != solution || Turns(b, solution) != turns {
		t.Fatalf("%q does not solve this in %d turns (%v):\n%s", solution, turns, err, b)
	}
}

func TestDepthIsThatOfANaiveSearch(t *testing.T) {
	rng, most, unsolvable := rand.New(rand.NewPCG(1, 1)), 0, 0
	var s Search
	for i := range 30 {
		goals := 1 + i%3
		if i >= 18 {
			goals = 1 + i%2
		}
		var room, b sokoban.Board
		var floor []int
		var start Start
		for tries := 0; tries < 200 && start.Depth < 2*goals+1; tries++ {
			room, floor = randomRoom(rng, []int{7, 7, 7, 12, 16}[i/6], goals)
			start, b = deepest(t, &s, room, Limits{Turns: 99, Positions: 1e6}, goals)
		}
		checkSolution(t, b, s.Solution(b, start), start.Depth)
		if want, _ := naive(b); start.Depth != want || !start.Exact {
			t.Fatalf("the deepest start has depth %d, not %d:\n%s", want, start.Depth, b)
		}
		most = max(most, start.Depth)

		for _, b := range []sokoban.Board{b, setUp(room, floor[1:1+goals], floor[1+goals])} {
			want, solvable := naive(b)
			got := Measure(t.Context(), b, 1e6)
			if got.Turns != want || got.Exact != solvable || (got.Status == solver.Unsolvable) == solvable {
				t.Fatalf("got %+v, want depth %d and solvable %v:\n%s", got, want, solvable, b)
			}
			if solvable {
				checkSolution(t, b, got.Solution, want)
			} else {
				unsolvable++
			}
		}
	}
	if most < 6 || unsolvable < 5 {
		t.Errorf("the sample is too tame: depth up to %d, %d unsolvable", most, unsolvable)
	}
}

func TestDepthIsEqualInAllOrientations(t *testing.T) {
	rng, bounds := rand.New(rand.NewPCG(2, 2)), 0
	var s Search
	for i := range 150 {
		room, _ := randomRoom(rng, []int{7, 12, 16}[i%3], 4)
		_, b := deepest(t, &s, room, Limits{Turns: 99, Positions: 1e5}, 4)
		whole := Measure(t.Context(), b, 1e6).Turns
		for _, limit := range []int{100, 1e6} {
			want := Measure(t.Context(), b, limit)
			if !want.Exact {
				bounds++
			}
			if want.Turns > whole {
				t.Fatalf("a lower bound of %d for depth %d:\n%s", want.Turns, whole, b)
			}
			for turned := range sokoban.Symmetries {
				got := Measure(t.Context(), b.Transform(turned), limit)
				if got.Solution = want.Solution; got != want {
					t.Fatalf("symmetry %d gives %+v, not %+v:\n%s", turned, got, want, b)
				}
			}
		}
	}
	if bounds == 0 {
		t.Error("no search was cut short")
	}
}

func TestBeamGivesALowerBound(t *testing.T) {
	room := sokoban.MustParse(`
#########
#       #
# .. .  #
#   #   #
#  . .  #
#       #
#########`)
	var s Search
	start, b := deepest(t, &s, room, Limits{Turns: 99, Positions: 200, Beam: 200}, 0)
	solution := s.Solution(b, start)
	checkSolution(t, b, solution, Turns(b, solution))
	if exact := Measure(t.Context(), b, 1e6); start.Violations != 0 || start.Depth != 5 || !exact.Exact || exact.Turns < 5 {
		t.Errorf("the beam gave %+v, and a whole search %+v", start, exact)
	}
}

func TestUnusedFloor(t *testing.T) {
	b := sokoban.MustParse("######\n#@$ .#\n#  ###\n######")
	if got := UnusedFloor(b, "RR"); got != 2.0/6 {
		t.Errorf("got %v, want 2 cells of 6", got)
	}
}

// The forward solver is the independent count.
func TestBoundsOnPushesAndMovesAreExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	var s Search
	longest := 0
	for i := range 15 {
		room, _ := randomRoom(rng, []int{7, 12, 16}[i%3], 2)
		for _, byMoves := range []bool{false, true} {
			var b sokoban.Board
			bound := 0
			for ; ; bound++ {
				w := Criteria{OnGoals: 2, Pushes: bound + 1}
				if byMoves {
					w.Pushes, w.Moves = 0, bound+1
				}
				s.Explore(t.Context(), room, Limits{Turns: 99, Positions: 1e6, Pushes: w.Pushes, Moves: w.Moves})
				start := s.Best(w)
				if start.Shortfall > 0 {
					break
				}
				b = start.On(room, start.Area[0])
			}
			if bound == 0 {
				continue
			}
			fewest := solver.Solve(t.Context(), b, solver.Budget{}).Pushes
			if byMoves {
				fewest = solver.FewestMoves(t.Context(), b, solver.Budget{}).Moves
			}
			if fewest != bound {
				t.Fatalf("by moves %v: the highest bound met is %d, and the solver needs %d:\n%s", byMoves, bound, fewest, b)
			}
			longest = max(longest, bound)
		}
	}
	if longest < 30 {
		t.Errorf("the sample is too tame: at most %d moves", longest)
	}
}

func TestBestWeighsWorthAndSymmetry(t *testing.T) {
	room := sokoban.MustParse("#######\n#     #\n#     #\n#     #\n# . . #\n#######")
	var s Search
	s.Explore(t.Context(), room, Limits{Turns: 2, Positions: 1e5})
	w := Criteria{Depth: 2, Worth: make([]float32, len(room.Tiles)), Symmetry: sokoban.FlipHorizontal}
	w.Worth[16], w.Worth[25] = 0.3, 0.2
	if got := s.Best(w).Boxes; !slices.Contains(got, 16) || !slices.Contains(got, 25) {
		t.Errorf("boxes on %v, not on the cells of most worth", got)
	}
	w.AsymmetryCost = 1
	if got := s.Best(w).Boxes; !slices.Contains(got, 16) || !slices.Contains(got, 18) {
		t.Errorf("boxes on %v, not on the best mirrored pair", got)
	}
}
