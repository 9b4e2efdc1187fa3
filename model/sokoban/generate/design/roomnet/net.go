// Package roomnet is the network of sokoban-design. It draws a room's walls and
// goals by masked diffusion, and says where a person would start the boxes and
// the player. One set of weights serves every size, number of boxes and style.
package roomnet

import (
	"fmt"

	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
)

// The largest room. Sides count the outer wall.
const (
	MaxSide  = 24
	MaxBoxes = 24
)

// The families of model file.
const (
	family        = "sokoban-levels"
	earlierFamily = "sokoban-rooms"
)

// Net is the network, as a model file describes it.
type Net struct {
	nets.Gated
	// Learned is empty for a model of the earlier family, whose start head is not trained.
	Learned Learned `json:"learned,omitzero"`
	// Searched is always true: a search labels the examples, so no figure of such a model is solver-free.
	Searched bool `json:"learned_from_search"`
	// Deep is set only in the earlier family, which reads other features: see earlierFeatures.
	Deep []int `json:"deep,omitempty"`
}

// Open reads and checks an architecture.
func Open(a modelfile.Architecture) (*Net, error) {
	var n Net
	want := family
	if a.Family == earlierFamily {
		want = earlierFamily
	}
	if err := a.Decode(want, &n); err != nil {
		return nil, err
	}
	if err := n.Check(); err != nil {
		return nil, fmt.Errorf("the model's architecture: %w", err)
	}
	if n.family() != a.Family || n.earlier() && len(n.Deep) != earlierBoxes {
		return nil, fmt.Errorf("the model's architecture is not that of a %q network", a.Family)
	}
	return &n, nil
}

// Load puts a model's network on a device.
func Load(m *modelfile.Model, dev device.Device) (*Net, graph.Session, error) {
	n, weights, err := modelfile.Build(m, Open)
	if err != nil {
		return nil, nil, err
	}
	session, err := dev.Load(weights)
	return n, session, err
}

func (n *Net) earlier() bool { return n.Deep != nil }

func (n *Net) family() string {
	if n.earlier() {
		return earlierFamily
	}
	return family
}

// Architecture describes the network for a model file.
func (n *Net) Architecture() modelfile.Architecture {
	return modelfile.NewArchitecture(modelfile.Design, n.family(), n)
}

// Params lists the network's parameters.
func (n *Net) Params() []graph.Param {
	b := graph.New()
	n.forward(b, shapeOf(1, 1), 1, graph.Drop{})
	return b.Params()
}

// The classes of the start head. Those of the tile head are the tokens.
const (
	noPiece = iota
	boxPiece
	playerPiece
	numPieces
)

// forward declares the inputs that encode fills. Of the heads, Tiles is for masked cells, and Pieces for the start.
func (n *Net) forward(b *graph.Builder, s shape, boards int, drop graph.Drop) nets.GatedOutput {
	perCell, perBoard := cellFeatures, boardFeatures
	if n.earlier() {
		perCell, perBoard = earlierCellFeatures, earlierBoardFeatures
	}
	planes := b.Input(boards*s.cells(), perCell)
	numbers := b.Input(boards, perBoard)
	blocks := n.Gated
	blocks.Drop = drop
	return blocks.ForwardAnySize(b, planes, numbers, s.height, s.width, numTokens, numPieces)
}
