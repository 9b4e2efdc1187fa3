package metrics

import (
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/sokoban"
)

// Baseline is a source of boards that needs no model.
type Baseline struct {
	Name  string
	Most  int // the number of boards that it has
	Board func(i int, rng *rand.Rand) sokoban.Board
}

// Baselines lists what a model should be measured beside: the held-out levels, and those with
// less and less left of them. With only the statistics at hand there is just the last.
func (r *Reference) Baselines() []Baseline {
	const scattered = "random walls and pieces"
	if r.levels == nil {
		return []Baseline{{scattered, math.MaxInt, r.scattered}}
	}
	return []Baseline{
		{"held-out levels", r.HeldOut, func(i int, _ *rand.Rand) sokoban.Board { return r.levels.Valid[i] }},
		{"real walls, random pieces", r.HeldOut, func(i int, rng *rand.Rand) sokoban.Board { return shuffled(r.levels.Valid[i], false, rng) }},
		{scattered, r.HeldOut, func(i int, rng *rand.Rand) sokoban.Board { return shuffled(r.levels.Valid[i], true, rng) }},
	}
}

// shuffled permutes the tiles inside the border, with or without the walls.
func shuffled(b sokoban.Board, walls bool, rng *rand.Rand) sokoban.Board {
	b = b.Clone()
	cells := b.Cells(func(cell int) bool { return !b.OnBorder(cell) && (walls || b.Tiles[cell] != sokoban.Wall) })
	rng.Shuffle(len(cells), func(i, j int) { b.Tiles[cells[i]], b.Tiles[cells[j]] = b.Tiles[cells[j]], b.Tiles[cells[i]] })
	return b
}

// scattered places Boxoban's pieces, and as many walls as one of its levels has.
func (r *Reference) scattered(_ int, rng *rand.Rand) sokoban.Board {
	inner := sokoban.Board{Width: r.Width - 2, Height: r.Height - 2}
	floor := r.Width*r.Height - int(r.Walls.Quantile(rng.Float64()))
	inner.Tiles = append(slices.Repeat([]sokoban.Tile{sokoban.Box, sokoban.Goal}, 4), sokoban.Player)
	for cell := len(inner.Tiles); cell < inner.Width*inner.Height; cell++ {
		inner.Tiles = append(inner.Tiles, sokoban.Wall)
		if cell < floor {
			inner.Tiles[cell] = sokoban.Floor
		}
	}
	return shuffled(inner.Centred(r.Width, r.Height), true, rng)
}
