package mazenet

import (
	"cmp"
	"fmt"
	"math"

	"unmask/model/internal/valid"
	"unmask/model/maze"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
)

const ditFamily = "maze-dit"

// dit is GridDiT: a transformer over the cells, in which the time sets a shift,
// a scale and a gate for every layer (adaLN-Zero; Peebles and Xie, 2023).
//
// Shapes: B boards, C cells, D width.
type dit struct {
	Width  int `json:"width" help:"How many values the network keeps for each cell."`
	Heads  int `json:"heads" help:"The attention heads in each block."`
	Blocks int `json:"blocks" help:"The depth of the network."`
}

const (
	timeFeatures = 256
	ditEpsilon   = 1e-6
)

func (n dit) check() error {
	err := cmp.Or(valid.Within("width", n.Width, 4, 2048), valid.Within("heads", n.Heads, 1, 64), valid.Within("blocks", n.Blocks, 1, 32))
	if err == nil && (n.Width%4 != 0 || n.Width%n.Heads != 0) {
		err = fmt.Errorf("width must be a multiple of 4 and of heads, not %d", n.Width)
	}
	return err
}

// Attention's work grows as the square of this.
func (dit) maxCells() int { return 64 * 64 }

func (n dit) forward(b *graph.Builder, boards, width, height int) graph.Value {
	cells := width * height
	tokens := b.Input(boards*cells, numTokens)
	positions := b.Input(boards*cells, n.Width)
	time := b.Input(boards, timeFeatures)
	d := n.Width
	linear := func(name string, x graph.Value, out int, std float64) graph.Value {
		return nets.Linear{Name: name, Out: out, Role: graph.Decayed, Std: std}.Forward(b, x)
	}
	// Glorot's starting weights, for a matrix whose sides add up to k widths.
	glorot := func(k int) float64 { return math.Sqrt(2 / float64(k*d)) }
	attention := nets.Transformer{Cells: cells, Heads: n.Heads, NoQKVBias: true, Std: glorot(4), OutStd: glorot(2)}
	feed := nets.Transformer{Hidden: 4 * d, Std: glorot(5), OutStd: glorot(5)}

	x := b.Add(nets.Linear{Name: "embed", Out: d, Role: graph.Decayed, Std: 0.02, NoBias: true}.Forward(b, tokens), positions) // [B×C, D]
	c := b.Activate(graph.SiLU, linear("time.in", time, d, 0.02))
	c = b.Activate(graph.SiLU, linear("time.out", c, d, 0.02)) // [B, D]

	// A modulation is a row of vectors: shift, scale and gate for each layer.
	vector := func(m graph.Value, i int) graph.Value { return b.Columns(m, i*d, d) }
	modulate := func(x, m graph.Value, i int) graph.Value {
		return b.Add(b.Mul(b.Norm(x, ditEpsilon), b.Affine(vector(m, i+1), 1, 1)), vector(m, i))
	}
	for i := range n.Blocks {
		name := fmt.Sprint("blocks.", i)
		m := linear(name+".modulation", c, 6*d, 0)
		x = b.Add(x, b.Mul(attention.Attention(b, name+".attention", modulate(x, m, 0)), vector(m, 2)))
		x = b.Add(x, b.Mul(feed.FeedForward(b, name+".feed", modulate(x, m, 3)), vector(m, 5)))
	}
	return linear("head", modulate(x, linear("modulation", c, 2*d, 0), 0), classes, 0)
}

func (n dit) encode(in [][]float32, m maze.Maze, board []symbol, time float64) {
	width := m.Width
	tokens, positions, features := in[0], in[1], in[2]
	d := n.Width
	for cell, token := range board {
		tokens[cell*numTokens+int(token)] = 1
		// Half of a position tells the column and half the row. Each half is
		// worked out once, in the first row or column, and copied from there.
		at := positions[cell*d:][:d]
		row := cell / width
		col := cell % width
		if row == 0 {
			nets.Sinusoid(at[:d/2], float64(col), d/4)
		} else {
			copy(at[:d/2], positions[col*d:])
		}
		if col == 0 {
			nets.Sinusoid(at[d/2:], float64(row), d/4)
		} else {
			copy(at[d/2:], positions[row*width*d+d/2:])
		}
	}
	nets.Sinusoid(features, time, timeFeatures/2)
}
