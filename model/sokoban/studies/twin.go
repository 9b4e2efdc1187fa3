package studies

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"unmask/model/sokoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/twin"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

const twinMeasure = "twin_auc"

var twinOption = study.Axis{
	Name: "twin", Label: "Twin test", Kind: study.Path, Zero: "None", Extensions: level.InputExtensions(),
	Help: "A pack for a classifier to tell each sample from, by shape alone; an AUC of 0.5 means that it cannot, and 1 that it always can.",
}

// twinTrial adds the twin test to a trial of Sokoban levels, once its sample is whole.
type twinTrial struct {
	study.Trial
	reference      twin.Set
	total, threads int

	boards []sokoban.Board
	result *twin.Result
	note   string
}

// openWithTwinTest is r.Open, with each trial measured against the study's reference pack if it has one.
func openWithTwinTest(ctx context.Context, r *study.Result, open func(*study.Row) (study.Trial, error)) error {
	s := r.Study
	path := s.Options[twinOption.Name]
	if path == "" {
		return r.Open(ctx, open)
	}
	pack, err := inputsOf(s).ReadLevels(path)
	if err != nil {
		return err
	}
	var boards []sokoban.Board
	for _, l := range pack.Levels {
		boards = append(boards, l.Board)
	}
	reference, err := twin.NewSet(ctx, boards, s.Threads)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	r.Headline = slices.Insert(r.Headline, 1, twinMeasure)
	r.Describe("twin", filepath.Base(path))
	return r.Open(ctx, func(row *study.Row) (study.Trial, error) {
		t, err := open(row)
		return &twinTrial{Trial: t, reference: reference, total: row.Total, threads: s.Threads}, err
	})
}

func (t *twinTrial) Extend(ctx context.Context, from, end int) ([]train.Sample, error) {
	samples, err := t.Trial.Extend(ctx, from, end)
	if err != nil {
		return nil, err
	}
	for _, s := range samples[:min(len(samples), max(0, twin.MaxLevels-from))] {
		if b, err := sokoban.FromRows(s.Rows); err == nil {
			t.boards = append(t.boards, b)
		}
	}
	if end == t.total {
		err = t.test(ctx)
	}
	return samples, err
}

func (t *twinTrial) test(ctx context.Context) error {
	levels, err := twin.NewSet(ctx, t.boards, t.threads)
	if errors.Is(err, twin.ErrTooFew) {
		t.note = "There is no twin figure: " + err.Error() + "."
		return nil
	} else if err != nil {
		return err
	}
	r := twin.Test(levels, t.reference)
	t.result = &r
	t.note = fmt.Sprintf("The twin test compared %d pairs of levels", r.Pairs)
	if r.Close < r.Pairs {
		t.note += fmt.Sprintf(", but only %d are alike in size, boxes and depth, so those may be what it tells apart", r.Close)
	}
	var telling []string
	for _, g := range r.Giveaways[:min(4, len(r.Giveaways))] {
		telling = append(telling, fmt.Sprintf("%s (%.2f against %.2f)", g.Measure, g.Levels, g.Reference))
	}
	if len(telling) > 0 {
		t.note += ". What gives these away: " + strings.Join(telling, "; ")
	}
	t.note += "."
	return nil
}

func (t *twinTrial) Summarise(row *study.Row) {
	t.Trial.Summarise(row)
	m := stats.Measure{Key: twinMeasure, Label: "Twin test AUC", Estimate: stats.Exactly(math.NaN()), Decimals: 2}
	if r := t.result; r != nil {
		m.Estimate = r.AUC
		row.Fields["twin"] = map[string]any{"pairs": r.Pairs, "close_pairs": r.Close, "giveaways": append([]twin.Giveaway{}, r.Giveaways...)}
	}
	row.Measures = append(row.Measures, m)
	if t.note != "" {
		row.Notes = append(slices.Clip(row.Notes), t.note)
	}
}
