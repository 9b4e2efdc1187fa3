package nets

import (
	"cmp"
	"fmt"

	"unmask/model/internal/valid"
	"unmask/model/nn/graph"
)

// Paper is the transformer of Baghal, "Solvable Sokoban Without a Solver via
// Diffusion" (arXiv:2608.15958).
type Paper struct {
	Channels int `json:"channels" help:"How many values the network keeps for each cell."`
	Blocks   int `json:"blocks" help:"The depth of the network."`
	Heads    int `json:"heads" help:"The attention heads in each block."`
	Hidden   int `json:"hidden" help:"The width of a block's inner layer."`
}

// PublishedPaper has 4,879,623 parameters on 10×10 boards of seven tiles.
var PublishedPaper = Paper{Channels: 256, Blocks: 6, Heads: 8, Hidden: 1024}

// PaperTimes is the time of a fully masked board.
const PaperTimes = 1000

// Grid is the size of a board and of its vocabulary. The mask is token Tiles.
type Grid struct{ Height, Width, Tiles int }

func (g Grid) cells() int { return g.Height * g.Width }

// features is the length of a cell's token, row and column, each one-hot.
func (g Grid) features() int { return g.Tiles + 1 + g.Height + g.Width }

// Check names a setting that is out of range.
func (p Paper) Check() error {
	switch {
	case p.Channels < 4 || p.Channels > 1024 || p.Channels%2 != 0:
		return fmt.Errorf("channels must be an even number from 4 to 1024, not %d", p.Channels)
	case p.Heads < 1 || p.Channels%p.Heads != 0:
		return fmt.Errorf("heads must divide the %d channels, and %d does not", p.Channels, p.Heads)
	}
	return cmp.Or(valid.Within("blocks", p.Blocks, 1, 12), valid.Within("hidden", p.Hidden, 1, 4096))
}

// Build declares the two inputs that EncodePaper fills, and returns logits with
// a row for each cell.
func (p Paper) Build(b *graph.Builder, g Grid, boards int, drop graph.Drop) graph.Value {
	return p.build(b, g, boards, drop, false)
}

// BuildFocused gives the same logits, but for one cell of each board, and so
// skips nearly all of the last block. A third input is 1 in that cell's row and 0 elsewhere.
func (p Paper) BuildFocused(b *graph.Builder, g Grid, boards int) graph.Value {
	return p.build(b, g, boards, graph.Drop{}, true)
}

func (p Paper) build(b *graph.Builder, g Grid, boards int, drop graph.Drop, focused bool) graph.Value {
	const std = 0.02
	dense := func(name string, out int) Linear {
		return Linear{Name: name, Out: out, Role: graph.Decayed, Std: std}
	}
	cells, time := b.Input(boards*g.cells(), g.features()), b.Input(boards, p.Channels)

	// One product looks up and sums the token, row and column embeddings.
	x := Linear{Name: "embedding", Out: p.Channels, Role: graph.Decayed, Std: std, NoBias: true}.Forward(b, cells)
	time = b.Activate(graph.GELU, dense("time.in", p.Channels).Forward(b, time))
	x = b.Add(x, dense("time.out", p.Channels).Forward(b, time))

	layers := Transformer{Cells: g.cells(), Heads: p.Heads, Hidden: p.Hidden, Std: std, OutStd: std, Drop: drop}
	for i := range p.Blocks {
		name := fmt.Sprint("blocks.", i)
		if focused && i == p.Blocks-1 {
			x = layers.blockAt(b, name, x, b.Input(x.Rows, x.Cols))
		} else {
			x = layers.block(b, name, x)
		}
	}
	return dense("head", g.Tiles).Forward(b, layerNorm(b, "norm", x))
}

// EncodePaper writes a board and its time, up to PaperTimes, into its zeroed part of Build's two inputs.
func EncodePaper[T ~uint8](g Grid, inputs [][]float32, tokens []T, time float64) {
	for cell, token := range tokens {
		row := inputs[0][cell*g.features():]
		row[token] = 1
		row[g.Tiles+1+cell/g.Width] = 1
		row[g.Tiles+1+g.Height+cell%g.Width] = 1
	}
	Sinusoid(inputs[1], time, len(inputs[1])/2-1)
}
