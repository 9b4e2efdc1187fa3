package cli

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
	"unmask/model/puzzles"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/tiles"
	"unmask/model/train"
)

// Coins is a whole puzzle, written as a new package would write it. Its
// levels are tosses of a coin, and its network learns how often that shows H.
var coins = puzzles.Puzzle{Presets: []train.Preset{coinPreset}, Study: coinStudy, Open: openCoin}

var coinPreset = train.Preset{
	Name: "coins", Puzzle: "coins", Summary: "learns a bent coin", Data: "none",
	Tune: func(s *train.Settings) {
		s.Steps, s.Warmup, s.EvalEvery, s.Rate, s.Method = 200, 1, 100, 0.1, train.AdamW
	},
	New: func(context.Context, train.Setup) (train.Task, error) { return new(coinTask), nil },
}

const coinHeads = 0.8

type coinTask struct{ learn, check runner.Program }

func coinGraph() runner.Graph {
	b := graph.New()
	logits := b.Linear(b.Input(1, 1), b.Param(graph.Param{Name: "logits", Shape: graph.Shape{Rows: 1, Cols: 2}, Role: graph.Decayed, Std: 0.01}))
	return runner.Graph{Builder: b, Boards: 1, Loss: b.Sum(b.CrossEntropy(logits, b.Input(1, 2)))}
}

func (c *coinTask) Describe() train.Description {
	return train.Description{Architecture: modelfile.NewArchitecture("coins", "coin", struct{}{}), Params: coinGraph().Params(), Data: "a coin"}
}

func (c *coinTask) Start(s graph.Session, _ graph.Capacity) error {
	compiler := runner.Compiler{Session: s}
	c.learn, c.check = compiler.Training(coinGraph()), compiler.Forward(coinGraph())
	return compiler.Err
}

func coinLoss(p runner.Program) (float64, error) {
	sums, err := p.Run(1, func(_ int, in [][]float32) { in[0][0], in[1][0], in[1][1] = 1, coinHeads, 1-coinHeads }, nil)
	return sums.Loss, err
}

func (c *coinTask) Gradient(context.Context, train.Step) (float64, train.Metrics, error) {
	loss, err := coinLoss(c.learn)
	return loss, nil, err
}

func (c *coinTask) Evaluate(context.Context) (train.Evaluation, error) {
	loss, err := coinLoss(c.check)
	return train.Evaluation{Loss: loss, Score: train.Score{Name: "likelihood", Value: math.Exp(-loss), N: 1}}, err
}

type coin struct{ *modelfile.Model }

func openCoin(name string) (tiles.Generator, error) {
	m, err := modelfile.Open(name, "coins")
	return coin{m}, err
}

func (coin) Alphabet() tiles.Alphabet { return tiles.Alphabet{Symbols: []string{"H", "T"}} }

func (c coin) Generate(_ context.Context, _ graph.Device, r tiles.Request, start, n int, emit func(int, tiles.Grid) error) (err error) {
	logits := c.Tensors[0].Data
	for i := start; i < start+n && err == nil; i++ {
		g, rng := tiles.Blank(r.Width, r.Height), diffusion.Stream(r.Seed, uint64(i))
		for cell := range g.Cells {
			g.Cells[cell] = tiles.Token(diffusion.Draw([]float64{1 / (1 + math.Exp(float64(logits[1]-logits[0]))), 1}, rng))
		}
		err = emit(i, g)
	}
	return err
}

var coinStudy = &study.Puzzle{
	Name: "coins", Label: "Coins", Things: "rows", DefaultN: 100, FirstSlice: 100, Headline: []string{"heads"},
	Axes:        []study.Axis{study.Models(""), {Name: "tosses", Label: "Tosses", Help: "How many a row has.", Kind: study.Whole, Low: 1, High: 99, Default: "10"}},
	Experiments: []study.Experiment{{Label: "Short and long", Vary: []study.Variation{{Axis: "tosses", Values: []string{"5", "50"}}}}},
	Start: func(ctx context.Context, r *study.Result) error {
		return r.Open(ctx, func(row *study.Row) (study.Trial, error) {
			m, err := modelfile.Open(row.Choices[study.ModelAxis], "coins")
			if err == nil {
				r.Use(row, m)
			}
			return &coinTrial{coin: coin{m}, tosses: row.Choices.Whole("tosses")}, err
		})
	},
}

type coinTrial struct {
	coin
	tosses int
	heads  stats.Histogram
}

func (c *coinTrial) Extend(ctx context.Context, from, end int) (rows []train.Sample, err error) {
	err = c.Generate(ctx, nil, tiles.Request{Width: c.tosses, Height: 1}, from, end-from, func(_ int, g tiles.Grid) error {
		c.heads.Add(g.Count(0))
		rows = append(rows, c.Alphabet().Sample(g))
		return nil
	})
	return rows, err
}

func (c *coinTrial) Summarise(row *study.Row) {
	row.Measures = []stats.Measure{{Key: "heads", Label: "Heads", Estimate: c.heads.Mean(), Decimals: 1}}
}

func TestOneLineGivesAPuzzleEveryCommand(t *testing.T) {
	inFolder(t)
	before := puzzles.All
	t.Cleanup(func() { puzzles.All = before })
	puzzles.All = append(slices.Clip(puzzles.All), coins)
	do := func(command string) string { return succeed(t, "", strings.Fields(command)...) }

	do("train --preset coins --out run")
	do("curve run -o curve.svg")
	if heads := strings.Count(do("generate --model run --size 40x25 -n 2"), "H"); math.Abs(float64(heads)/2000-coinHeads) > 0.04 {
		t.Errorf("%d heads in 2,000 tosses", heads)
	}
	var one struct{ Heads float64 }
	if err := json.Unmarshal([]byte(do("eval --model run --tosses 20 --json")), &one); err != nil || math.Abs(one.Heads-20*coinHeads) > 0.8 {
		t.Errorf("%v heads in 20 tosses: %v", one.Heads, err)
	}
	if table := do("ablate --model run -o out"); !strings.Contains(table, "tosses 50") {
		t.Errorf("the standard experiment gave\n%s", table)
	}
	do("ablate --checkpoints run -o out/steps " + smallCharts)
	for _, name := range []string{"curve.svg", "out/table.csv", "out/heads.pdf", "out/boards.png", "out/steps/by_step.png"} {
		if _, err := os.Stat(name); err != nil {
			t.Error(err)
		}
	}
}
