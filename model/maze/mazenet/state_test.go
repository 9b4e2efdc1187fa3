package mazenet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"unmask/model/maze"
	"unmask/model/nn/runner"
)

// onTiles prepares a model for a maze, and returns what runs a round of it.
func onTiles(t *testing.T, name string, m maze.Maze, channels int) (*runner.Compiler, *query, func()) {
	s, err := Open(name, cpu(t, 1))
	must(t, err)
	session, err := s.device.Load(s.Model.Tensors)
	must(t, err)
	t.Cleanup(session.Close)
	c := &runner.Compiler{Session: session}
	e := newDecoder(s.net, c, s.device.Capacity(), []maze.Entry{{Maze: m}})
	must(t, c.Err)
	q := &query{maze: m, board: givens(m), logits: make([]float32, m.Cells()*numTokens), state: newStateGrid(m, givens(m), channels)}
	return c, q, func() {
		must(t, q.state.round(q, func(q *query) error { return e.answer(e.programs[0], []*query{q}) }))
	}
}

func TestTilesComputeWhatTrainingDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	m := maze.Scatter(14, 0.3, rng)
	net := looped{State: 32, Hidden: 64}
	c, q, round := onTiles(t, DefaultModel, m, net.State)
	disturb(q.state.state, q.state.state, 1, rng) // so far from rest that every cell changes
	var want []float32
	_, err := c.Forward(net.unrolled(1, m.Width, m.Height, 1)).Run(1, func(_ int, in [][]float32) {
		net.encode(in, m, q.board)
		copy(in[1], q.state.state)
	}, func(_ int, out [][]float32) { want = slices.Clone(out[0]) })
	must(t, err)
	round()
	for i, got := range q.state.state {
		if math.Abs(float64(got-want[i])) > 1e-3 {
			t.Fatalf("cell %d has %v, and %v in the whole maze", i/net.State, got, want[i])
		}
	}
}

func TestLeavingOutTilesAtRestChangesNothing(t *testing.T) {
	e, err := maze.Corridors.Generate(t.Context(), 19, 1, 0)
	must(t, err)
	run := func(all bool) (state []float32, tiles int) {
		_, q, round := onTiles(t, DefaultModel, e.Maze, 32)
		for range 2*e.Length() + 16 {
			if all {
				q.state.wakeAll()
			}
			tiles += len(q.state.awake)
			round()
		}
		return q.state.state, tiles
	}
	some, few := run(false)
	every, many := run(true)
	if !slices.Equal(some, every) || few > many*3/4 {
		t.Errorf("the states are equal: %v, after %d tiles of %d", slices.Equal(some, every), few, many)
	}
}

func TestShippedModelSolvesALongPath(t *testing.T) {
	e, err := maze.Corridors.Generate(t.Context(), 61, 1, 0)
	must(t, err)
	r, err := shipped(t, 1).Solve(t.Context(), e.Maze, Defaults())
	if err != nil || r.Verdict.Status != maze.Shortest || r.Verdict.Optimal < 300 {
		t.Errorf("%v, %v", r.Verdict, err)
	}
}
