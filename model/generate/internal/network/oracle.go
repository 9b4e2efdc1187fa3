package network

import (
	"context"
	"math/bits"
	"slices"

	"unmask/model/diffusion"
	"unmask/model/internal/engine/graph"
)

// Question is a position, and after asking, what the network says of it.
type Question struct {
	Position
	Tiles  []float32 // logits, NumTiles a cell
	Pieces []float32 // logits, NumPieces a cell

	focused bool // only the tiles of one cell are wanted
	focus   int
}

// Ask fills in a Question.
type Ask func(*Question) error

// Oracle is a network on a device, ready for questions.
type Oracle struct {
	*Net
	capacity int
	threads  []func([]*Question) error
}

// NewOracle asks the weights that a session holds at the time of each question.
func NewOracle(n *Net, session graph.Session, appetite graph.Appetite) *Oracle {
	o := &Oracle{Net: n, capacity: max(1, appetite.Rows/n.Cells())}
	for range appetite.Programs {
		t := &thread{Oracle: o, session: session, programs: map[shape]graph.Program{}}
		o.threads = append(o.threads, t.answer)
	}
	return o
}

// Each runs n jobs with their questions batched, and emits results in order.
// An oracle serves one call at a time.
func Each[R any](ctx context.Context, o *Oracle, n int, eager bool, job func(int, Ask) (R, error), emit func(R) error) error {
	return diffusion.Batcher[*Question, R]{
		Answer: o.threads, Capacity: o.capacity, Eager: eager,
		Job: func(i int, ask func(*Question) error) (R, error) { return job(i, ask) },
	}.Run(ctx, n, emit)
}

type thread struct {
	*Oracle
	session  graph.Session
	programs map[shape]graph.Program
	alike    []*Question
}

type shape struct {
	boards  int
	focused bool
}

// shapeFor rounds a batch up to a size with at most two leading binary digits,
// so that few programs are compiled.
func (t *thread) shapeFor(questions []*Question) shape {
	unit := 1 << max(0, bits.Len(uint(len(questions)))-2)
	return shape{
		boards:  min((len(questions)+unit-1)/unit*unit, t.capacity),
		focused: t.focuses(questions[0]),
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

func (t *thread) focuses(q *Question) bool { return t.Paper != nil && q.focused }

// answer keeps focused questions apart. Their logits differ in the last bits,
// which must not depend on the other boards in a batch.
func (t *thread) answer(questions []*Question) error {
	for _, focused := range []bool{false, true} {
		t.alike = slices.DeleteFunc(append(t.alike[:0], questions...), func(q *Question) bool { return t.focuses(q) != focused })
		if len(t.alike) == 0 {
			continue
		}
		if err := t.answerAlike(t.alike); err != nil {
			return err
		}
	}
	return nil
}

func (t *thread) answerAlike(questions []*Question) error {
	s := t.shapeFor(questions)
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
		for slot, q := range questions {
			t.Encode(inputs, slot, q.Position)
			if s.focused {
				for c := range t.Paper.Channels {
					inputs[2][(slot*t.Cells()+q.focus)*t.Paper.Channels+c] = 1
				}
			}
		}
	}, func(_ int, outputs [][]float32) {
		for slot, q := range questions {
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
