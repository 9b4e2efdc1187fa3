package pull

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
	"unmask/model/sokoban/internal/bitboard"
	"unmask/model/sokoban/solver"
)

// The solver's proofs check the beam's levels, the distances, and the solver's own bounds.
func TestAStartComesWithItsSolution(t *testing.T) {
	found := 0
	rapid.Check(t, func(rt *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
		room := sokoban.NewBoard(6+rng.IntN(24-5), 6)
		inner := room.Cells(room.Free)
		rng.Shuffle(len(inner), func(i, j int) { inner[i], inner[j] = inner[j], inner[i] })
		for _, cell := range inner[:len(inner)/6] {
			room.Tiles[cell] = sokoban.Wall
		}
		boxes := 1 + rng.IntN(2)
		for _, cell := range inner[len(inner)-boxes:] {
			room.Tiles[cell] = sokoban.Goal
		}
		room = room.Transform(sokoban.Symmetry(rng.IntN(2)))
		want := Criteria{Worth: make([]float64, len(room.Tiles)), Locked: make([]bool, len(room.Tiles))}
		for cell := range want.Worth {
			want.Worth[cell] = rng.Float64()
			want.Locked[cell] = rng.IntN(4) == 0
		}
		r := NewRoom(room)
		b, solution := r.Start(t.Context(), want, rng)
		if solution == "" {
			return
		}
		found++
		if end, _, err := b.Replay(solution); err != nil || !end.Solved() || b.Count().Boxes != boxes {
			rt.Fatalf("%q does not solve\n%s", solution, b)
		}
		nearest := 0
		for cell, tile := range b.Tiles {
			if tile.Ground() != room.Tiles[cell] || tile == sokoban.BoxOnGoal || tile == sokoban.Box && want.Locked[cell] {
				rt.Fatalf("cell %d is not as wanted:\n%s", cell, b)
			}
			if tile == sokoban.Box {
				nearest += r.Distance[cell]
			}
		}
		pushes, moves := solver.Least(b)
		fewest := solver.Solve(t.Context(), b, solver.Budget{}).Pushes
		if nearest < boxes || nearest > pushes || pushes > fewest || moves > solver.FewestMoves(t.Context(), b, solver.Budget{}).Moves {
			rt.Fatalf("distances of %d, bounds of %d and %d, and %d pushes:\n%s", nearest, pushes, moves, fewest, b)
		}
	})
	if found == 0 {
		t.Error("no room had a start")
	}
}

func TestAGoalRoundACornerIsStuck(t *testing.T) {
	room := sokoban.MustParse("########\n#.######\n#      #\n###..  #\n###    #\n########")
	if got := NewRoom(room).Stuck(); !slices.Equal(got, []int{9}) {
		t.Errorf("stuck: %v", got)
	}
}

func TestTheRelaxedGameCountsParkings(t *testing.T) {
	for text, want := range map[string]int{
		"#########\n#       #\n#@$ $ ..#\n#       #\n#########": 0,
		"########\n#####  #\n#.@$   #\n########":                1,
	} {
		level := sokoban.MustParse(text)
		b := newBeam(NewRoom(level), Criteria{Worth: make([]float64, len(level.Tiles))}, nil)
		if parkings, _ := b.playRelaxed(b.lockedBoxes, bitboard.Of[words](level.Player())); parkings != want {
			t.Errorf("%d parkings, not %d:\n%s", parkings, want, level)
		}
	}
}
