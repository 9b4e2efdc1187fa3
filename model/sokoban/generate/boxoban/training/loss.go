package training

import (
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

// example is a position, and what the network should say of it. The loss is
// weight × the sum of the cross-entropies of whichever answers it has.
type example struct {
	network.Position
	weight float32

	tiles []sokoban.Tile // the true grid, as far as its masked cells are asked for
	spots []network.Spot // where the lifted pieces were
}

// earlyWeight is the share of the loss given to the early heads.
const earlyWeight = 0.25

// lossGraph declares dropout's seed if it has one, the network's inputs, and then the targets.
func lossGraph(net *network.Net, boards int, dropout float32) runner.Graph {
	b := graph.New()
	cells := net.Cells()
	drop := graph.Drop{Rate: dropout}
	if dropout > 0 {
		drop.Seed = b.Input(1, 1)
	}
	cost := func(logits, targets graph.Value) graph.Value { return b.Sum(b.CrossEntropy(logits, targets)) }
	out := net.Forward(b, boards, drop)
	tiles := b.Input(boards*cells, network.NumTiles)
	g := runner.Graph{Builder: b, Boards: boards}
	if net.Gated == nil {
		g.Loss = cost(out.Last.Tiles, tiles)
		return g
	}
	spots := b.Input(boards*int(network.NumPieces), cells)
	g.Terms = []runner.Term{
		{Name: "tile_loss", Sum: cost(out.Last.Tiles, tiles)},
		{Name: "piece_loss", Sum: cost(b.Transpose(out.Last.Pieces, cells), spots)},
	}
	early := b.Add(cost(out.Early.Tiles, tiles), cost(b.Transpose(out.Early.Pieces, cells), spots))
	g.Loss = b.Add(b.Add(b.Affine(early, earlyWeight, 0), g.Terms[0].Sum), g.Terms[1].Sum)
	return g
}

// runLoss runs a lossGraph's program on examples.
func runLoss(p runner.Program, net *network.Net, examples []example) (float64, train.Metrics, error) {
	sums, err := p.Run(len(examples), func(i int, in [][]float32) {
		e := examples[i]
		targets := in[len(in)-1:]
		if net.Gated != nil {
			targets = in[len(in)-2:]
		}
		net.Encode(in, e.Position)
		for cell, t := range e.tiles {
			if e.Grid[cell] == sokoban.Masked {
				targets[0][cell*network.NumTiles+int(t)] = e.weight
			}
		}
		for _, s := range e.spots {
			targets[1][int(s.Piece)*net.Cells()+s.Cell] = e.weight
		}
	}, nil)
	return sums.Loss, sums.Terms, err
}
