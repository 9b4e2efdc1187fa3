package nets

import "unmask/model/internal/graph"

// Transformer is the settings of a transformer block. Its two halves also serve
// blocks that normalise in another way.
type Transformer struct {
	Cells, Heads int
	Hidden       int     // the width inside the feed-forward layer
	Std          float64 // of the starting weights that read from the residual stream
	OutStd       float64 // of those that write to it
	NoQKVBias    bool
	Drop         graph.Drop // of attention weights, and after both feed-forward layers
}

// Block is a pre-norm block: attention, then feed-forward, each added to x.
func (t Transformer) Block(b *graph.Builder, name string, x graph.Value) graph.Value {
	return t.blockAt(b, name, x, func(v graph.Value) graph.Value { return v })
}

// blockAt computes the block only at the rows that pick keeps.
func (t Transformer) blockAt(b *graph.Builder, name string, x graph.Value, pick func(graph.Value) graph.Value) graph.Value {
	mixed := t.mix(b, name+".attention", LayerNorm(b, name+".norm1", x))
	x = b.Add(pick(x), t.project(b, name+".attention", pick(mixed), x.Cols))
	return b.Add(x, t.FeedForward(b, name+".feed", LayerNorm(b, name+".norm2", x)))
}

// Attention is multi-head self-attention within each board, with its projections.
func (t Transformer) Attention(b *graph.Builder, name string, x graph.Value) graph.Value {
	return t.project(b, name, t.mix(b, name, x), x.Cols)
}

func (t Transformer) mix(b *graph.Builder, name string, x graph.Value) graph.Value {
	qkv := Linear{Name: name + ".qkv", Out: 3 * x.Cols, Role: graph.Hidden, Std: t.Std, NoBias: t.NoQKVBias}.Forward(b, x)
	return b.Attention(qkv, t.Cells, t.Heads, t.Drop)
}

// FeedForward is two linear layers around a GELU.
func (t Transformer) FeedForward(b *graph.Builder, name string, x graph.Value) graph.Value {
	hidden := Linear{Name: name + ".in", Out: t.Hidden, Role: graph.Hidden, Std: t.Std}.Forward(b, x)
	return b.Dropout(t.project(b, name, b.Dropout(b.Activate(graph.GELU, hidden), t.Drop), x.Cols), t.Drop)
}

func (t Transformer) project(b *graph.Builder, name string, x graph.Value, width int) graph.Value {
	return Linear{Name: name + ".out", Out: width, Role: graph.Hidden, Std: t.OutStd}.Forward(b, x)
}
