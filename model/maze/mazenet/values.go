package mazenet

import (
	"cmp"
	"fmt"

	"unmask/model/internal/valid"
	"unmask/model/maze"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
)

const valuesFamily = "maze-values"

// valueIteration is maze-plain. A few values in each open cell go
// through many rounds of
//
//	value = the greatest value in the cell or beside it + Embed(token)
//
// once as the maze stands and once with its ends exchanged. Convolutions read the
// answer from the sum of the two, less that at the start.
//
// That shape can express a shortest-path search exactly, and walls block it by design. What
// an end or a revealed cell does to a value, and what the values mean, it has to learn.
type valueIteration struct {
	State  int `json:"state" help:"How many values each cell carries from one round to the next."`
	Hidden int `json:"hidden" help:"The width of the convolutions that read the answer."`
}

func (n valueIteration) check() error {
	return cmp.Or(valid.Within("state", n.State, 1, 64), valid.Within("hidden", n.Hidden, 1, 1024))
}

func (valueIteration) maxCells() int { return maze.MaxGeneratedSide * maze.MaxGeneratedSide }

func (n valueIteration) forward(b *graph.Builder, boards, width, height int) graph.Value {
	rows := boards * width * height
	tokens := b.Input(rows, inputColumns)
	bothWays := b.Input(2*rows, inputColumns)
	isStart := b.Input(rows, n.State)
	isOpen := b.Input(rows, 2*n.State)
	// A masked cell has no embedding. The other tokens start mostly above it, since a
	// maximum passes no gradient to what it leaves out.
	gain := b.Param(graph.Param{Name: "gain.weight", Shape: graph.Shape{Rows: inputColumns, Cols: n.State}, Mean: 0.3, Std: 0.3})
	gains := b.Linear(bothWays, gain).Reshape(rows, 2*n.State)
	v := gains
	// News moves a cell a round. This covers routes as long as the benchmark's, at any size.
	for range 5 * (width + height) / 2 {
		best := v
		for _, by := range []int{-1, 1} {
			best = greater(b, best, shift(b, v, boards*height, by))
			best = greater(b, best, shift(b, v, boards, by*width))
		}
		v = b.Mul(b.Add(best, gains), isOpen)
	}
	sum := b.Pool(v.Reshape(2*rows, n.State), 2, 1)
	relative := b.Add(sum, b.Pool(b.Mul(sum, isStart), width*height, -1))
	x := embed(b, tokens, n.Hidden)
	// The differences that matter may be of any size, so they are read at several.
	for i, scale := range []float32{0.25, 2, 16} {
		squashed := b.Activate(graph.Tanh, b.Affine(relative, scale, 0))
		x = b.Add(x, nets.Linear{Name: fmt.Sprint("read.", i), Out: n.Hidden, Std: 0.2, NoBias: true}.Forward(b, squashed))
	}
	for i := range 3 {
		name := fmt.Sprint("conv.", i)
		kernel := kernel(b, name, n.Hidden, n.Hidden)
		x = b.Add(x, b.Activate(graph.ReLU, b.Conv(x, kernel, height, width, nets.Vector(b, name+".bias", n.Hidden, 0))))
	}
	return dense(b, "answer", x, classes, graph.Free)
}

// greater is the element-wise maximum.
func greater(b *graph.Builder, x, y graph.Value) graph.Value {
	return b.Add(x, b.Activate(graph.ReLU, b.Add(y, b.Affine(x, -1, 0))))
}

// shift moves x on by so many rows within each of its equal parts, and fills in with zeros.
func shift(b *graph.Builder, x graph.Value, parts, rows int) graph.Value {
	size := x.Len() / parts
	by := rows * x.Cols
	kept := size - max(by, -by)
	if kept <= 0 {
		return b.Affine(x, 0, 0)
	}
	part := b.Columns(x.Reshape(parts, size), max(0, -by), kept)
	return b.PadColumns(part, max(0, by), size).Reshape(x.Rows, x.Cols)
}

func (n valueIteration) encode(in [][]float32, m maze.Maze, board []symbol, _ float64) {
	exchanged := m
	exchanged.Start, exchanged.Goal = m.Goal, m.Start
	for cell, token := range board {
		in[0][cell*inputColumns+int(token)] = 1
		if token != wallToken {
			setOnes(in[3][2*cell*n.State:][:2*n.State])
		}
		if token == maskToken || token == wallToken {
			continue
		}
		in[1][2*cell*inputColumns+inputColumn(m, board, cell)] = 1
		in[1][(2*cell+1)*inputColumns+inputColumn(exchanged, board, cell)] = 1
	}
	setOnes(in[2][m.Start*n.State:][:n.State])
}
