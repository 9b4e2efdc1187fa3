package studies

import (
	"context"
	"runtime"
	"time"

	"unmask/model/internal/cputime"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// The names of the axes of levels to order, and the keys of their main measures.
const (
	DraftAxis  = "draft"
	BudgetAxis = "budget"
	sizeAxis   = "size"
	boxesAxis  = "boxes"

	DepthMeasure = "depth_mean"
	CPUMeasure   = "cpu_seconds"
)

var (
	drafters = []string{string(request.ModelDrafter), string(request.RandomDrafter)}
	budgets  = []string{"100", "300", "1000", "3000"}
)

// Depth compares how deep levels to order get, and at what cost. Each level
// takes its whole budget.
var Depth = &study.Puzzle{
	Name: modelfile.Design, Label: "Depth", Things: "levels", DefaultN: 24, OnCPU: true, FirstSlice: max(2, runtime.NumCPU()),
	Axes: []study.Axis{
		study.Models(design.DefaultModel),
		{
			Name: DraftAxis, Label: "Drafter", Help: "Where a level's first room comes from: the model, or chance.",
			Default: string(request.ModelDrafter), Options: drafters, Suggested: drafters,
		},
		{
			Name: BudgetAxis, Label: "Budget", Help: "How many rooms the search evaluates for one level.",
			Kind: study.Whole, Low: 1, High: design.MaxBudget, Default: "1000", Suggested: budgets,
		},
		{
			Name: sizeAxis, Label: "Size", Help: "The side of a level to order, or its width x height, walls included.",
			Kind: study.Size, Low: design.MinSide, High: design.MaxSmallSide, Default: "8x8", Suggested: []string{"7x7", "8x8", "10x10"},
		},
		{
			Name: boxesAxis, Label: "Boxes", Help: "How many boxes each level to order has.",
			Kind: study.Whole, Low: 1, High: design.MaxSmallBoxes, Default: "4", Suggested: []string{"3", "4", "5"},
		},
	},
	Headline: []string{DepthMeasure, "depth_median", CPUMeasure, "found"},
	Experiments: []study.Experiment{{
		Label: "The model against chance", Unpublished: true,
		Vary: []study.Variation{{Axis: DraftAxis, Values: drafters}, {Axis: BudgetAxis, Values: budgets}},
	}},
	Options: []study.Axis{twinOption},
	Start:   startDepth,
}

func startDepth(ctx context.Context, r *study.Result) error {
	r.Describe("depth", "max")
	r.Describe("clock", "CPU time of the process")
	r.Note("CPU time is that of the whole process, on all its threads, while it makes one sample's levels.")
	opened := generators{}
	return openWithTwinTest(ctx, r, func(row *study.Row) (study.Trial, error) {
		c := row.Choices
		req := request.Request{
			Model: c[study.ModelAxis], Seed: r.Study.Seed, Boxes: c.Whole(boxesAxis), Budget: c.Whole(BudgetAxis),
			Draft: request.Drafter(c[DraftAxis]), Depth: request.Depth{Deepest: true},
		}
		req.Width, req.Height = c.Sides(sizeAxis)
		g, err := opened.open(ctx, r, row, req)
		return &depthTrial{generator: g, request: req, start: r.Study.Start}, err
	})
}

type depthTrial struct {
	generator generate.Generator
	request   request.Request
	start     int

	depths, pushes stats.Histogram
	cpu            time.Duration
}

func (t *depthTrial) Extend(ctx context.Context, from, end int) (boards []train.Sample, err error) {
	began := cputime.Process()
	err = t.generator.Run(ctx, t.request, t.start+from, end-from, func(s sample.Sample) error {
		board := train.Sample{Caption: "no level"}
		t.depths.Add(s.Depth)
		if !s.Empty() {
			t.pushes.Add(s.Result.Pushes)
			board = train.Sample{Rows: s.Board.Rows(), Good: true, Caption: s.DepthText()}
		}
		boards = append(boards, board)
		return nil
	})
	t.cpu += cputime.Process() - began
	return boards, err
}

func (t *depthTrial) Summarise(row *study.Row) {
	found := stats.Share{Count: t.pushes.Total(), Of: t.depths.Total()}
	seconds := t.cpu.Seconds() / float64(found.Of) // NaN before the first
	row.Measures = []stats.Measure{
		{Key: DepthMeasure, Label: "Mean depth", Estimate: t.depths.Mean(), Decimals: 1},
		{Key: "depth_median", Label: "Median depth", Estimate: stats.Exactly(t.depths.Quantile(0.5))},
		{Key: CPUMeasure, Label: "CPU seconds a level", Estimate: stats.Exactly(seconds), Decimals: 3},
		{Key: "found", Label: "Level found", Estimate: found.Estimate(), Decimals: stats.Percentage},
		{Key: "pushes_mean", Label: "Mean pushes", Estimate: t.pushes.Mean(), Decimals: 1},
	}
	row.Fields = map[string]any{}
	if found.Count < found.Of {
		row.Notes = []string{"A budget that found no level counts as depth 0."}
	}
}
