package training

import (
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/agent/internal/world"
	"unmask/model/arena"
	"unmask/model/arena/pixel"
	"unmask/model/internal/engine/graph"
)

// A term is one part of the loss, summed over a run's boards.
type term struct {
	name   string
	weight float32
	sum    graph.Value
}

const (
	// noise is added to the first latent of a walk, so that the dynamics learn
	// to pull their own errors back.
	noise        = 0.2
	changeWeight = 3
)

// exampleLoss trains the heads on encoded frames. Its inputs are the patches,
// then the labels.
func exampleLoss(n world.Network, boards int) []term {
	return headLoss(n, n.Encode(n.Input(boards*world.Cells, world.PatchValues)))
}

func feedExample(in [][]float32, e arena.Example) {
	feedPatches(in[0], e)
	feedLabels(in[1:], e)
}

func feedPatches(patches []float32, e arena.Example) {
	var o pixel.Observation
	e.Observe(&o)
	world.Patches(patches, &o)
}

// walkLoss trains the dynamics along walks, and the heads on where those are
// imagined to end. Its inputs are the first patches and the noise; for each
// step the actions, the next patches and which of them changed; then the labels.
func walkLoss(n world.Network, boards int) []term {
	rows := boards * world.Cells
	seen := n.Encode(n.Input(rows, world.PatchValues))
	imagined := n.Add(seen, n.Input(rows, world.Channels))
	var terms []term
	for range arena.WalkSteps {
		imagined = n.Imagine(imagined, n.Input(boards, pixel.Actions))
		next := n.Encode(n.Input(rows, world.PatchValues))
		changed := n.Input(rows, 1)
		miss := n.Add(imagined, n.Affine(n.Detach(next), -1, 0))
		// The few cells that change count extra, or copying the rest would drown them.
		misses := n.Mul(meanProduct(n, miss, miss), n.Affine(changed, changeWeight-1, 1))
		// Without this contrast the encoder could make "no change" the right answer.
		likeness := n.Gate(meanProduct(n, seen, next), changed)
		terms = append(terms, term{"dynamics_loss", 0.5, n.Sum(misses)}, term{"contrast_loss", 0.5, n.Sum(likeness)})
		seen = next
	}
	return append(terms, headLoss(n, n.Detach(imagined))...)
}

// meanProduct is the mean of x × y along each row: for latents, their cosine.
func meanProduct(n world.Network, x, y graph.Value) graph.Value {
	return n.Pool(n.Mul(x, y).Reshape(x.Len(), 1), x.Cols, 1/float32(x.Cols))
}

func feedWalk(in [][]float32, w arena.Walk, rng *rand.Rand) {
	before := in[0]
	feedPatches(before, w.Positions[0])
	for i := range in[1] {
		in[1][i] = float32(noise * rng.NormFloat64())
	}
	for step, action := range w.Actions {
		actions, after, changed := in[2+3*step], in[3+3*step], in[4+3*step]
		actions[action] = 1
		feedPatches(after, w.Positions[step+1])
		for cell := range changed {
			from, to := cell*world.PatchValues, (cell+1)*world.PatchValues
			changed[cell] = indicator(!slices.Equal(before[from:to], after[from:to]))
		}
		before = after
	}
	feedLabels(in[2+3*arena.WalkSteps:], w.Positions[arena.WalkSteps])
}

func headLoss(n world.Network, z graph.Value) []term {
	miss := func(logits graph.Value) graph.Value {
		return n.Sum(n.CrossEntropy(logits, n.Input(logits.Rows, logits.Cols)))
	}
	policy, distance, deadEnd := n.Judge(z)
	return []term{{"policy_loss", 1, miss(policy)}, {"distance_loss", 0.4, miss(distance)}, {"dead_end_loss", 0.7, miss(deadEnd)}}
}

// feedLabels sets the three heads' targets.
func feedLabels(in [][]float32, e arena.Example) {
	policy, distance, deadEnd := in[0], in[1], in[2]
	for a, best := range e.Best {
		policy[a] = indicator(best)
	}
	normalise(policy)

	distance[0] = indicator(e.Moves == 0)
	// Blurring a distance over its neighbours lets each label teach them too.
	moves := float64(min(e.Moves, world.Distances-1))
	for d := 1; d < world.Distances && e.Moves > 0; d++ {
		if miss := (float64(d) - moves) / (0.4 + 0.05*moves); math.Abs(miss) < 4 {
			distance[d] = float32(math.Exp(-miss * miss / 2))
		}
	}
	normalise(distance)

	deadEnd[0], deadEnd[1] = indicator(e.Moves != arena.DeadEnd), indicator(e.Moves == arena.DeadEnd)
}

func indicator(yes bool) float32 {
	if yes {
		return 1
	}
	return 0
}

// normalise makes a row sum to 1. A row of zeros stays so, and is skipped.
func normalise(row []float32) {
	var sum float32
	for _, v := range row {
		sum += v
	}
	for i := 0; i < len(row) && sum > 0; i++ {
		row[i] /= sum
	}
}
