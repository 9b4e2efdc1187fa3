package network

import (
	"cmp"
	"fmt"

	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
)

// NumTiles is the size of the vocabulary, without the mask.
const NumTiles = int(sokoban.Masked)

// The families of model file.
const (
	gatedFamily = "sokoban-gated"
	paperFamily = "sokoban-transformer"
)

// Net is a network of one of two families, and the boards that it is for.
type Net struct {
	Layout
	Gated *nets.Gated // that of sokoban-small and sokoban-large, which also places pieces
	Paper *nets.Paper // the published transformer
}

// Position is what a network is shown.
type Position struct {
	Grid   []sokoban.Tile
	Lifted Pieces // taken off the grid, and to be put back
	// Time is for the paper's network: the chance with which cells were masked.
	Time float64
	// Symmetry is what was done to a training board, for an oriented network.
	Symmetry sokoban.Symmetry
}

// Open reads and checks an architecture.
func Open(a modelfile.Architecture) (*Net, error) {
	n := &Net{Gated: new(nets.Gated)} // Decode words the refusal of an unknown family
	if a.Family == paperFamily {
		n = &Net{Paper: new(nets.Paper)}
	}
	if err := a.Decode(n.stored()); err != nil {
		return nil, err
	}
	if err := n.Check(); err != nil {
		return nil, fmt.Errorf("the model's architecture: %w", err)
	}
	return n, nil
}

// stored is the family's name in a model file, and a pointer to the flat object kept there.
func (n *Net) stored() (family string, config any) {
	if n.Paper != nil {
		return paperFamily, &struct {
			*Layout
			*nets.Paper
		}{&n.Layout, n.Paper}
	}
	return gatedFamily, &struct {
		*Layout
		*nets.Gated
	}{&n.Layout, n.Gated}
}

// Architecture describes the network for a model file.
func (n *Net) Architecture() modelfile.Architecture {
	family, config := n.stored()
	return modelfile.NewArchitecture(modelfile.Sokoban, family, config)
}

// Check names a setting that is out of range.
func (n *Net) Check() error {
	if n.Paper != nil {
		return cmp.Or(n.Layout.Check(), n.Paper.Check())
	}
	return cmp.Or(n.Layout.Check(), n.Gated.Check())
}

// To a gated network, the features of a cell are its tile, one-hot; those of a board are
// how many it has of each tile, and of each piece lifted.
const (
	cellFeatures  = NumTiles + 1
	countFeatures = cellFeatures + int(NumPieces)
)

func (n *Net) paperGrid() nets.Grid {
	return nets.Grid{Height: n.Rows(), Width: n.Cols(), Tiles: NumTiles}
}

// Forward declares the inputs that Encode fills, and the network on them. The paper's has only Last.Tiles.
func (n *Net) Forward(b *graph.Builder, boards int, drop graph.Drop) nets.GatedOutput {
	if n.Paper != nil {
		return nets.GatedOutput{Last: nets.GatedHeads{Tiles: n.Paper.Build(b, n.paperGrid(), boards, drop)}}
	}
	boardFeatures := countFeatures
	if n.Oriented { // the symmetry: one-hot, with none for the identity
		boardFeatures += int(sokoban.Symmetries) - 1
	}
	planes := b.Input(boards*n.Cells(), cellFeatures)
	counts := b.Input(boards, boardFeatures)
	return n.Gated.Forward(b, planes, counts, n.Rows(), n.Cols(), NumTiles, int(NumPieces))
}

// Encode writes a position into one board's zeroed inputs.
func (n *Net) Encode(in [][]float32, p Position) {
	if n.Paper != nil {
		nets.EncodePaper(n.paperGrid(), in, p.Grid, p.Time*nets.PaperTimes)
		return
	}
	planes, counts := in[0], in[1]
	for cell, t := range p.Grid {
		// Wall is all zeros, like the convolution's padding; its plane marks every other tile.
		if t != sokoban.Wall {
			planes[cell*cellFeatures+int(sokoban.Wall)] = 1
			planes[cell*cellFeatures+int(t)] = 1
		}
		if t == sokoban.Wall || t == sokoban.Floor || t == sokoban.Masked {
			counts[t] += 2 / float32(n.Cells())
		} else {
			counts[t] += 0.5
		}
	}
	for piece, lifted := range p.Lifted {
		counts[cellFeatures+piece] = float32(lifted) / 2
	}
	if p.Symmetry != sokoban.Identity {
		counts[countFeatures+int(p.Symmetry)-1] = 1
	}
}

// Inference builds the network, with its outputs in the order of a Query's fields.
func (n *Net) Inference(boards int) runner.Graph {
	b := graph.New()
	heads := n.Forward(b, boards, graph.Drop{}).Last
	outputs := []graph.Value{heads.Tiles}
	if n.Gated != nil {
		outputs = append(outputs, heads.Pieces)
	}
	return runner.Graph{Builder: b, Boards: boards, Outputs: outputs}
}

// Params lists the network's parameters.
func (n *Net) Params() []graph.Param { return n.Inference(1).Params() }
