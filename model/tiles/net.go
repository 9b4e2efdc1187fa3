package tiles

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
)

const family = "tiles-gated"

// network is what a model file describes. It has no embedding of a cell's position, so it
// serves any size. Each cell is told how near it is to the level's edges instead.
type network struct {
	nets.Gated
	Game Game `json:"game"`
}

func openNetwork(a modelfile.Architecture) (*network, error) {
	var n network
	if err := a.Decode(family, &n); err != nil {
		return nil, err
	}
	symbols := len(n.Game.Symbols)
	err := cmp.Or(n.Check(), valid.Within("the number of symbols", symbols, 2, MaxSymbols))

	stray := func(s [sides]set) bool { return (s[0]|s[1]|s[2]|s[3])&^n.Game.everything() != 0 }
	damaged := len(n.Game.Beside) != symbols || stray(n.Game.Edge) || slices.ContainsFunc(n.Game.Beside, stray)
	for t, count := range n.Game.Kept {
		damaged = damaged || int(t) >= symbols || count < 0
	}
	for _, symbol := range n.Game.Symbols {
		damaged = damaged || !isSymbol(symbol)
	}
	if damaged {
		err = errors.New("its table of symbols is damaged")
	}
	if err != nil {
		return nil, fmt.Errorf("the model's architecture: %w", err)
	}
	return &n, nil
}

// reach is how far from an edge a cell can tell its distance.
const reach = 8

// features is how many numbers describe a cell: its token or the mask, one-hot, and two for each edge.
func (n *network) features() int { return len(n.Game.Symbols) + 1 + 2*sides }

// forward declares the inputs that encode fills.
func (n *network) forward(b *graph.Builder, width, height, boards int) nets.GatedOutput {
	planes := b.Input(boards*width*height, n.features())
	masked := b.Input(boards, 1)
	return n.ForwardAnySize(b, planes, masked, height, width, len(n.Game.Symbols), 0)
}

// Params lists the parameters.
func (n *network) Params() []graph.Param {
	b := graph.New()
	n.forward(b, MinSide, MinSide, 1)
	return b.Params()
}

// predicting is the graph that gives the logits of one grid.
func (n *network) predicting(width, height int) runner.Graph {
	b := graph.New()
	return runner.Graph{Builder: b, Boards: 1, Outputs: []graph.Value{n.forward(b, width, height, 1).Last.Tiles}}
}

// encode writes a crop into inputs whose rows have stride cells. Margins are the cells between
// each side of the crop and that edge of its level, so that a cut is not taken for an edge.
func (n *network) encode(in [][]float32, stride int, crop Grid, margins [sides]int) {
	symbols := len(n.Game.Symbols)
	features := n.features()
	for cell, t := range crop.Cells {
		x, y := cell%crop.Width, cell/crop.Width
		values := in[0][(y*stride+x)*features:]
		values[min(int(t), symbols)] = 1
		for side, inside := range [sides]int{y, crop.Width - 1 - x, crop.Height - 1 - y, x} {
			distance := inside + margins[side]
			values[symbols+1+side] = float32(max(0, 1-distance))
			values[symbols+1+sides+side] = float32(max(0, reach-distance)) / reach
		}
	}
	in[1][0] = float32(crop.Count(Mask)) / float32(len(crop.Cells))
}
