package diffusion

import "math/rand/v2"

// HideCount masks n cells of a grid, chosen at random.
func HideCount[T ~uint8](grid []T, mask T, n int, rng *rand.Rand) {
	for cell := range grid {
		if rng.IntN(len(grid)-cell) < n {
			grid[cell] = mask
			n--
		}
	}
}

// HideShare masks each cell with the given probability, and says how many it
// masked. It leaves alone the cells marked in given, which may be nil.
func HideShare[T ~uint8](grid []T, mask T, probability float64, given []bool, rng *rand.Rand) (hidden int) {
	for cell := range grid {
		if (given == nil || !given[cell]) && rng.Float64() < probability {
			grid[cell] = mask
			hidden++
		}
	}
	return hidden
}

// Stratified draws from the ith of n equal parts of [0, 1). Spreading a batch's
// noise levels this way lowers the variance of its gradient.
func Stratified(i, n int, rng *rand.Rand) float64 { return (float64(i) + rng.Float64()) / float64(n) }
