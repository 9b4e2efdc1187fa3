package studies

import (
	"context"

	"unmask/model/diffusion"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// levelTrial measures boards from any source.
type levelTrial struct {
	source     func(ctx context.Context, from, end int) ([]metrics.Subject, error)
	evaluation *metrics.Evaluation
	drawn      []sample.Sample
	notes      []string
}

func (t *levelTrial) Extend(ctx context.Context, from, end int) ([]train.Sample, error) {
	subjects, err := t.source(ctx, from, end)
	if err != nil {
		return nil, err
	}
	findings, err := t.evaluation.Add(ctx, subjects...)
	boards := make([]train.Sample, len(findings))
	for i, f := range findings {
		status := f.Before.Status
		boards[i] = train.Sample{Rows: subjects[i].Board.Rows(), Good: status == solver.Solved, Caption: status.Word()}
	}
	return boards, err
}

func (t *levelTrial) Summarise(row *study.Row) {
	report := t.evaluation.Report()
	Findings{report, t.drawn}.fill(row)
	row.Notes = append(report.Notes(), t.notes...)
}

// Findings are what a row of Boards holds beside its measures.
type Findings struct {
	*metrics.Report
	Drawn []sample.Sample // the first few boards with their making, if a model made them
}

// FindingsOf is empty for the row of another puzzle.
func FindingsOf(row study.Row) Findings {
	f, _ := row.Detail.(Findings)
	return f
}

func (f Findings) fill(row *study.Row) {
	counts := map[string]int{
		"solvable": f.Solvable, "unsolvable": f.Unsolvable, "malformed": f.Malformed, "unknown": f.Unknown,
		"duplicates": f.Duplicates, "start_solved": f.StartSolved,
	}
	if f.Repaired {
		counts["fixed_by_one_wall"] = f.FixedByOne
		counts["fixed_by_two_walls"] = f.FixedByTwo
	}
	row.Detail = f
	row.Measures = f.Measures()
	row.Counts = f.Walls
	row.Curve = append([]stats.JSDPoint{}, f.Curve...)
	row.Fields = map[string]any{
		"counts": counts, "jsd_n": f.Divergence().N,
		"histograms": map[string]stats.Histogram{"walls": f.Walls, "pushes": f.Pushes, "nearest": f.Nearest},
	}
}

func (b *boardStudy) newTrial() *levelTrial {
	s := b.Study
	o := metrics.Options{Reference: b.reference, Nodes: s.Options.Whole(nodesOption), NoRepair: s.Options.On(noRepairOption), Threads: s.Threads}
	return &levelTrial{evaluation: metrics.NewEvaluation(o)}
}

// openModel measures the boards that generate makes from the row's choices.
func (b *boardStudy) openModel(ctx context.Context, row *study.Row, model string, seed uint64) (*levelTrial, error) {
	t := b.newTrial()
	c := row.Choices
	r := request.Request{
		Model: model, Seed: seed, Ordering: diffusion.Ordering(c[study.OrderingAxis]),
		Temperature: new(c.Number(study.TemperatureAxis)), Steps: c.Whole(study.StepsAxis),
	}
	if c[study.SamplerAxis] == Verified {
		t.notes = append(t.notes, "Verified levels have passed the solver, so their solvable share says nothing about the model.")
	} else {
		r.Sampler = request.Sampler(c[study.SamplerAxis])
		r.Raw = true
	}
	g, err := b.generators.open(ctx, b.Result, row, r)
	if err != nil {
		return nil, err
	}
	if fixed, ok := g.(interface{ FixedOrder() bool }); ok && fixed.FixedOrder() {
		c[study.OrderingAxis] = string(diffusion.Raster)
		t.notes = append(t.notes, "The model was trained in raster order, and is sampled in that order.")
	}
	if trained := row.Training; trained.DataHash != b.reference.Hash {
		t.notes = append(t.notes, "The model was trained on other levels than it is measured against: "+trained.Data+".")
	}
	t.source = func(ctx context.Context, from, end int) (subjects []metrics.Subject, err error) {
		err = g.Run(ctx, r, b.Study.Start+from, end-from, func(s sample.Sample) error {
			subjects = append(subjects, metrics.Subject{Board: s.Board, Certainty: s.Certainty(), Calls: s.Calls})
			if len(t.drawn) < study.Shown {
				t.drawn = append(t.drawn, s)
			}
			return s.Miss
		})
		return subjects, err
	}
	return t, nil
}

// addBaselines measures the corpus, and boards of chance.
func (b *boardStudy) addBaselines() {
	for _, baseline := range b.reference.Baselines() {
		t := b.newTrial()
		t.source = func(_ context.Context, from, end int) (subjects []metrics.Subject, _ error) {
			for i := from; i < end; i++ {
				subjects = append(subjects, metrics.Subject{Board: baseline.Board(i, diffusion.Stream(b.Study.Seed, uint64(i)))})
			}
			return subjects, nil
		}
		b.AddBaseline(baseline.Name, baseline.Most, t)
	}
}

// openFile measures a file's levels. Those that cannot be read count as malformed.
func (b *boardStudy) openFile(row *study.Row) (*levelTrial, error) {
	pack, err := inputsOf(b.Study).ReadLevels(row.Choices[study.FileAxis])
	if err != nil {
		return nil, err
	}
	t := b.newTrial()
	lost := map[int]int{}
	for _, p := range pack.Problems {
		if p.Lost {
			lost[p.Index]++
		}
	}
	subjects := make([]metrics.Subject, 0, len(pack.Levels))
	for i := 0; i <= len(pack.Levels); i++ {
		subjects = append(subjects, make([]metrics.Subject, lost[i])...)
		if i < len(pack.Levels) {
			subjects = append(subjects, metrics.Subject{Board: pack.Levels[i].Board, Solutions: pack.Levels[i].Solutions()})
		}
	}
	if len(lost) > 0 {
		t.notes = append(t.notes, "Levels that could not be read count as malformed.")
	}
	subjects, err = study.Part(b.Study, subjects)
	row.Total = len(subjects)
	alike := 0
	for _, subject := range subjects {
		if subject.Board.Width == b.reference.Width && subject.Board.Height == b.reference.Height {
			alike++
		}
	}
	b.comparable = b.comparable || 2*alike >= len(subjects)
	t.source = func(_ context.Context, from, end int) ([]metrics.Subject, error) { return subjects[from:end], nil }
	return t, err
}
