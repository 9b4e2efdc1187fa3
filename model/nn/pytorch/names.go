package pytorch

import (
	"fmt"
	"strings"

	"unmask/model/nn/modelfile"
)

// A layer pairs a parameter of a model file with one of a state_dict. Its shape is the model file's.
type layer struct {
	ours, theirs string
	rows, cols   int
	// turned is true of a linear layer's weight, which PyTorch holds as [out, in].
	turned bool
}

type layers []layer

func (l *layers) vector(ours, theirs string, n int) {
	*l = append(*l, layer{ours, theirs, 1, n, false})
}

func (l *layers) table(ours, theirs string, rows, cols int) {
	*l = append(*l, layer{ours + ".weight", theirs + ".weight", rows, cols, false})
}

func (l *layers) matrix(ours, theirs string, in, out int) {
	*l = append(*l, layer{ours, theirs, in, out, true})
}

func (l *layers) linear(ours, theirs string, in, out int) {
	l.matrix(ours+".weight", theirs+".weight", in, out)
	l.vector(ours+".bias", theirs+".bias", out)
}

func (l *layers) norm(ours, theirs string, n int) {
	l.vector(ours+".weight", theirs+".weight", n)
	l.vector(ours+".bias", theirs+".bias", n)
}

// config holds the numbers of an architecture, by their names in a model file.
type config map[string]int

// A network is one that can be converted.
type network struct {
	puzzle, family, preset string
	marker                 string // a tensor that tells its state_dict from the other's
	publishedHeads         int
	usual                  map[string]any // what stands unless it is given, of what no tensor's shape tells
	measure                func(stateDict) map[string]any
	layers                 func(config) layers
}

var networks = []network{
	{
		puzzle: modelfile.Sokoban, family: "sokoban-transformer", preset: "sokoban-paper", marker: "token_emb.weight",
		publishedHeads: 8, usual: map[string]any{"min_boxes": 4, "max_boxes": 4}, layers: paperLayers,
		measure: func(d stateDict) map[string]any {
			return map[string]any{
				"height": d["row_emb.weight"].Rows, "width": d["col_emb.weight"].Rows, "border": 0,
				"channels": d["token_emb.weight"].Cols, "hidden": d["blocks.0.ff.0.weight"].Rows, "blocks": d.count("blocks"),
			}
		},
	},
	{
		puzzle: modelfile.Maze, family: "maze-dit", preset: "maze-dit", marker: "embed.weight",
		publishedHeads: 4, layers: ditLayers,
		measure: func(d stateDict) map[string]any {
			return map[string]any{"width": d["embed.weight"].Cols, "blocks": d.count("stack")}
		},
	},
}

// count is the length of a list of modules.
func (d stateDict) count(list string) int {
	seen := map[string]bool{}
	for name := range d {
		if parts := strings.SplitN(name, ".", 3); len(parts) == 3 && parts[0] == list {
			seen[parts[1]] = true
		}
	}
	return len(seen)
}

// paperLayers has the names of the paper's own code, which scripts/paper_model.py shares.
func paperLayers(c config) (l layers) {
	const tiles = 7
	d := c["channels"]
	l.table("embedding", "token_emb", tiles+1, d) // a model file stacks the three
	l.table("embedding", "row_emb", c["height"]-2*c["border"], d)
	l.table("embedding", "col_emb", c["width"]-2*c["border"], d)
	l.linear("time.in", "time_emb.1", d, d)
	l.linear("time.out", "time_emb.3", d, d)
	for i := range c["blocks"] {
		b := fmt.Sprintf("blocks.%d.", i)
		l.norm(b+"norm1", b+"norm1", d)
		l.matrix(b+"attention.qkv.weight", b+"attn.in_proj_weight", d, 3*d)
		l.vector(b+"attention.qkv.bias", b+"attn.in_proj_bias", 3*d)
		l.linear(b+"attention.out", b+"attn.out_proj", d, d)
		l.norm(b+"norm2", b+"norm2", d)
		l.linear(b+"feed.in", b+"ff.0", d, c["hidden"])
		l.linear(b+"feed.out", b+"ff.3", c["hidden"], d)
	}
	l.norm("norm", "final_norm", d)
	l.linear("head", "output_proj", d, tiles)
	return l
}

// ditLayers has the names of scripts/dit_model.py.
func ditLayers(c config) (l layers) {
	const tokens, timeFeatures = 4, 256
	d := c["width"]
	l.table("embed", "embed", tokens, d)
	l.linear("time.in", "time_in", timeFeatures, d)
	l.linear("time.out", "time_out", d, d)
	for i := range c["blocks"] {
		ours, theirs := fmt.Sprintf("blocks.%d.", i), fmt.Sprintf("stack.%d.", i)
		l.linear(ours+"modulation", theirs+"modulation", d, 6*d)
		l.matrix(ours+"attention.qkv.weight", theirs+"qkv.weight", d, 3*d)
		l.linear(ours+"attention.out", theirs+"out", d, d)
		l.linear(ours+"feed.in", theirs+"widen", d, 4*d)
		l.linear(ours+"feed.out", theirs+"narrow", 4*d, d)
	}
	l.linear("modulation", "modulation", d, 2*d)
	l.linear("head", "head", d, tokens-1)
	return l
}
