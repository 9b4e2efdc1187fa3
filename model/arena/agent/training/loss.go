package training

import (
	"math"
	"math/rand/v2"
	"slices"

	"unmask/model/arena"
	"unmask/model/arena/agent/internal/world"
	"unmask/model/arena/pixel"
	"unmask/model/nn/graph"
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
	// encoderPull is the share of a prediction's error that the encoder of its target feels.
	encoderPull = 0.25
)

// plainShare of a general model's pictures have the standard set's looks.
const plainShare = 0.35

// observe draws a position. For a general model every picture has looks of its own,
// also within a walk, so that only what is on the board can be predicted.
func (c course) observe(o *pixel.Observation, e arena.Example, rng *rand.Rand) {
	if c.General && rng.Float64() >= plainShare {
		e.ObserveThemed(o, int(rng.Int32()))
	} else {
		e.Observe(o)
	}
}

func (c course) symmetry(rng *rand.Rand) int {
	if c.General {
		return rng.IntN(arena.Symmetries)
	}
	return 0
}

// exampleLoss trains the heads on encoded frames. Its inputs are the patches,
// then the labels.
func (c course) exampleLoss(n world.Network, boards int) []term {
	return c.headLoss(n, n.Encode(n.Patches(boards)))
}

func (c course) feedExample(in [][]float32, e arena.Example, rng *rand.Rand) {
	var o pixel.Observation
	e = e.Transform(c.symmetry(rng))
	c.observe(&o, e, rng)
	c.cut.Patches(in[0], &o)
	c.feedLabels(in[1:], e)
}

// walkLoss trains the dynamics along walks, and the heads on where those are
// imagined to end. Its inputs are the first patches and the noise; for each
// step the actions, the next patches and which of them changed; for a general
// model a whole picture and its cut; then the labels.
func (c course) walkLoss(n world.Network, boards int) []term {
	rows := boards * c.cut.Cells()
	seen := n.Encode(n.Patches(boards))
	imagined := n.Add(seen, n.Input(rows, world.Channels))
	var terms []term
	for range arena.WalkSteps {
		imagined = n.Imagine(imagined, n.Input(boards, pixel.Actions))
		next := n.Encode(n.Patches(boards))
		changed := n.Input(rows, 1)
		target := n.Detach(next)
		if c.General { // the encoder has to drop the looks, which cannot be predicted
			target = n.Add(n.Affine(target, 1-encoderPull, 0), n.Affine(next, encoderPull, 0))
		}
		miss := n.Add(imagined, n.Affine(target, -1, 0))
		// The few cells that change count extra, or copying the rest would drown them.
		misses := n.Mul(meanProduct(n, miss, miss), n.Affine(changed, changeWeight-1, 1))
		// Without this contrast the encoder could make "no change" the right answer.
		likeness := n.Gate(meanProduct(n, seen, next), changed)
		terms = append(terms, term{"dynamics_loss", 0.5, n.Sum(misses)}, term{"contrast_loss", 0.5, n.Sum(likeness)})
		seen = next
	}
	if c.General {
		terms = append(terms, term{"scale_loss", 1, crossEntropy(n, n.Scale(n.Pictures(boards)))})
	}
	return append(terms, c.headLoss(n, n.Detach(imagined))...)
}

// meanProduct is the mean of x × y along each row: for latents, their cosine.
func meanProduct(n world.Network, x, y graph.Value) graph.Value {
	return n.Pool(n.Mul(x, y).Reshape(x.Len(), 1), x.Cols, 1/float32(x.Cols))
}

func (c course) feedWalk(in [][]float32, w arena.Walk, rng *rand.Rand) {
	var shown, before, after pixel.Observation
	w = w.Transform(c.symmetry(rng))
	c.observe(&shown, w.Positions[0], rng)
	c.cut.Patches(in[0], &shown)
	for i := range in[1] {
		in[1][i] = float32(noise * rng.NormFloat64())
	}
	w.Positions[0].Observe(&before)
	in = in[2:]
	for step, action := range w.Actions {
		actions, patches, changed := in[0], in[1], in[2]
		actions[action] = 1
		c.observe(&shown, w.Positions[step+1], rng)
		c.cut.Patches(patches, &shown)
		w.Positions[step+1].Observe(&after)
		for cell := range changed {
			changed[cell] = indicator(c.cut.Changed(&before.Board, &after.Board, cell))
		}
		before = after
		in = in[3:]
	}
	if c.General {
		world.Whole.Patches(in[0], &shown)
		in[1][slices.Index(c.Cuts(), c.cut)] = 1
		in = in[2:]
	}
	c.feedLabels(in, w.Positions[arena.WalkSteps])
}

// crossEntropy declares the targets of logits.
func crossEntropy(n world.Network, logits graph.Value) graph.Value {
	return n.Sum(n.CrossEntropy(logits, n.Input(logits.Rows, logits.Cols)))
}

func (c course) headLoss(n world.Network, z graph.Value) []term {
	heads := n.Judge(z)
	policy, distance, deadEnd := heads[0], heads[1], heads[2]
	best := n.Input(policy.Rows, policy.Cols)
	wrong := n.Sum(n.CrossEntropy(policy, best))
	terms := []term{{"policy_loss", 1, wrong}, {"distance_loss", 0.4, crossEntropy(n, distance)}, {"dead_end_loss", 0.7, crossEntropy(n, deadEnd)}}
	if c.General {
		// Less the loss among the best actions alone, this is −ln of their probability together.
		// The policy may then prefer one of two equal ways, and a tree search need not try both.
		among := n.Sum(n.CrossEntropy(n.Add(policy, n.Input(policy.Rows, policy.Cols)), best))
		terms[0].sum = n.Add(wrong, n.Affine(among, -1, 0))
	}
	return terms
}

// feedLabels sets the three heads' targets, and for a general model what rules out the other actions.
func (c course) feedLabels(in [][]float32, e arena.Example) {
	policy, distance, deadEnd := in[0], in[1], in[2]
	for a, best := range e.Best {
		policy[a] = indicator(best)
		if c.General && !best {
			in[3][a] = -50
		}
	}
	normalise(policy)

	distance[0] = indicator(e.Moves == 0)
	// Blurring a distance over its neighbours lets each label teach them too.
	moves := float64(min(e.Moves, len(distance)-1))
	for d := 1; d < len(distance) && e.Moves > 0; d++ {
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
