package roomnet

import (
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/style"
)

// The shares of a batch that practise each use of the network. The rest draws rooms from random masks.
const (
	startShare   = 0.1  // nothing is masked
	furnishShare = 0.08 // the walls are known
	patchShare   = 0.2
)

const (
	// untoldShare is how often each part of a condition is left open.
	untoldShare = 0.2
	// depthNoise blurs the depth, which with the size would otherwise tell the network which level it is.
	depthNoise = 0.15
	// boxesShare is how often some boxes are shown.
	boxesShare = 0.3
	// startWeight is that of the start head's loss, beside the tile head's.
	startWeight = 0.5
)

// condition tells the network about an example, turned as b is.
func (l example) condition(b sokoban.Board, rng *rand.Rand) Condition {
	told := func() bool { return rng.Float64() >= untoldShare }
	condition := Condition{Boxes: l.Boxes}
	if l.Depth > 0 && told() {
		condition.Depth = max(1, int(math.Round(float64(l.Depth)*math.Exp(depthNoise*rng.NormFloat64()))))
	}
	if told() {
		condition.Symmetry, condition.Transform = style.SymmetryOf(b)
	}
	if told() {
		condition.Goals = l.Goals
	}
	if told() {
		condition.Room = l.Room
	}
	condition.FewOnGoals = b.Count().Placed <= l.Boxes/3 && told()
	return condition
}

// hide chooses the cells to mask. The kind of mask follows from x, which runs from 0 to 1.
func hide(b sokoban.Board, condition *Condition, x float64, rng *rand.Rand) (cells []int) {
	const randomFrom = startShare + furnishShare + patchShare
	share := (x - randomFrom) / (1 - randomFrom)
	switch {
	case x < startShare:
		return nil
	case x < startShare+furnishShare:
		condition.KeepWalls = true
		share = rng.Float64()
	case x < randomFrom:
		for range 1 + len(b.Tiles)/60 {
			cells = append(cells, Patch(b, rng.IntN(len(b.Tiles)), 2+rng.IntN(3), 2+rng.IntN(3), rng)...)
		}
		return cells
	}
	for _, cell := range inner(b) {
		first := cell == slices.Min(condition.Transform.Orbit(b, cell))
		if first && rng.Float64() < share && (!condition.KeepWalls || b.Tiles[cell] != sokoban.Wall) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// encodeExample writes one board's inputs, and the targets of both heads.
func (n *Net) encodeExample(in [][]float32, l example, b sokoban.Board, x, weight float64, rng *rand.Rand) {
	condition := l.condition(b, rng)
	shown := b.Clone()
	placed := 0.0
	if rng.Float64() < boxesShare {
		placed = rng.Float64()
	}
	for cell, t := range b.Tiles {
		if !t.HasBox() || rng.Float64() >= placed {
			shown.Tiles[cell] = t.Ground()
		}
	}
	hidden := hide(b, &condition, x, rng)
	condition.Paint(shown, sokoban.Masked, hidden...)
	n.encode(in, shown, condition)

	// A large board counts for more than a small one, but less than in proportion.
	cells := inner(b)
	area := float64(len(cells))
	weight *= math.Sqrt(area / 64)
	tileWeight := float32(4 * weight / max(float64(shown.Count().Masked), area/8))
	pieceWeight := float32(4 * startWeight * weight / area)
	s := shapeOf(b.Width, b.Height)
	for _, cell := range cells {
		place := s.place(b, cell)
		t := b.Tiles[cell]
		if shown.Tiles[cell] == sokoban.Masked {
			in[2][place*numTokens+int(tokenOf(t))] = tileWeight
		}
		switch {
		case shown.Tiles[cell].HasBox() || shown.Tiles[cell] == sokoban.Wall:
		case t.HasBox():
			in[3][place*numPieces+boxPiece] = pieceWeight
		case t.HasPlayer():
			in[3][place*numPieces+playerPiece] = pieceWeight
		default:
			in[3][place*numPieces+noPiece] = pieceWeight
		}
	}
}
