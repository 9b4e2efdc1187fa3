package training

import (
	"cmp"

	"unmask/model/arena/agent/internal/world"
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
	"unmask/model/train"
)

// An objective is the mean loss of a step. Each course has a program for its examples, and another for its walks.
type objective []part

type part struct {
	course
	examples, walks runner.Program
}

// objective prepares steps of so many walks.
func (c *curriculum) objective(compile func(runner.Graph) runner.Program, capacity graph.Capacity, walks int) (o objective) {
	perBoard := 1 / float32(walks*(examplesPerWalk+1))
	for _, course := range c.courses {
		build := func(count int, loss func(world.Network, int) []term) runner.Program {
			n := course.At(course.cut)
			g := runner.Graph{Builder: n.Builder, Boards: runner.Dividing(capacity, course.cut.Cells(), count)}
			for i, t := range loss(n, g.Boards) {
				mean := n.Affine(t.sum, perBoard, 0)
				g.Terms = append(g.Terms, runner.Term{Name: t.name, Sum: mean})
				sum := n.Affine(mean, t.weight, 0)
				if i > 0 {
					sum = n.Add(g.Loss, sum)
				}
				g.Loss = sum
			}
			return compile(g)
		}
		n := walks / c.unit * course.share
		o = append(o, part{course, build(n*examplesPerWalk, course.exampleLoss), build(n, course.walkLoss)})
	}
	return o
}

func (o objective) run(batches []batch, step train.Step) (loss float64, terms train.Metrics, err error) {
	terms = train.Metrics{}
	run := func(program runner.Program, n int, feed runner.Visit) {
		sums, failed := program.Run(n, feed, nil)
		loss += sums.Loss
		terms.Add(sums.Terms, 1)
		err = cmp.Or(err, failed)
	}
	first := 0 // of the step's random streams: each board has its own
	for k, b := range batches {
		p := o[k]
		run(p.examples, len(b.examples), func(i int, in [][]float32) { p.feedExample(in, b.examples[i], step.Rand(first+len(b.walks)+i)) })
		run(p.walks, len(b.walks), func(i int, in [][]float32) { p.feedWalk(in, b.walks[i], step.Rand(first+i)) })
		first += len(b.walks) + len(b.examples)
	}
	return loss, terms, err
}
