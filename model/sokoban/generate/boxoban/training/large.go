package training

import (
	"fmt"
	"strings"

	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/train"
)

// Large is the recipe of the model that is best by plain sampling.
func Large() train.Preset {
	return train.Preset{
		Name: "sokoban-large", Puzzle: modelfile.Sokoban, Data: dataHelp,
		Summary: "A deeper gated generator, for a GPU; it can grow from sokoban-small",
		Options: gatedOptions{Gated: nets.Gated{Channels: 64, Blocks: 36, Early: 4}, masking: usualMasking, Pieces: 0.15, Light: 0.15, Symmetries: new(0.9)},
		Tune: func(s *train.Settings) {
			s.Steps = 40_000
			s.Batch = 96
			s.Warmup = 200
			s.Rate = 0.0015
			s.MuonRate = 0.005
		},
		New:  train.WithOptions(newGatedTask),
		Grow: grow,
	}
}

// turnedExamples gives boards a random symmetry, and tells the network which. Over
// the last third of that part of the run, ever more are left as the corpus has them.
func (o gatedOptions) turnedExamples(l network.Layout, grids [][]sokoban.Tile, step train.Step) []example {
	symmetries := make([]sokoban.Symmetry, len(grids))
	rng := step.Rand(len(grids))
	for i := range symmetries {
		if share := *o.Symmetries; rng.Float64()*share/3 < share-step.Done {
			symmetries[i] = sokoban.Symmetry(rng.IntN(int(sokoban.Symmetries)))
		}
		if l.Rows() != l.Cols() {
			symmetries[i] &^= sokoban.RotateRight // a quarter turn would change the shape
		}
	}
	runner.EachBoard(len(grids), func(i int) {
		grids[i] = sokoban.Board{Width: l.Cols(), Height: l.Rows(), Tiles: grids[i]}.Transform(symmetries[i]).Tiles
	})
	examples := o.examples(grids, step)
	for i, s := range symmetries {
		examples[i].Symmetry = s
	}
	return examples
}

// grow deepens a model of sokoban-small to the run's number of blocks. One that
// this preset made keeps its size.
func grow(m *modelfile.Model, s train.Settings) (*modelfile.Model, error) {
	from, weights, err := modelfile.Build(m, network.Open)
	if err != nil || from.Gated == nil || from.Oriented {
		return m, err
	}
	var o gatedOptions
	if err := s.Options.Decode(&o); err != nil {
		return nil, err
	}
	if o.Blocks < from.Gated.Blocks {
		return nil, fmt.Errorf("model %s has %d blocks, and cannot grow to %d", m.Name, from.Gated.Blocks, o.Blocks)
	}
	o.Channels = from.Gated.Channels
	to := &network.Net{Layout: from.Layout, Gated: &o.Gated}
	to.Oriented = true
	if err := to.Check(); err != nil {
		return nil, err
	}
	grown := &modelfile.Model{Name: m.Name, Architecture: to.Architecture(), Training: m.Training}
	grown.Training.Network = &m.Architecture
	grown.Tensors = deepen(weights, from, to, s.Seed)
	return grown, nil
}

// deepen gives a gated network with more blocks, or more board features, weights
// with which it answers as the smaller one does. The old blocks are spread evenly
// among new ones, whose last layer starts at zero.
func deepen(weights []graph.Tensor, from, to *network.Net, seed uint64) []graph.Tensor {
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
