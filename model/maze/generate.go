package maze

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"unmask/model/internal/valid"
)

// The sides that Generate accepts, and the benchmark's.
const (
	MinGeneratedSide = 8
	MaxGeneratedSide = 100
	BenchmarkSide    = 30
)

// CheckGeneratedSide says why Generate would refuse a side.
func CheckGeneratedSide(side int) error {
	return valid.Within("a generated maze's side", side, MinGeneratedSide, MaxGeneratedSide)
}

// minLength is the fewest cells on a generated maze's shortest route. It is the
// benchmark's 110 at side 30, and grows as routes do in random walls that only
// just let them through, so that such mazes are about equally rare at any side.
func minLength(side int) int {
	return int(math.Round(110 * math.Pow(float64(side)/BenchmarkSide, 1.15)))
}

// scattered makes a maze as in the benchmark. Each
// cell is a wall by independent chance, and grids are drawn until one holds
// a long route: at least minLength, and often a few cells more.
func scattered(ctx context.Context, side int, rng *rand.Rand) (Maze, error) {
	m := Empty(side)
	// The benchmark's lengths fall off above 110 with a mean excess of 5.
	steps := minLength(side) - 1 + int(min(rng.ExpFloat64(), 4)*float64(side)/6)
	var s search
	for ctx.Err() == nil {
		scatter(m.Walls, 0.3+0.2*rng.Float64(), rng)
		from := rng.IntN(m.Cells())
		m.Walls[from] = false
		s.run(m, from)
		if 2*s.reach() < steps {
			continue
		}
		// The cell farthest from any cell is about the best end for a long route.
		s.run(m, s.order[len(s.order)-1])
		if s.reach() < steps {
			continue
		}
		m.Goal = s.pick(steps, s.reach(), rng)
		s.run(m, m.Goal)
		m.Start = s.pick(steps, steps, rng)
		return m, nil
	}
	return Maze{}, ctx.Err()
}

// reach is the distance to the farthest cell.
func (s *search) reach() int { return s.distance[s.order[len(s.order)-1]] }

// pick draws one of the cells whose distance is from near to far.
func (s *search) pick(near, far int, rng *rand.Rand) int {
	first := func(distance int) int {
		return sort.Search(len(s.order), func(i int) bool { return s.distance[s.order[i]] >= distance })
	}
	return s.order[first(near)+rng.IntN(first(far+1)-first(near))]
}

// Scatter makes a square maze with the given share of walls and its ends
// anywhere, so that the goal may be out of reach. The side is at least 2.
func Scatter(side int, density float64, rng *rand.Rand) Maze {
	m := Empty(side)
	scatter(m.Walls, density, rng)
	m.Start = rng.IntN(m.Cells())
	m.Goal = (m.Start + 1 + rng.IntN(m.Cells()-1)) % m.Cells()
	m.Walls[m.Start], m.Walls[m.Goal] = false, false
	return m
}

// scatter spends one random byte on a cell, since Generate draws hundreds of
// grids for each that it keeps.
func scatter(walls []bool, density float64, rng *rand.Rand) {
	below := uint8(min(255, math.Round(256*density)))
	for cells := range slices.Chunk(walls, 8) {
		bits := rng.Uint64()
		for i := range cells {
			cells[i] = uint8(bits>>(8*i)) < below
		}
	}
}

// Empty is a square room with its ends in opposite corners.
func Empty(side int) Maze {
	return Maze{Width: side, Height: side, Walls: make([]bool, side*side), Goal: side*side - 1}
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
