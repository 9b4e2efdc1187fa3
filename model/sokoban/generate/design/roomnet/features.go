package roomnet

import (
	"math"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/style"
)

// Condition is what the network is conditioned on: all that it is told about the level that a room is for.
type Condition struct {
	Boxes int
	Depth int // 0 leaves it open
	style.Style
	// Transform maps the room onto itself, and cells that it maps onto each other are drawn as one.
	Transform sokoban.Symmetry
	// FewOnGoals says that at most a third of the boxes start on goals.
	FewOnGoals bool
	// KeepWalls says that no masked cell is a wall.
	KeepWalls bool
}

// A token is what a cell of a room holds.
type token uint8

const (
	wall token = iota
	floor
	goal
	masked
	numTokens = int(masked)
)

var tiles = [...]sokoban.Tile{sokoban.Wall, sokoban.Floor, sokoban.Goal, sokoban.Masked}

func tokenOf(t sokoban.Tile) token { return token(slices.Index(tiles[:], t.Ground())) }

// shape is the size of a grid. The cells inside a board's border lie in its top left corner.
type shape struct{ width, height int }

// gridSides are few, so that there are few programs to compile.
var gridSides = []int{6, 8, 10, 12, 15, 18, MaxSide - 2}

// shapeOf is the grid for a board.
func shapeOf(width, height int) shape {
	across, _ := slices.BinarySearch(gridSides, width-2)
	down, _ := slices.BinarySearch(gridSides, height-2)
	return shape{gridSides[across], gridSides[down]}
}

func (s shape) cells() int { return s.width * s.height }

// place is where a cell of a board lies on the grid.
func (s shape) place(b sokoban.Board, cell int) int {
	return (cell/b.Width-1)*s.width + cell%b.Width - 1
}

// inner lists the cells inside a board's border.
func inner(b sokoban.Board) []int {
	cells := make([]int, 0, len(b.Tiles))
	for row := 1; row < b.Height-1; row++ {
		for col := 1; col < b.Width-1; col++ {
			cells = append(cells, row*b.Width+col)
		}
	}
	return cells
}

// A cell's features are its token, one-hot, and then these.
const (
	notWallFeature = numTokens + 1 + iota
	boxFeature
	cellFeatures

	boardFeatures = 23
)

// encode writes the network's inputs. It is shown the boxes that the board has, and not the player.
func (n *Net) encode(in [][]float32, b sokoban.Board, condition Condition) {
	s := shapeOf(b.Width, b.Height)
	perCell := len(in[0]) / s.cells()
	var count [masked + 1]float64
	placed := 0.0
	for _, cell := range inner(b) {
		t := b.Tiles[cell]
		features := in[0][s.place(b, cell)*perCell:][:perCell]
		features[tokenOf(t)] = 1
		count[tokenOf(t)]++
		switch {
		case n.earlier():
		case t == sokoban.Masked && condition.KeepWalls:
			features[notWallFeature] = 1
		case t.HasBox():
			features[boxFeature] = 1
			placed++
		}
	}
	numbers := features(b, condition, count, placed)
	if n.earlier() {
		numbers = n.earlierFeatures(b, condition, count)
	}
	for i, x := range numbers {
		in[1][i] = float32(x)
	}
}

func features(b sokoban.Board, condition Condition, count [masked + 1]float64, placed float64) []float64 {
	width, height := float64(b.Width-2), float64(b.Height-2)
	boxes := float64(condition.Boxes)
	goalsLeft := boxes - count[goal]
	told := flag(condition.Depth > 0)
	logDepth := math.Log(float64(max(1, condition.Depth)))
	return []float64{
		math.Log(boxes) / 2, math.Log(width / 8), math.Log(height / 8),
		min(goalsLeft, 6) / 3, flag(goalsLeft == 0), min(2, 4*goalsLeft/(count[masked]+1)),
		count[masked] / (width * height), (count[floor] + count[goal]) / style.UsualFloor(b.Width, b.Height, condition.Boxes),
		1 - placed/boxes, flag(condition.FewOnGoals), flag(condition.KeepWalls && count[masked] > 0),
		told, told * logDepth / 2, told * (logDepth - math.Log(boxes)),
		flag(condition.Symmetry == style.NoSymmetry), flag(condition.Symmetry == style.Mirror), flag(condition.Symmetry == style.HalfTurn), flag(condition.Symmetry == style.QuarterTurn),
		flag(condition.Transform == sokoban.FlipHorizontal) - flag(condition.Transform == sokoban.FlipVertical),
		flag(condition.Goals == style.Together), flag(condition.Goals == style.Apart),
		flag(condition.Room == style.Tight), flag(condition.Room == style.Roomy),
	}
}

func flag(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

const (
	earlierSide          = 16
	earlierBoxes         = 10
	earlierCellFeatures  = numTokens + 1
	earlierBoardFeatures = 9 + earlierBoxes
)

// earlierFeatures are those of the earlier family, which knows no style. Deep is, for
// each number of boxes, the most depth that it may be asked for.
func (n *Net) earlierFeatures(b sokoban.Board, condition Condition, count [masked + 1]float64) []float64 {
	width, height := float64(b.Width-2), float64(b.Height-2)
	boxes := float64(condition.Boxes)
	known := min(condition.Boxes, earlierBoxes) - 1
	depth := float64(max(1, min(max(condition.Depth, condition.Boxes), n.Deep[known])))
	oneHot := make([]float64, earlierBoxes)
	oneHot[known] = 1
	return append([]float64{
		boxes / 5, (boxes - count[goal]) / 3, count[floor] / 15, count[masked] / (width * height),
		width / 8, height / 8, depth / 16, depth / boxes / 3, math.Log(depth) / 2,
	}, oneHot...)
}
