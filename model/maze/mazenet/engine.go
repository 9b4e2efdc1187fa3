package mazenet

import (
	"context"
	"fmt"

	"unmask/model/diffusion"
	"unmask/model/internal/engine/graph"
	"unmask/model/maze"
)

// network is what decoding needs of an architecture.
type network interface {
	check() error
	maxCells() int
	inference(boards, width, height int) (*graph.Plan, error)
	// feed and take see one board's share of that plan's inputs and outputs.
	feed(q *query, in [][]float32)
	take(q *query, out [][]float32)
	// think brings q's logits up to date with its board, by calls of ask.
	think(q *query, o Options, ask func(*query) error) error
}

// query is one attempt at a maze, as it goes to the network and comes back.
type query struct {
	maze   maze.Maze
	board  []symbol
	logits []float32 // numTokens for each cell
	state  []float32 // what a looped network carries
	rounds int       // and how many it has run
}

func (q *query) masked() (n int) {
	for _, token := range q.board {
		if token == maskToken {
			n++
		}
	}
	return n
}

// engine decodes mazes of one size, several at a time.
type engine struct {
	net      network
	boards   int              // in one run
	programs []graph.Program  // one for each thread
	watch    func(masked int) // may be nil
}

// newEngine prepares for a list of mazes like the given one.
func newEngine(net network, session graph.Session, capacity graph.Capacity, like []maze.Entry) (*engine, error) {
	m := like[0].Maze
	if err := checkCells(net, m.Width, m.Height); err != nil {
		return nil, err
	}
	threads := min(capacity.Programs, len(like))
	e := &engine{net: net, boards: max(1, min(capacity.Rows/m.Cells(), (len(like)+threads-1)/threads))}
	plan, err := net.inference(e.boards, m.Width, m.Height)
	for i := 0; i < threads && err == nil; i++ {
		var p graph.Program
		p, err = session.Compile(plan)
		e.programs = append(e.programs, p)
	}
	return e, err
}

func checkCells(net network, width, height int) error {
	if width*height > net.maxCells() {
		return fmt.Errorf("this network takes mazes of up to %d cells, not %d×%d", net.maxCells(), width, height)
	}
	return nil
}

// solve decodes entries, whose numbers start at first, and emits results in order.
func (e *engine) solve(ctx context.Context, entries []maze.Entry, first int, o Options, emit func(Result) error) error {
	b := diffusion.Batcher[*query, Result]{Capacity: e.boards, Job: func(i int, ask func(*query) error) (Result, error) {
		return decode(entries[i], first+i, o, func(q *query) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if e.watch != nil {
				e.watch(q.masked())
			}
			return e.net.think(q, o, ask)
		})
	}}
	for _, p := range e.programs {
		b.Answer = append(b.Answer, func(queries []*query) error {
			return p.Run(1, func(_ int, in [][]float32) {
				for i := range e.boards { // spare places repeat a query
					e.net.feed(queries[i%len(queries)], share(in, i, e.boards))
				}
			}, func(_ int, out [][]float32) {
				for i, q := range queries {
					e.net.take(q, share(out, i, e.boards))
				}
			})
		})
	}
	return b.Run(ctx, len(entries), emit)
}

// share cuts board i of n out of each value.
func share(values [][]float32, i, n int) [][]float32 {
	parts := make([][]float32, len(values))
	for k, v := range values {
		size := len(v) / n
		parts[k] = v[i*size:][:size:size]
	}
	return parts
}

// compile takes the results of planning straight to a session.
func compile(session graph.Session) func(*graph.Plan, error) (graph.Program, error) {
	return func(plan *graph.Plan, err error) (graph.Program, error) {
		if err != nil {
			return nil, err
		}
		return session.Compile(plan)
	}
}
