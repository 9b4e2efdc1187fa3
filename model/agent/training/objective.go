package training

import (
	"math/rand/v2"

	"unmask/model/agent/internal/world"
	"unmask/model/internal/engine/graph"
	"unmask/model/train"
)

// An objective is the mean loss of a batch: a program for its examples, and
// another for its walks.
type objective struct{ examples, walks part }

type part struct {
	program graph.Program
	boards  int      // in one run
	names   []string // of the outputs after the loss
}

// compile prepares batches of so many walks, in runs of at most so many boards.
func compile(session graph.Session, config world.Config, walks, most int, learn bool) (o objective, err error) {
	perBoard := 1 / float32(walks*(examplesPerWalk+1))
	build := func(count int, loss func(world.Network, int) []term) (p part, err error) {
		for p.boards = min(most, count); count%p.boards != 0; {
			p.boards--
		}
		n := config.On(graph.New())
		var total graph.Value
		var means []graph.Value
		for i, t := range loss(n, p.boards) {
			p.names, means = append(p.names, t.name), append(means, n.Affine(t.sum, perBoard, 0))
			if weighted := n.Affine(means[i], t.weight, 0); i == 0 {
				total = weighted
			} else {
				total = n.Add(total, weighted)
			}
		}
		var plan *graph.Plan
		if learn {
			plan, err = n.PlanTraining(total, means...)
		} else {
			plan, err = n.Plan(append([]graph.Value{total}, means...)...)
		}
		if err == nil {
			p.program, err = session.Compile(plan)
		}
		return p, err
	}
	if o.examples, err = build(walks*examplesPerWalk, exampleLoss); err == nil {
		o.walks, err = build(walks, walkLoss)
	}
	return o, err
}

func (o objective) run(b batch, step train.Step) (loss float64, terms train.Metrics, err error) {
	terms = train.Metrics{}
	run := func(p part, count int, feed func(in [][]float32, from, to int)) error {
		return p.program.Run(count/p.boards,
			func(i int, in [][]float32) { feed(in, i*p.boards, (i+1)*p.boards) },
			func(_ int, out [][]float32) {
				loss += float64(out[0][0])
				for i, name := range p.names {
					terms[name] += float64(out[1+i][0])
				}
			})
	}
	err = run(o.examples, len(b.examples), func(in [][]float32, from, to int) { feedExamples(in, b.examples[from:to]) })
	if err == nil {
		err = run(o.walks, len(b.walks), func(in [][]float32, from, to int) {
			feedWalks(in, b.walks[from:to], func(i int) *rand.Rand { return step.Rand(from + i) })
		})
	}
	return loss, terms, err
}
