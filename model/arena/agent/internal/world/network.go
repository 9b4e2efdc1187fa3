package world

import (
	"fmt"
	"math"

	"unmask/model/arena/pixel"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
)

// Sizes that every world model shares.
const (
	// Channels is the length of a cell's latent vector.
	Channels = 16

	encoderWidth  = 32
	dynamicsWidth = 48
	headWidth     = 64
	epsilon       = 1e-5
)

// Network adds the parts of a world model to a graph. All its weights but the
// encoder's first serve every cut.
type Network struct {
	*graph.Builder
	Cut    Cut
	config Config
}

// At begins a graph of the network at a cut.
func (c Config) At(cut Cut) Network { return Network{graph.New(), cut, c} }

// Patches declares Encode's input, which Cut.Patches fills.
func (n Network) Patches(boards int) graph.Value {
	return n.Input(boards*n.Cut.Cells(), n.Cut.Values())
}

// Pictures declares Scale's input, which Whole.Patches fills.
func (n Network) Pictures(boards int) graph.Value {
	return n.Input(boards*Whole.Cells(), Whole.Values())
}

// Scale gives the logits [boards, cuts] of which cut suits a picture.
func (n Network) Scale(pictures graph.Value) graph.Value {
	h := n.AddCells(n.pixels("scale.in", pictures), n.weight("scale.position", Whole.Cells(), encoderWidth, graph.Decayed, 0))
	return n.dense("scale.out", n.Norm(n.Pool(n.relu(h), Whole.Cells(), 1), epsilon), len(n.config.Cuts()), graph.Decayed, 0)
}

// Encode turns patches into latents [boards×cells, Channels].
func (n Network) Encode(patches graph.Value) graph.Value {
	name := "encoder.in"
	if n.config.General {
		name = fmt.Sprint(name, ".", n.Cut.Patch)
	}
	return n.Norm(n.dense("encoder.out", n.relu(n.pixels(name, patches)), Channels, graph.Decayed, 1), epsilon)
}

// pixels is a first layer. Patches have a norm near 1, so weights of deviation 1 suit them.
func (n Network) pixels(name string, patches graph.Value) graph.Value {
	w := n.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: patches.Cols, Cols: encoderWidth}, Role: graph.Decayed, Std: 1})
	return n.Linear(patches, w, n.bias(name, encoderWidth, 0))
}

// Imagine predicts the latents that follow one-hot actions [boards, 4].
func (n Network) Imagine(z, actions graph.Value) graph.Value {
	h := z
	for i := range 2 {
		name := fmt.Sprint("dynamics.", i)
		near := n.Conv(h, n.weight(name+".conv", 9*h.Cols, dynamicsWidth, graph.Hidden, 1), n.Cut.Side, n.Cut.Side, n.bias(name+".conv", dynamicsWidth, 0))
		// As a factor, the action switches features on and off from the first step.
		h = n.Mul(n.relu(near), n.Linear(actions, n.weight(name+".action", pixel.Actions, dynamicsWidth, graph.Free, 2)))
	}
	z = n.Linear(h, n.weight("dynamics.change", dynamicsWidth, Channels, graph.Hidden, 0), z)
	// With no path around it, this layer can learn to wipe out small errors,
	// which would otherwise add up along a rollout.
	h = n.relu(n.dense("dynamics.settle", z, headWidth, graph.Hidden, 1))
	return n.Norm(n.dense("dynamics.out", h, Channels, graph.Hidden, 1), epsilon)
}

// Judge returns the logits of the three heads: the policy's [boards, 4],
// the distance's [boards, distances], and [boards, 2] for alive and dead.
func (n Network) Judge(z graph.Value) []graph.Value {
	width := n.config.Width
	x := n.Conv(z, n.weight("stem", 9*Channels, width, graph.Hidden, 1), n.Cut.Side, n.Cut.Side, n.bias("stem", width, 0))
	for i := range n.config.Blocks {
		x = n.block(fmt.Sprint("blocks.", i), x)
	}
	// Each channel learns which cells to listen to; the low bias starts it choosy.
	attention := n.Linear(z, n.weight("heads.attend", Channels, headWidth, graph.Decayed, 1), n.bias("heads.attend", headWidth, -1))
	h := n.Pool(n.Gate(attention, n.dense("heads.value", n.Norm(x, epsilon), headWidth, graph.Hidden, 1)), n.Cut.Cells(), 0.25)
	h = n.relu(n.dense("heads.hidden", h, 2*headWidth, graph.Hidden, 1))
	return []graph.Value{
		n.dense("heads.policy", h, pixel.Actions, graph.Decayed, 0),
		n.dense("heads.distance", h, n.config.distances(), graph.Decayed, 0),
		n.dense("heads.dead_end", h, 2, graph.Decayed, 0),
	}
}

// block is a gated convolution that also sees the mean of the board.
func (n Network) block(name string, x graph.Value) graph.Value {
	h := n.Norm(x, epsilon)
	cells := n.Cut.Cells()
	mean := n.Linear(n.Pool(h, cells, 1/float32(cells)), n.weight(name+".mean", x.Cols, x.Cols, graph.Hidden, 0.5), n.bias(name+".conv", x.Cols, 0))
	near := n.Conv(h, n.weight(name+".conv", 9*x.Cols, x.Cols, graph.Hidden, 1), n.Cut.Side, n.Cut.Side, mean)
	gated := n.Gate(near, n.dense(name+".gate", h, x.Cols, graph.Hidden, 1))
	if n.config.General { // a second convolution learns far more for its cost than a wider block
		return n.Add(x, n.Conv(gated, n.weight(name+".out", 9*x.Cols, x.Cols, graph.Hidden, 0), n.Cut.Side, n.Cut.Side))
	}
	return n.Linear(gated, n.weight(name+".out", x.Cols, x.Cols, graph.Hidden, 0), x)
}

func (n Network) relu(x graph.Value) graph.Value { return n.Activate(graph.ReLU, x) }

func (n Network) dense(name string, x graph.Value, out int, role graph.Role, gain float64) graph.Value {
	return n.Linear(x, n.weight(name, x.Cols, out, role, gain), n.bias(name, out, 0))
}

func (n Network) weight(name string, in, out int, role graph.Role, gain float64) graph.Value {
	return n.Param(graph.Param{Name: name, Shape: graph.Shape{Rows: in, Cols: out}, Role: role, Std: gain / math.Sqrt(float64(in))})
}

func (n Network) bias(name string, out int, start float64) graph.Value {
	return nets.Vector(n.Builder, name+".bias", out, start)
}
