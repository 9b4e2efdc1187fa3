package maze

import (
	"context"
	"math/rand/v2"
	"slices"

	"unmask/model/internal/valid"
)

// Style is a kind of generated maze.
type Style string

// The styles. The empty one is Scattered.
const (
	Scattered Style = "scattered" // the benchmark's: each cell is a wall by chance
	Corridors Style = "corridors" // passages one cell wide, with one way between any two cells
)

// Styles lists the styles.
func Styles() []Style { return []Style{Scattered, Corridors} }

func (s Style) check() error {
	if s == "" {
		return nil
	}
	return valid.OneOf("style", s, Styles()...)
}

// Generate makes maze number index of a seed's series in this style.
func (s Style) Generate(ctx context.Context, side int, seed uint64, index int) (Maze, error) {
	if err := s.check(); err != nil {
		return Maze{}, err
	}
	if s != Corridors {
		return Generate(ctx, side, seed, index)
	}
	if err := CheckGeneratedSide(side); err != nil {
		return Maze{}, err
	}
	return carve(side, seriesRand(side, seed, index)), ctx.Err()
}

// carve digs by a random depth-first search, from corner to corner inside an outer
// wall. Junctions lie on odd rows and columns, so at an even side that wall is thicker to the right and below.
func carve(side int, rng *rand.Rand) Maze {
	n := (side - 1) / 2
	junctions := Empty(n)
	cellOf := func(junction int) int { return (2*(junction/n)+1)*side + 2*(junction%n) + 1 }
	m := Maze{Width: side, Height: side, Walls: slices.Repeat([]bool{true}, side*side), Start: cellOf(0), Goal: cellOf(n*n - 1)}
	trail := []int{rng.IntN(n * n)}
	for len(trail) > 0 {
		here := trail[len(trail)-1]
		m.Walls[cellOf(here)] = false
		var ways []Direction
		for d, next := range junctions.Beside(here) {
			if next >= 0 && m.Walls[cellOf(next)] {
				ways = append(ways, Direction(d))
			}
		}
		if ways == nil {
			trail = trail[:len(trail)-1]
			continue
		}
		d := ways[rng.IntN(len(ways))]
		next := junctions.Beside(here)[d]
		m.Walls[m.Beside(cellOf(here))[d]] = false
		trail = append(trail, next)
	}
	return m
}
