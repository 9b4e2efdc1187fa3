package network

import (
	"context"
	"math/bits"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/internal/engine/graph"
)

// Query is a position, and after asking, what the network says of it.
type Query struct {
	Position
	Tiles  []float32 // logits, NumTiles a cell
	Pieces []float32 // logits, NumPieces a cell

	focused bool // only the tiles of one cell are wanted
	focus   int
}

// Ask fills in a Query.
type Ask func(*Query) error

// Predictor is a network on a device, ready for queries.
type Predictor struct {
	*Net
	capacity int
	threads  []func([]*Query) error
}

// NewPredictor asks the weights that a session holds at the time of each question.
func NewPredictor(n *Net, session graph.Session, capacity graph.Capacity) *Predictor {
	o := &Predictor{Net: n, capacity: max(1, capacity.Rows/n.Cells())}
	for range capacity.Programs {
		t := &thread{Predictor: o, session: session, programs: map[shape]graph.Program{}}
		o.threads = append(o.threads, t.answer)
	}
	return o
}

// Each runs n jobs with their queries batched, and emits results in order.
// A predictor serves one call at a time.
func Each[R any](ctx context.Context, o *Predictor, n int, eager bool, job func(int, Ask) (R, error), emit func(R) error) error {
	return diffusion.Batcher[*Query, R]{
		Answer: o.threads, Capacity: o.capacity, Eager: eager,
		Job: func(i int, ask func(*Query) error) (R, error) { return job(i, ask) },
	}.Run(ctx, n, emit)
}

type thread struct {
	*Predictor
	session  graph.Session
	programs map[shape]graph.Program
	alike    []*Query
}

type shape struct {
	boards  int
	focused bool
}

// shapeFor rounds a batch up to a size with at most two leading binary digits,
// so that few programs are compiled.
func (t *thread) shapeFor(queries []*Query) shape {
	unit := 1 << max(0, bits.Len(uint(len(queries)))-2)
	return shape{
		boards:  min((len(queries)+unit-1)/unit*unit, t.capacity),
		focused: t.focuses(queries[0]),
	}
}

func (t *thread) compile(s shape) (graph.Program, error) {
	b := graph.New()
	var outputs []graph.Value
	if s.focused {
		outputs = append(outputs, t.Paper.BuildFocused(b, t.paperGrid(), s.boards))
	} else {
		outputs = t.Answers(b, s.boards)
	}
	plan, err := b.Plan(outputs...)
	if err != nil {
		return nil, err
	}
	return t.session.Compile(plan)
}

func (t *thread) focuses(q *Query) bool { return t.Paper != nil && q.focused }

// answer keeps focused queries apart. Their logits differ in the last bits,
// which must not depend on the other boards in a batch.
func (t *thread) answer(queries []*Query) error {
	for _, focused := range []bool{false, true} {
		t.alike = slices.DeleteFunc(append(t.alike[:0], queries...), func(q *Query) bool { return t.focuses(q) != focused })
		if len(t.alike) == 0 {
			continue
		}
		if err := t.answerAlike(t.alike); err != nil {
			return err
		}
	}
	return nil
}

func (t *thread) answerAlike(queries []*Query) error {
	s := t.shapeFor(queries)
	if t.programs[s] == nil {
		program, err := t.compile(s)
		if err != nil {
			return err
		}
		t.programs[s] = program
	}
	return t.programs[s].Run(1, func(_ int, inputs [][]float32) {
		for _, in := range inputs {
			clear(in)
		}
		for slot, q := range queries {
			t.Encode(inputs, slot, q.Position)
			if s.focused {
				for c := range t.Paper.Channels {
					inputs[2][(slot*t.Cells()+q.focus)*t.Paper.Channels+c] = 1
				}
			}
		}
	}, func(_ int, outputs [][]float32) {
		for slot, q := range queries {
			if s.focused {
				q.Tiles = slices.Grow(q.Tiles[:0], t.Cells()*NumTiles)[:t.Cells()*NumTiles]
				copy(q.Tiles[q.focus*NumTiles:], outputs[0][slot*NumTiles:][:NumTiles])
				continue
			}
			fields := [...]*[]float32{&q.Tiles, &q.Pieces}
			for i, out := range outputs {
				size := len(out) / s.boards
				*fields[i] = append((*fields[i])[:0], out[slot*size:][:size]...)
			}
		}
	})
}
