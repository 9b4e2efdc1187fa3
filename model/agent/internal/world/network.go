// Package world is the arena agent's world model: its networks, and the meter
// through which a planner reaches the dynamics.
//
// A latent is a normalised vector for each 8×8 patch of the picture. Nothing
// tells the networks what a tile is, and nothing turns a latent into one.
package world

import (
	"fmt"
	"math"

	"unmask/model/arena/pixel"
	"unmask/model/internal/engine/graph"
	"unmask/model/nets"
)

// Family names this network in model files.
const Family = "world-model"

// Sizes that every world model shares.
const (
	side  = pixel.Side / PatchSide
	Cells = side * side
	// Channels is the length of a cell's latent vector.
	Channels = 16
	// Distances is the number of classes of the distance head: 0 means solved,
	// and the last stands for all that are greater.
	Distances = 64

	encoderWidth  = 32
	dynamicsWidth = 48
	headWidth     = 64
	epsilon       = 1e-5
)

// MaxParameters is the benchmark's limit on the size of an agent.
const MaxParameters = 20_000_000

// Config is the size of the trunk under the heads.
type Config struct {
	Width  int `json:"width"`
	Blocks int `json:"blocks"`
}

// Params checks the config, and lists the network's parameters.
func (c Config) Params() ([]graph.Param, error) {
	if c.Width < 1 || c.Width > 1024 || c.Blocks < 1 || c.Blocks > 64 {
		return nil, fmt.Errorf("a world model has a width of 1 to 1024 and 1 to 64 blocks, not %d and %d", c.Width, c.Blocks)
	}
	n := c.On(graph.New())
	n.Judge(n.Imagine(n.Encode(n.Input(Cells, PatchValues)), n.Input(1, pixel.Actions)))
	return n.Params(), CheckSize(graph.Count(n.Params()))
}

// CheckSize refuses more parameters than the benchmark allows.
func CheckSize(parameters int) error {
	if parameters > MaxParameters {
		return fmt.Errorf("the agent has %d parameters; the arena's limit is %d", parameters, MaxParameters)
	}
	return nil
}

// Network adds the parts of a world model to a graph.
type Network struct {
	*graph.Builder
	config Config
}

// On returns the network on a graph.
func (c Config) On(b *graph.Builder) Network { return Network{b, c} }

// Encode turns patches [boards×Cells, PatchValues] into latents [boards×Cells, Channels].
func (n Network) Encode(patches graph.Value) graph.Value {
	// Patches have a norm near 1, so weights of deviation 1 suit them.
	w := n.Param(graph.Param{Name: "encoder.in", Shape: graph.Shape{Rows: PatchValues, Cols: encoderWidth}, Role: graph.Decayed, Std: 1})
	h := n.relu(n.Linear(patches, w, n.bias("encoder.in", encoderWidth, 0)))
	return n.Norm(n.dense("encoder.out", h, Channels, graph.Decayed, 1), epsilon)
}

// Imagine predicts the latents that follow one-hot actions [boards, 4].
func (n Network) Imagine(z, actions graph.Value) graph.Value {
	h := z
	for i := range 2 {
		name := fmt.Sprint("dynamics.", i)
		near := n.Conv(h, n.weight(name+".conv", 9*h.Cols, dynamicsWidth, graph.Hidden, 1), side, side, n.bias(name+".conv", dynamicsWidth, 0))
		// As a factor, the action switches features on and off from the first step.
		h = n.Mul(n.relu(near), n.Linear(actions, n.weight(name+".action", pixel.Actions, dynamicsWidth, graph.Free, 2)))
	}
	z = n.Linear(h, n.weight("dynamics.change", dynamicsWidth, Channels, graph.Hidden, 0), z)
	// With no path around it, this layer can learn to wipe out small errors,
	// which would otherwise add up along a rollout.
	h = n.relu(n.dense("dynamics.settle", z, headWidth, graph.Hidden, 1))
	return n.Norm(n.dense("dynamics.out", h, Channels, graph.Hidden, 1), epsilon)
}

// Judge returns, for each board, the logits of the three heads:
// [boards, 4], [boards, Distances] and [boards, 2] for alive and dead.
func (n Network) Judge(z graph.Value) (policy, distance, deadEnd graph.Value) {
	width := n.config.Width
	x := n.Conv(z, n.weight("stem", 9*Channels, width, graph.Hidden, 1), side, side, n.bias("stem", width, 0))
	for i := range n.config.Blocks {
		x = n.block(fmt.Sprint("blocks.", i), x)
	}
	// Each channel learns which cells to listen to; the low bias starts it choosy.
	attention := n.Linear(z, n.weight("heads.attend", Channels, headWidth, graph.Decayed, 1), n.bias("heads.attend", headWidth, -1))
	h := n.Pool(n.Gate(attention, n.dense("heads.value", n.Norm(x, epsilon), headWidth, graph.Hidden, 1)), Cells, 0.25)
	h = n.relu(n.dense("heads.hidden", h, 2*headWidth, graph.Hidden, 1))
	return n.dense("heads.policy", h, pixel.Actions, graph.Decayed, 0),
		n.dense("heads.distance", h, Distances, graph.Decayed, 0),
		n.dense("heads.dead_end", h, 2, graph.Decayed, 0)
}

// block is a gated convolution that also sees the mean of the board.
func (n Network) block(name string, x graph.Value) graph.Value {
	h := n.Norm(x, epsilon)
	mean := n.Linear(n.Pool(h, Cells, 1.0/Cells), n.weight(name+".mean", x.Cols, x.Cols, graph.Hidden, 0.5), n.bias(name+".conv", x.Cols, 0))
	near := n.Conv(h, n.weight(name+".conv", 9*x.Cols, x.Cols, graph.Hidden, 1), side, side, mean)
	gated := n.Gate(near, n.dense(name+".gate", h, x.Cols, graph.Hidden, 1))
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
