// Package training trains the Sokoban generators.
package training

import (
	"context"
	"slices"

	"unmask/model/nn/graph"
	"unmask/model/nn/runner"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban/internal/network"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
	"unmask/model/train"
)

type task struct {
	train.Description
	net *network.Net
	// examples turns real grids into a batch.
	examples  func(grids [][]sokoban.Tile, step train.Step) []example
	dropout   float32
	settings  train.Settings
	corpus    *corpus.Corpus
	yardstick *train.Yardstick[sokoban.Board]

	predictor          *network.Predictor
	training, checking runner.Program
}

func (t *task) Start(session graph.Session, capacity graph.Capacity) error {
	t.predictor = network.NewPredictor(t.net, session, capacity)
	c := runner.Compiler{Session: session}
	boards := min(t.settings.Batch, runner.Most(capacity, t.net.Cells()))
	t.training = c.Training(lossGraph(t.net, boards, t.dropout))
	t.checking = c.Forward(lossGraph(t.net, boards, 0))
	return c.Err
}

func (t *task) Gradient(_ context.Context, step train.Step) (float64, train.Metrics, error) {
	p := t.training
	if t.dropout > 0 {
		p.Seed = step.DropoutSeeds(-2)
	}
	return runLoss(p, t.net, t.batch(step, t.corpus.Train))
}

// batch draws a step's examples from some boards.
func (t *task) batch(step train.Step, boards []sokoban.Board) []example {
	rng := step.Rand(-1)
	picks := make([]int, t.settings.Batch)
	for i := range picks {
		picks[i] = rng.IntN(len(boards))
	}
	grids := make([][]sokoban.Tile, len(picks))
	runner.EachBoard(len(grids), func(i int) { grids[i] = t.net.GridOf(boards[picks[i]]) })
	return t.examples(grids, step)
}

// Evaluate also draws plain samples. The solver only scores them.
func (t *task) Evaluate(ctx context.Context) (train.Evaluation, error) {
	e, err := train.HeldOut(ctx, t.settings.HeldOutBatches(), func(step train.Step) (float64, train.Metrics, error) {
		return runLoss(t.checking, t.net, t.batch(step, t.corpus.Valid))
	})
	if err != nil {
		return e, err
	}
	type measured struct {
		sokoban.Board
		status solver.Status
	}
	var solvable stats.Share
	var boards []sokoban.Board
	err = network.Each(ctx, t.predictor, train.EvaluationSeed, 0, t.settings.EvalSamples, func(_ int, d *network.Decoder) (measured, error) {
		d.Plain()
		b := d.Board(d.Grid)
		return measured{b, metrics.Solve(ctx, b, solver.Budget{Nodes: metrics.DefaultNodes}).Status}, nil
	}, func(m measured) error {
		solvable.Add(m.status == solver.Solved)
		boards = append(boards, m.Board)
		e.Show(train.Sample{Rows: m.Rows(), Good: m.status == solver.Solved, Caption: m.status.Word()})
		return nil
	})
	if err != nil {
		return e, err
	}
	t.yardstick.Measure(&e, boards)
	e.Score = train.NewScore("solvable", solvable)
	return e, nil
}

// Sampling lets package bench time plain sampling. To warm up, a few cells of each board are enough.
func (t *task) Sampling(session graph.Session, capacity graph.Capacity) (full int, sample func(context.Context, int, bool) error) {
	predictor := network.NewPredictor(t.net, session, capacity)
	return capacity.Programs * runner.Most(capacity, t.net.Cells()), func(ctx context.Context, boards int, warmUp bool) error {
		return network.Each(ctx, predictor, 1, 0, boards, func(_ int, d *network.Decoder) (any, error) {
			if warmUp {
				d.Begin(slices.Concat(d.Grid[:4], make([]sokoban.Tile, d.Cells()-4)))
			}
			d.Plain()
			return nil, nil
		}, func(any) error { return nil })
	}
}
