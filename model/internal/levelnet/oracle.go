package levelnet

import (
	"context"
	"math/bits"

	"unmask/model/diffusion"
	"unmask/model/internal/graph"
)

// Question is a position, and after asking, what the network says of it.
type Question struct {
	Position
	Tiles, EarlyTiles   []float32 // logits, NumTiles a cell
	Pieces, EarlyPieces []float32 // logits, NumPieces a cell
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
		t := &thread{Oracle: o, session: session, programs: map[int]graph.Program{}}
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
	programs map[int]graph.Program // by batch size
}

// program compiles only a few sizes: those with at most two leading binary digits.
func (t *thread) program(questions int) (_ graph.Program, boards int, err error) {
	unit := 1 << max(0, bits.Len(uint(questions))-2)
	boards = min((questions+unit-1)/unit*unit, t.capacity)
	if t.programs[boards] == nil {
		b := graph.New()
		plan, err := b.Plan(t.Answers(b, boards)...)
		if err != nil {
			return nil, 0, err
		}
		program, err := t.session.Compile(plan)
		if err != nil {
			return nil, 0, err
		}
		t.programs[boards] = program
	}
	return t.programs[boards], boards, nil
}

func (t *thread) answer(questions []*Question) error {
	program, boards, err := t.program(len(questions))
	if err != nil {
		return err
	}
	return program.Run(1, func(_ int, inputs [][]float32) {
		for _, in := range inputs {
			clear(in)
		}
		for slot, q := range questions {
			t.Encode(inputs, slot, q.Position)
		}
	}, func(_ int, outputs [][]float32) {
		for slot, q := range questions {
			fields := [...]*[]float32{&q.Tiles, &q.EarlyTiles, &q.Pieces, &q.EarlyPieces}
			for i, out := range outputs {
				size := len(out) / boards
				*fields[i] = append((*fields[i])[:0], out[slot*size:][:size]...)
			}
		}
	})
}
