package network

import (
	"fmt"
	"strings"

	"unmask/model/nn/graph"
)

// Deepen gives a gated network with more blocks, or more board features, weights
// with which it answers as the smaller one does. The old blocks are spread evenly
// among new ones, whose last layer starts at zero.
func Deepen(weights []graph.Tensor, from, to *Net, seed uint64) []graph.Tensor {
	old := map[string][]float32{}
	for _, t := range weights {
		var block int
		if _, err := fmt.Sscanf(t.Name, "blocks.%d.", &block); err == nil {
			layer := strings.SplitN(t.Name, ".", 3)[2]
			t.Name = fmt.Sprintf("blocks.%d.%s", block*to.Gated.Blocks/from.Gated.Blocks, layer)
		}
		old[t.Name] = t.Data
	}
	grown := graph.Initial(to.Params(), seed)
	for _, t := range grown {
		copy(t.Data, old[t.Name]) // the rows of new features come last
	}
	return grown
}
