package training

import (
	"unmask/model/agent/internal/world"
	"unmask/model/internal/engine/graph"
	"unmask/model/internal/engine/runner"
	"unmask/model/train"
)

// An objective is the mean loss of a batch: a program for its examples, and
// another for its walks.
type objective struct{ examples, walks runner.Program }

// newObjective prepares batches of so many walks.
func newObjective(compile func(runner.Graph) runner.Program, capacity graph.Capacity, config world.Config, walks int) objective {
	perBoard := 1 / float32(walks*(examplesPerWalk+1))
	build := func(count int, loss func(world.Network, int) []term) runner.Program {
		n := config.On(graph.New())
		g := runner.Graph{Builder: n.Builder, Boards: runner.Dividing(capacity, world.Cells, count)}
		for i, t := range loss(n, g.Boards) {
			mean := n.Affine(t.sum, perBoard, 0)
			g.Terms = append(g.Terms, runner.Term{Name: t.name, Sum: mean})
			if weighted := n.Affine(mean, t.weight, 0); i == 0 {
				g.Loss = weighted
			} else {
				g.Loss = n.Add(g.Loss, weighted)
			}
		}
		return compile(g)
	}
	return objective{build(walks*examplesPerWalk, exampleLoss), build(walks, walkLoss)}
}

func (o objective) run(b batch, step train.Step) (float64, train.Metrics, error) {
	examples, err := o.examples.Run(len(b.examples), func(i int, in [][]float32) { feedExample(in, b.examples[i]) }, nil)
	if err != nil {
		return 0, examples.Terms, err
	}
	walks, err := o.walks.Run(len(b.walks), func(i int, in [][]float32) { feedWalk(in, b.walks[i], step.Rand(i)) }, nil)
	for name, sum := range examples.Terms {
		walks.Terms[name] += sum
	}
	return examples.Loss + walks.Loss, walks.Terms, err
}
