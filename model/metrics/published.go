package metrics

// Paper names the source of the published figures.
const Paper = "Baghal, Solvable Sokoban Without a Solver via Diffusion, arXiv:2608.15958"

// Figures that the paper gives for its fully trained model, sampled plainly in
// random order at temperature 1.
const (
	PublishedSolvable     = 0.774
	PublishedFixedByOne   = 0.945 // of the boards that are not solvable
	PublishedNeedTwo      = 0.004 // or more, of all boards
	PublishedFixingWall   = 0.50  // median probability at reveal of a wall whose removal repairs
	PublishedOtherWall    = 0.96  // and of any other interior wall
	PublishedNearestBoard = 12    // median distance in cells
)

// PublishedJSD is the paper's divergence and floor by sample size.
func PublishedJSD() []JSDPoint {
	return []JSDPoint{
		{250, .2166, .2142},
		{500, .1675, .1647},
		{1000, .1265, .1256},
		{2000, .0937, .0919},
		{5000, .0596, .0586},
		{10_000, .0412, .0404},
		{20_000, .0278, .0271},
		{50_000, .0162, .0156},
	}
}
