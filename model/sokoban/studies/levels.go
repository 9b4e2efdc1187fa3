package studies

import (
	"context"

	"unmask/model/diffusion"
	"unmask/model/sokoban/generate"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// levelTrial measures a row's boards. It has a replicate for each of the row's models and seeds, model by model.
type levelTrial struct {
	replicates []replicate
	models     int
	// These are of the first replicate.
	drawn []sample.Sample
	notes []string
}

// replicate is one sample, of boards from any source.
type replicate struct {
	*metrics.Evaluation
	source func(ctx context.Context, from, end int) ([]metrics.Subject, error)
}

func (t *levelTrial) Extend(ctx context.Context, from, end int) (boards []train.Sample, err error) {
	for k, r := range t.replicates {
		subjects, err := r.source(ctx, from, end)
		if err != nil {
			return nil, err
		}
		findings, err := r.Add(ctx, subjects...)
		if err != nil {
			return nil, err
		}
		for i := 0; k == 0 && i < len(findings); i++ {
			status := findings[i].Before.Status
			boards = append(boards, train.Sample{Rows: subjects[i].Board.Rows(), Good: status == solver.Solved, Caption: status.Word()})
		}
	}
	return boards, nil
}

func (t *levelTrial) Summarise(row *study.Row) {
	var reports []*metrics.Report
	for _, r := range t.replicates {
		reports = append(reports, r.Report())
	}
	f := Findings{metrics.Pool(reports...), t.drawn}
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
	row.Notes = append(reports[0].Notes(), t.notes...)
	row.Fields = map[string]any{
		"counts": counts, "jsd_n": f.Divergence().N,
		"histograms": map[string]stats.Histogram{"walls": f.Walls, "pushes": f.Pushes, "nearest": f.Nearest},
	}
	if len(reports) > 1 {
		average(row, reports, t.models)
	}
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

func (b *boardStudy) newEvaluation() *metrics.Evaluation {
	o := b.Study.Options
	return metrics.NewEvaluation(metrics.Options{Reference: b.reference, Nodes: o.Whole(nodesOption), NoRepair: o.On(noRepairOption), Threads: b.Study.Threads})
}

// listed is a trial of boards that are given by their index.
func (b *boardStudy) listed(subject func(i int) metrics.Subject) *levelTrial {
	return &levelTrial{replicates: []replicate{{b.newEvaluation(), func(_ context.Context, from, end int) (subjects []metrics.Subject, _ error) {
		for i := from; i < end; i++ {
			subjects = append(subjects, subject(i))
		}
		return subjects, nil
	}}}}
}

// openModels measures the boards that generate makes from the row's choices.
func (b *boardStudy) openModels(ctx context.Context, row *study.Row) (*levelTrial, error) {
	models, err := b.Study.ModelsOf(*row)
	if err != nil {
		return nil, err
	}
	t := &levelTrial{models: len(models)}
	c := row.Choices
	seeds := b.Study.Options.Whole(seedsOption)
	row.Replicates = len(models) * seeds
	for k := range row.Replicates {
		r := request.Request{
			Model: models[k/seeds], Seed: b.Study.Seed + uint64(k), Ordering: diffusion.Ordering(c[study.OrderingAxis]),
			Temperature: new(c.Number(study.TemperatureAxis)), Steps: c.Whole(study.StepsAxis),
		}
		if c[study.SamplerAxis] != Verified {
			r.Sampler = request.Sampler(c[study.SamplerAxis])
			r.Raw = true
		}
		g, err := b.generators.open(ctx, b.Result, row, r)
		if err != nil {
			return nil, err
		}
		if k == 0 {
			t.notes = b.noteModel(row, g)
		}
		t.replicates = append(t.replicates, replicate{b.newEvaluation(), func(ctx context.Context, from, end int) (subjects []metrics.Subject, err error) {
			err = g.Run(ctx, r, b.Study.Start+from, end-from, func(s sample.Sample) error {
				subjects = append(subjects, metrics.Subject{Board: s.Board, Certainty: s.Certainty(), Calls: s.Calls})
				if k == 0 && len(t.drawn) < study.Shown {
					t.drawn = append(t.drawn, s)
				}
				return s.Miss
			})
			return subjects, err
		}})
	}
	return t, nil
}

// noteModel says what a reader must know of a row's generator, and corrects the row's ordering to the one that it will use.
func (b *boardStudy) noteModel(row *study.Row, g generate.Generator) (notes []string) {
	if row.Choices[study.SamplerAxis] == Verified {
		notes = append(notes, "Verified levels have passed the solver, so their solvable share says nothing about the model.")
	}
	if fixed, ok := g.(interface{ FixedOrder() bool }); ok && fixed.FixedOrder() {
		row.Choices[study.OrderingAxis] = string(diffusion.Raster)
		notes = append(notes, "The model was trained in raster order, and is sampled in that order.")
	}
	if trained := row.Training; trained.DataHash != b.reference.Hash {
		notes = append(notes, "The model was trained on other levels than it is measured against: "+trained.Data+".")
	}
	return notes
}

// openFile measures a file's levels. Those that cannot be read count as malformed.
func (b *boardStudy) openFile(row *study.Row) (*levelTrial, error) {
	pack, err := inputsOf(b.Study).ReadLevels(row.Choices[study.FileAxis])
	if err != nil {
		return nil, err
	}
	var subjects []metrics.Subject
	t := b.listed(func(i int) metrics.Subject { return subjects[i] })
	lost := map[int]int{} // by the level that follows them
	for _, p := range pack.Problems {
		if p.Lost {
			lost[p.Index]++
			t.notes = []string{"Levels that could not be read count as malformed."}
		}
	}
	for i := range len(pack.Levels) + 1 {
		subjects = append(subjects, make([]metrics.Subject, lost[i])...)
		if i < len(pack.Levels) {
			subjects = append(subjects, metrics.Subject{Board: pack.Levels[i].Board, Solutions: pack.Levels[i].Solutions()})
		}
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
	return t, err
}
