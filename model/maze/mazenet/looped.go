package mazenet

import (
	"cmp"
	"math"

	"unmask/model/internal/valid"
	"unmask/model/maze"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
	"unmask/model/nn/runner"
)

const loopedFamily = "maze-looped"

// looped is maze-small: one small convolutional cell, applied round after round
// to a state that it carries. Nothing in it depends on the size of the maze.
//
//	h = ReLU(Conv3×3(state) + Embed(token) + Linear(the goal's state))
//	state += sigmoid(Linear(h)) × (tanh(Linear(h)) − state)
type looped struct {
	State  int `json:"state" help:"How many values each cell carries from one round to the next."`
	Hidden int `json:"hidden" help:"The width of the inner layer of a round."`
	// Stepwise says that it learned from paths that break ties in every way. It then
	// offers only the next cell of the path, and leaves the choice to the unmasking.
	Stepwise bool `json:"symmetries,omitempty"`
}

// A run is this many rounds: the span of a gradient in
// training, and the least that a decoding step thinks.
const roundsPerRun = 8

// The columns of the looped network's input: the four tokens, with the start
// and the goal told apart from the rest of the path, and padding.
const (
	startColumn = numTokens + iota
	goalColumn
	inputColumns = 8
)

func (n looped) check() error {
	return cmp.Or(valid.Within("state", n.State, 1, 512), valid.Within("hidden", n.Hidden, 1, 1024))
}

// rule declares the network for boards with these tokens. It returns a round, which
// takes the state as [boards×cells, State], and each board's goal's as [boards, State].
func (n looped) rule(b *graph.Builder, tokens graph.Value, width, height int) func(state, goal graph.Value) graph.Value {
	embedded := embed(b, tokens, n.Hidden)
	kernel := kernel(b, "conv", n.State, n.Hidden)
	return func(state, goal graph.Value) graph.Value {
		news := nets.Linear{Name: "goal", Out: n.Hidden, Role: graph.Decayed, NoBias: true}.Forward(b, goal)
		h := b.Activate(graph.ReLU, b.Add(b.Conv(state, kernel, height, width, news), embedded))
		gate := b.Activate(graph.Sigmoid, dense(b, "gate", h, n.State, graph.Hidden))
		candidate := b.Activate(graph.Tanh, dense(b, "candidate", h, n.State, graph.Hidden))
		return b.Add(state, b.Mul(gate, b.Add(candidate, b.Affine(state, -1, 0))))
	}
}

func embed(b *graph.Builder, tokens graph.Value, out int) graph.Value {
	return nets.Linear{Name: "embed", Out: out, Std: 0.5, NoBias: true}.Forward(b, tokens)
}

// kernel declares the weights of a 3×3 convolution.
func kernel(b *graph.Builder, name string, in, out int) graph.Value {
	return b.Param(graph.Param{Name: name + ".weight", Shape: graph.Shape{Rows: 9 * in, Cols: out}, Role: graph.Hidden, Std: 1 / math.Sqrt(float64(9*in))})
}

// answerHead gives each cell's logits for open and path.
func answerHead(b *graph.Builder, state graph.Value) graph.Value {
	return dense(b, "answer", state, 2, graph.Free)
}

func dense(b *graph.Builder, name string, x graph.Value, out int, role graph.Role) graph.Value {
	return nets.Linear{Name: name, Out: out, Role: role, Std: 1 / math.Sqrt(float64(x.Cols))}.Forward(b, x)
}

// inputColumn is all that a network is ever told of a cell.
func inputColumn(m maze.Maze, board []symbol, cell int) int {
	switch cell {
	case m.Start:
		return startColumn
	case m.Goal:
		return goalColumn
	default:
		return int(board[cell])
	}
}

func setOnes(values []float32) {
	for i := range values {
		values[i] = 1
	}
}

func (looped) maxCells() int { return maze.MaxSide * maze.MaxSide }

// Params lists those that decoding needs.
func (n looped) Params() []graph.Param { return n.inference(graph.Capacity{}, 1, 2, 2).Params() }

// inference is one round on the windows of tiles, whatever the maze's size.
func (n looped) inference(capacity graph.Capacity, _, _, _ int) runner.Graph {
	const cells = windowSide * windowSide
	boards := runner.Most(capacity, cells)
	b := graph.New()
	round := n.rule(b, b.Input(boards*cells, inputColumns), windowSide, windowSide)
	next := round(b.Input(boards*cells, n.State), b.Input(boards, n.State))
	return runner.Graph{Builder: b, Boards: boards, Outputs: []graph.Value{answerHead(b, next), next}}
}

func (n looped) feed(q *query, tile int, in [][]float32) {
	q.state.eachCell(tile, 1, func(cell, place int) {
		in[0][place*inputColumns+inputColumn(q.maze, q.board, cell)] = 1
		copy(in[1][place*n.State:], q.state.at(cell))
	})
	copy(in[2], q.state.at(q.maze.Goal))
}

func (n looped) take(q *query, tile int, out [][]float32) {
	q.state.eachCell(tile, 0, func(cell, place int) {
		copy(q.logits[cell*numTokens+int(openToken):], out[0][2*place:][:2])
		q.state.propose(cell, out[1][place*n.State:][:n.State])
	})
}

// sureMargin is the gap between two logits at which one has probability 0.99.
const sureMargin = 4.6

// offerMargin stands in for it with a stepwise network. That gives each of two
// equal ways 0.75, and a cell of which it has nothing to say, 0.5.
const offerMargin = 0.6

// think runs a step's rounds, and then more until the network is sure of some
// masked cell, since a step has to reveal one, or has come to rest.
func (n looped) think(q *query, o Options, ask func(*query) error) error {
	if q.state == nil {
		q.state = newStateGrid(q.maze, q.board, n.State)
	}
	q.state.show(q.board)
	open := q.maze.OpenCells()
	// A step ranks every masked cell, so a large maze takes longer steps, not more.
	least := q.rounds + max(o.Rounds, open/128)
	most := 2*open + 2*roundsPerRun // the longest possible route out and back, and a little to finish
	margin := sureMargin
	if n.Stepwise {
		margin = offerMargin
		most += roundsPerRun * open / 2
	}
	for q.rounds < most && len(q.state.awake) > 0 {
		if err := q.state.round(q, ask); err != nil {
			return err
		}
		if q.rounds >= least && q.rounds%roundsPerRun == 0 && q.sureOfAny(margin) {
			break
		}
	}
	return nil
}

func (q *query) sureOfAny(margin float64) bool {
	for cell, token := range q.board {
		if z := q.logits[cell*numTokens:]; token == maskToken && math.Abs(float64(z[pathToken]-z[openToken])) >= margin {
			return true
		}
	}
	return false
}
