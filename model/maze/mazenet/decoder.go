package mazenet

import (
	"cmp"
	"context"
	"fmt"

	"unmask/model/diffusion"
	"unmask/model/maze"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
)

// network is what decoding needs of an architecture.
type network interface {
	modelfile.Network
	check() error
	maxCells() int
	// inference suits a thread that has so many mazes of one size to solve.
	inference(capacity graph.Capacity, mazes, width, height int) runner.Graph
	// feed and take see one board's share of that graph's zeroed inputs, and of its outputs.
	feed(q *query, part int, in [][]float32)
	take(q *query, part int, out [][]float32)
	// think brings q's logits up to date with its board, by calls of ask.
	think(q *query, o Options, ask func(*query) error) error
}

// query is one attempt at a maze, as it goes to the network and comes back.
type query struct {
	maze   maze.Maze
	board  []symbol
	logits []float32  // numTokens for each cell
	parts  []int      // those of the maze to compute, each as a board; most networks have one
	rounds int        // so far
	state  *stateGrid // what the looped network carries from step to step
}

// decoder decodes mazes of one size, several at a time.
type decoder struct {
	net      network
	programs []runner.Program // one for each thread
	together int              // mazes on a thread
	watch    func(masked int) // may be nil
}

// newDecoder prepares for a list of mazes like the given one. Its error is the compiler's.
func newDecoder(net network, c *runner.Compiler, capacity graph.Capacity, like []maze.Entry) *decoder {
	m := like[0].Maze
	c.Err = cmp.Or(c.Err, checkCells(net, m.Width, m.Height))
	if c.Err != nil {
		return nil
	}
	threads := min(capacity.Programs, len(like))
	together := min(runner.Most(capacity, m.Cells()), (len(like)+threads-1)/threads)
	g := net.inference(capacity, together, m.Width, m.Height)
	return &decoder{net: net, programs: c.Copies(g, threads), together: together}
}

func checkCells(net interface{ maxCells() int }, width, height int) error {
	if width*height > net.maxCells() {
		return fmt.Errorf("this network takes mazes of up to %d cells, not %d×%d", net.maxCells(), width, height)
	}
	return nil
}

// solve decodes entries, whose numbers start at first, and emits results in order.
func (d *decoder) solve(ctx context.Context, entries []maze.Entry, first int, o Options, emit func(Result) error) error {
	b := diffusion.Batcher[*query, Result]{Capacity: d.together, Job: func(i int, ask func(*query) error) (Result, error) {
		return decode(entries[i], first+i, o, func(q *query) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if d.watch != nil {
				d.watch(countMasked(q.board))
			}
			return d.net.think(q, o, ask)
		})
	}}
	for _, p := range d.programs {
		b.Answer = append(b.Answer, func(queries []*query) error { return d.answer(p, queries) })
	}
	return b.Run(ctx, len(entries), emit)
}

func (d *decoder) answer(p runner.Program, queries []*query) error {
	var owners []*query
	var parts []int
	for _, q := range queries {
		for _, part := range q.parts {
			owners = append(owners, q)
			parts = append(parts, part)
		}
	}
	_, err := p.Run(len(parts),
		func(i int, in [][]float32) { d.net.feed(owners[i], parts[i], in) },
		func(i int, out [][]float32) { d.net.take(owners[i], parts[i], out) })
	return err
}
