// Package world is the arena agent's world model: its networks, and the meter
// through which a planner reaches the dynamics.
//
// A latent is a normalised vector for each patch of the picture. Nothing tells
// the networks what a patch holds, and nothing turns a latent into a tile.
package world

import (
	"cmp"
	"fmt"

	"unmask/model/arena/pixel"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

// MaxParameters is the benchmark's limit on the size of an agent.
const MaxParameters = 20_000_000

// Config is the kind of network, and the size of the trunk under its heads.
type Config struct {
	Width  int `json:"width" help:"How many values the heads keep for each cell."`
	Blocks int `json:"blocks" help:"The depth of the heads."`
	// General says that it reads pictures at several scales.
	General bool `json:"-"`
}

// Read checks a model file, and returns its network.
func Read(m *modelfile.Model) (Config, []graph.Tensor, error) {
	return modelfile.Build(m, func(a modelfile.Architecture) (Config, error) {
		c := Config{General: a.Family == families[true]}
		if err := cmp.Or(checkSize(m.Parameters()), a.Decode(families[c.General], &c)); err != nil {
			return c, err
		}
		return c, c.Check()
	})
}

// families has the network's name in model files, by whether it is general.
var families = map[bool]string{false: "world-model", true: "world-model-general"}

// Architecture describes the network for a model file.
func (c Config) Architecture() modelfile.Architecture {
	return modelfile.NewArchitecture(modelfile.Arena, families[c.General], c)
}

// Cuts lists the ways in which the network can cut a picture. A general one leaves
// out the outermost patches: nothing happens there, and at the finest scale they
// would double the work.
func (c Config) Cuts() []Cut {
	if c.General {
		return []Cut{{Patch: 8, Side: 6}, {Patch: 6, Side: 8}, {Patch: 10, Side: 4}}
	}
	return []Cut{Whole}
}

// distances is the number of classes of the distance head: 0 means solved, and
// the last stands for all that are greater.
func (c Config) distances() int {
	if c.General {
		return 96
	}
	return 64
}

// Check refuses a network that is out of range, or too big for the arena.
func (c Config) Check() error {
	if c.Width < 1 || c.Width > 1024 || c.Blocks < 1 || c.Blocks > 64 {
		return fmt.Errorf("a world model has a width of 1 to 1024 and 1 to 64 blocks, not %d and %d", c.Width, c.Blocks)
	}
	return checkSize(graph.Count(c.Params()))
}

// Params lists the network's parameters.
func (c Config) Params() []graph.Param {
	n := c.At(Whole)
	for _, n.Cut = range c.Cuts() {
		n.Judge(n.Imagine(n.Encode(n.Patches(1)), n.Input(1, pixel.Actions)))
	}
	if c.General {
		n.Scale(n.Pictures(1))
	}
	return n.Params()
}

func checkSize(parameters int) error {
	if parameters > MaxParameters {
		return fmt.Errorf("the agent has %d parameters; the arena's limit is %d", parameters, MaxParameters)
	}
	return nil
}
