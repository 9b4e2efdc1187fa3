package network

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
)

// Query is a position, and after asking, what the network says of it.
type Query struct {
	Position
	Tiles  []float32 // logits, NumTiles a cell
	Pieces []float32 // logits, NumPieces a cell

	// The paper's network saves work if it is focused on the only cell whose tiles are wanted.
	focused bool
	focus   int
}

// Predictor is a network on a device, ready for queries.
type Predictor struct {
	*Net
	// Eager has the first results come early, at the price of more programs.
	Eager    bool
	capacity int
	threads  []func([]*Query) error
}

// NewPredictor asks the weights that a session holds at the time of each query.
func NewPredictor(n *Net, session graph.Session, capacity graph.Capacity) *Predictor {
	p := &Predictor{Net: n, capacity: runner.Most(capacity, n.Cells())}
	for range capacity.Programs {
		t := &thread{p, session, map[shape]runner.Program{}}
		// Focused logits differ in the last bits, which must not depend on the other boards in a batch.
		p.threads = append(p.threads, func(queries []*Query) error {
			return cmp.Or(t.answer(queries, false), t.answer(queries, true))
		})
	}
	return p
}

// Each runs the n jobs from index start on, with their queries batched, and emits the results in
// order. A job's random numbers depend only on the seed and its index. A predictor serves one call at a time.
func Each[R any](ctx context.Context, p *Predictor, seed uint64, start, n int, job func(index int, d *Decoder) (R, error), emit func(R) error) error {
	b := diffusion.Batcher[*Query, R]{Answer: p.threads, Capacity: p.capacity, Eager: p.Eager}
	b.Job = func(i int, ask func(*Query) error) (R, error) {
		d := NewDecoder(p.Net, ask, diffusion.Stream(seed, uint64(start+i)))
		result, err := job(start+i, d)
		return result, cmp.Or(d.Err, err)
	}
	return b.Run(ctx, n, emit)
}

type thread struct {
	*Predictor
	session  graph.Session
	programs map[shape]runner.Program
}

type shape struct {
	boards  int
	focused bool
}

// program suits a batch. Its size is rounded up to one with at most two leading binary digits, so that few are compiled.
func (t *thread) program(batch int, focused bool) (runner.Program, error) {
	unit := 1 << max(0, bits.Len(uint(batch))-2)
	s := shape{min((batch+unit-1)/unit*unit, t.capacity), focused}
	if program, compiled := t.programs[s]; compiled {
		return program, nil
	}
	g := runner.Graph{Builder: graph.New(), Boards: s.boards}
	if focused {
		g.Outputs = []graph.Value{t.Paper.BuildFocused(g.Builder, t.paperGrid(), s.boards)}
	} else {
		g = t.Inference(s.boards)
	}
	c := runner.Compiler{Session: t.session}
	program := c.Forward(g)
	if c.Err == nil {
		t.programs[s] = program
	}
	return program, c.Err
}

// answer fills in those of the queries that are focused, or else the others.
func (t *thread) answer(queries []*Query, focused bool) error {
	queries = slices.DeleteFunc(slices.Clone(queries), func(q *Query) bool { return q.focused != focused })
	if len(queries) == 0 {
		return nil
	}
	program, err := t.program(len(queries), focused)
	if err != nil {
		return err
	}
	_, err = program.Run(len(queries), func(i int, in [][]float32) {
		t.Encode(in, queries[i].Position)
		for c := 0; focused && c < t.Paper.Channels; c++ {
			in[2][queries[i].focus*t.Paper.Channels+c] = 1
		}
	}, func(i int, out [][]float32) {
		q := queries[i]
		if focused {
			copy(q.Tiles[q.focus*NumTiles:], out[0])
			return
		}
		copy(q.Tiles, out[0])
		if t.Gated != nil {
			copy(q.Pieces, out[1])
		}
	})
	return err
}
