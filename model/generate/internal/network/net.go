package network

import (
	"cmp"
	"fmt"

	"unmask/model/internal/engine/graph"
	"unmask/model/modelfile"
	"unmask/model/nets"
	"unmask/model/sokoban"
)

// NumTiles is the size of the vocabulary, without the mask.
const NumTiles = int(sokoban.Masked)

// The families of network, as model files name them.
const (
	gatedFamily = "sokoban-gated"
	paperFamily = "sokoban-transformer"
)

// Net is the boards that a network is for, and one of the two networks.
type Net struct {
	Layout
	Gated *nets.Gated
	Paper *nets.Paper
}

// stored is the family, and the flat object that describes n in a model file.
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

// Open reads and checks an architecture.
func Open(a modelfile.Architecture) (*Net, error) {
	n := &Net{Gated: new(nets.Gated)}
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

// Check names a setting that is out of range.
func (n *Net) Check() error {
	if n.Paper != nil {
		return cmp.Or(n.Layout.Check(), n.Paper.Check())
	}
	return cmp.Or(n.Layout.Check(), n.Gated.Check())
}

// Architecture describes the network for a model file.
func (n *Net) Architecture() modelfile.Architecture {
	family, config := n.stored()
	return modelfile.NewArchitecture(modelfile.Sokoban, family, config)
}

// Params lists the network's parameters.
func (n *Net) Params() []graph.Param {
	b := graph.New()
	n.Answers(b, 1)
	return b.Params()
}

// Answers builds the network, and lists its outputs in the order of a Query's fields.
func (n *Net) Answers(b *graph.Builder, boards int) []graph.Value {
	if n.Paper != nil {
		return []graph.Value{n.BuildPaper(b, boards, graph.Drop{})}
	}
	out := n.BuildGated(b, boards)
	return []graph.Value{out.Last.Tiles, out.Last.Pieces}
}

// The features of a cell are its tile, one-hot; those of a board are how many it
// has of each tile, and of each piece lifted.
const (
	cellFeatures  = NumTiles + 1
	countFeatures = cellFeatures + int(NumPieces)
)

// boardFeatures adds, for an oriented network, the symmetry: one-hot, with none for the identity.
func (n *Net) boardFeatures() int {
	if n.Oriented {
		return countFeatures + int(sokoban.Symmetries) - 1
	}
	return countFeatures
}

// BuildGated declares the two inputs that Encode fills, and the network on them.
func (n *Net) BuildGated(b *graph.Builder, boards int) nets.GatedOutput {
	planes, counts := b.Input(boards*n.Cells(), cellFeatures), b.Input(boards, n.boardFeatures())
	return n.Gated.Forward(b, planes, counts, n.Rows(), n.Cols(), NumTiles, int(NumPieces))
}

// BuildPaper is BuildGated for the paper's network, which gives only tiles.
func (n *Net) BuildPaper(b *graph.Builder, boards int, drop graph.Drop) graph.Value {
	return n.Paper.Build(b, n.paperGrid(), boards, drop)
}

func (n *Net) paperGrid() nets.Grid {
	return nets.Grid{Height: n.Rows(), Width: n.Cols(), Tiles: NumTiles}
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

// Encode writes a position into its place in a batch of zeroed inputs.
func (n *Net) Encode(inputs [][]float32, slot int, p Position) {
	if n.Paper != nil {
		nets.EncodePaper(*n.Paper, n.paperGrid(), inputs, slot, p.Grid, p.Time*nets.PaperTimes)
		return
	}
	planes, counts := inputs[0][slot*n.Cells()*cellFeatures:], inputs[1][slot*n.boardFeatures():]
	for cell, t := range p.Grid {
		// Wall is all zeros, like the convolution's padding; its plane marks every other tile.
		if t != sokoban.Wall {
			planes[cell*cellFeatures+int(sokoban.Wall)], planes[cell*cellFeatures+int(t)] = 1, 1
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
