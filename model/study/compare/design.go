package compare

import (
	"context"
	"errors"
	"math"
	"runtime"
	"time"

	"unmask/model/internal/cputime"
	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/stats"
	"unmask/model/train"
)

// The names of the axes of levels to order, and the keys of their main measures.
const (
	DraftAxis  = "draft"
	BudgetAxis = "budget"
	SizeAxis   = "size"
	BoxesAxis  = "boxes"

	DepthMeasure = "depth_mean"
	CPUMeasure   = "cpu_seconds"
)

var (
	drafters = []string{string(request.ModelDrafter), string(request.RandomDrafter)}
	budgets  = []string{"100", "300", "1000", "3000"}
)

// Design compares how deep levels to order get, and at what cost. Each level
// takes its whole budget.
var Design = &Puzzle{
	Name: modelfile.Design, Label: "Depth", Things: "levels", DefaultN: 24, firstSlice: max(2, runtime.NumCPU()),
	Axes: []Axis{
		modelAxis(design.DefaultModel),
		{
			Name: DraftAxis, Label: "Drafter", Help: "Where a level's first room comes from: the model, or chance.",
			Default: string(request.ModelDrafter), Options: drafters, Suggested: drafters,
		},
		{
			Name: BudgetAxis, Label: "Budget", Help: "How many rooms the search evaluates for one level.",
			Kind: Whole, Low: 1, High: design.MaxBudget, Default: "1000", Suggested: budgets,
		},
		{
			Name: SizeAxis, Label: "Size", Help: "The side of a level to order, or its width x height, walls included.",
			Kind: Size, Low: design.MinSide, High: design.MaxSmallSide, Default: "8x8", Suggested: []string{"7x7", "8x8", "10x10"},
		},
		{
			Name: BoxesAxis, Label: "Boxes", Help: "How many boxes each level to order has.",
			Kind: Whole, Low: 1, High: design.MaxSmallBoxes, Default: "4", Suggested: []string{"3", "4", "5"},
		},
	},
	Headline: []string{DepthMeasure, "depth_median", CPUMeasure, "found"},
	Experiments: []Experiment{{
		Label: "The model against chance", Unpublished: true,
		Vary: Variation{DraftAxis, drafters}, Across: Variation{BudgetAxis, budgets},
	}},
	Extras:  Twins,
	prepare: prepareDesign,
}

func prepareDesign(ctx context.Context, r *Result) (opener, error) {
	s := r.Study
	if s.Data != "" {
		return nil, errors.New("levels to order are measured against no corpus, so they take no data")
	}
	r.describe("depth", "max")
	r.describe("clock", "CPU time of the process")
	r.notes = append(r.notes, "CPU time is that of the whole process, on all its threads, while it makes one sample's levels.")
	models := newSampling(ctx, r, device.Device{})
	return func(_ context.Context, row *Row) (trial, error) {
		c := row.Choices
		req := request.Request{
			Model: c[ModelAxis], Seed: s.Seed, Boxes: c.whole(BoxesAxis), Budget: c.whole(BudgetAxis),
			Draft: request.Drafter(c[DraftAxis]), Depth: request.Depth{Deepest: true},
		}
		req.Width, req.Height, _ = sides(c[SizeAxis])
		g, err := models.generator(req)
		if err != nil {
			return nil, err
		}
		row.Total = s.size()
		row.Training = g.Model().Training
		row.Cost = Spent(g.Model())
		return &designTrial{generator: g, request: req, start: s.Start}, nil
	}, nil
}

type designTrial struct {
	generator generate.Generator
	request   request.Request
	start     int

	depths, pushes stats.Histogram
	cpu            time.Duration
}

func (t *designTrial) extend(ctx context.Context, from, end, shown int) (boards []train.Sample, err error) {
	began := cputime.Process()
	err = t.generator.Run(ctx, t.request, t.start+from, end-from, func(s sample.Sample) error {
		board := train.Sample{Caption: "no level"}
		t.depths.Add(s.Depth)
		if !s.Empty() {
			t.pushes.Add(s.Result.Pushes)
			board = train.Sample{Rows: s.Board.Rows(), Good: true, Caption: s.DepthText()}
		}
		if len(boards) < shown {
			boards = append(boards, board)
		}
		return nil
	})
	t.cpu += cputime.Process() - began
	return boards, err
}

func (t *designTrial) summarise(row *Row) {
	found := stats.Share{Count: t.pushes.Total(), Of: t.depths.Total()}
	seconds := math.NaN()
	if found.Of > 0 {
		seconds = t.cpu.Seconds() / float64(found.Of)
	}
	row.Measures = []stats.Measure{
		{Key: DepthMeasure, Label: "Mean depth", Estimate: t.depths.Mean(), Decimals: 1},
		{Key: "depth_median", Label: "Median depth", Estimate: stats.Exactly(t.depths.Quantile(0.5))},
		{Key: CPUMeasure, Label: "CPU seconds a level", Estimate: stats.Exactly(seconds), Decimals: 3},
		{Key: "found", Label: "Level found", Estimate: found.Estimate(), Decimals: stats.Percentage},
		{Key: "pushes_mean", Label: "Mean pushes", Estimate: t.pushes.Mean(), Decimals: 1},
	}
	if found.Count < found.Of {
		row.notes = []string{"A budget that found no level counts as depth 0."}
	}
}
