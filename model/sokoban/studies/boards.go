package studies

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"unmask/model/diffusion"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/metrics"
	"unmask/model/study"
)

// Verified is the sampler, beside those of a request, whose boards have passed the solver.
const Verified = "verified"

// The options of Boards.
const (
	seedsOption      = "seeds"
	baselinesOption  = "baselines"
	likelihoodOption = "likelihood"
	nodesOption      = "nodes"
	noRepairOption   = "no-repair"
)

// Boards compares ways of drawing boards like a corpus's. Its defaults are the paper's protocol.
var Boards = &study.Puzzle{
	Name: modelfile.Sokoban, Label: "Sokoban", Things: "boards", DefaultN: 250, FirstSlice: study.Shown,
	Axes: []study.Axis{
		study.Models(boxoban.DefaultModel),
		{
			Name: study.SamplerAxis, Label: "Sampler", Default: "plain",
			Options: []string{"plain", "refined", "fast", Verified}, Suggested: []string{"plain", "refined"},
			Help: "One pass as published, the model going over its work, the same in fewer calls, or refined with a solver's check.",
		},
		study.Orderings(diffusion.Random),
		study.Temperatures(boxoban.MaxTemperature),
		{
			Name: study.StepsAxis, Label: "Steps", Help: "How many calls of the network share the cells; 0 reveals one cell a call.",
			Kind: study.Whole, High: 10_000, Zero: "a cell a step", Default: "0", Suggested: []string{"4", "8", "16", "0"},
		},
		study.Files,
		{Name: "objective", Label: "Objective", Kind: study.Trained, Default: "diffusion", Help: "Models trained by diffusion or in a fixed order."},
		{Name: "schedule", Label: "Schedule", Kind: study.Trained, Default: "linear", Help: "Models trained with different masking schedules."},
		{Name: "weight", Label: "Loss weight", Kind: study.Trained, Default: "capped", Help: "Models trained with different weights of masked cells."},
	},
	Options: []study.Axis{
		{
			Name: seedsOption, Label: "Seeds", Kind: study.Whole, Low: 1, High: 20, Default: "1", Sampling: true,
			Help: "How many samples each combination gets; with several, the figures are their means, with intervals across them.",
		},
		{
			Name: baselinesOption, Label: "Baselines", Kind: study.Switch, Default: "false", Sampling: true,
			Help: "Also measure held-out levels, and boards with pieces or walls placed at random.",
		},
		{
			Name: study.DataOption, Label: "Corpus", Kind: study.Path, Zero: "The model's own", Extensions: append(level.Extensions(), "zip"), Folders: true,
			Help: "The real levels that samples are measured against; where none are at hand, Boxoban stands in.",
		},
		twinOption,
		{
			Name: likelihoodOption, Label: "Likelihood", Kind: study.Switch, Default: "false",
			Help: "Add nats, the model's bound on the negative log-likelihood of a file's boards, or of held-out levels.",
		},
		{
			Name: nodesOption, Label: "Search limit", Kind: study.Whole, Low: 1, High: 1e9, Default: strconv.Itoa(metrics.DefaultNodes),
			Help: "The most positions that one search expands before a board counts as unknown.",
		},
		{Name: noRepairOption, Label: "Skip the repairs", Kind: study.Switch, Default: "false", Help: "Skip the search for one or two walls whose removal makes a board solvable."},
	},
	Headline:    []string{"solvable", "walls_mean", "jsd_ratio", "pushes_mean", "solvable_within_one_wall", "duplicates"},
	ShortLabels: map[string]string{"solvable_within_one_wall": "Within one wall"},
	Experiments: []study.Experiment{
		{
			Label: "Random against confident-first",
			Vary:  []study.Variation{{Axis: study.OrderingAxis, Values: []string{"random", "confidence"}}},
			Fixed: study.Choices{study.SamplerAxis: "plain", study.TemperatureAxis: "1", study.StepsAxis: "0"},
		},
		{
			Label: "Temperatures 0.6, 0.8 and 1",
			Vary:  []study.Variation{{Axis: study.TemperatureAxis, Values: []string{"0.6", "0.8", "1"}}},
			Fixed: study.Choices{study.SamplerAxis: "plain", study.OrderingAxis: "random", study.StepsAxis: "0"},
		},
	},
	ForwardFLOPs: boxoban.ForwardFLOPs,
	Start:        startBoards,
}

// ReferenceOf is the corpus that a study of Boards was measured against. It is nil for any other.
func ReferenceOf(r *study.Result) *metrics.Reference {
	reference, _ := r.Detail.(*metrics.Reference)
	return reference
}

// boardStudy is what the trials of a study of Boards share.
type boardStudy struct {
	*study.Result
	reference  *metrics.Reference
	generators generators
	scorers    map[[2]string]*scorer // by model and file
	comparable bool                  // whether the corpus's own figures say anything of some row
}

func startBoards(ctx context.Context, r *study.Result) error {
	s := r.Study
	likelihood := s.Options.On(likelihoodOption)
	seeds := s.Options.Whole(seedsOption)
	idleModel := s.Fixed[study.ModelAxis] != "" && !likelihood
	if s.OfFiles() && (seeds > 1 || idleModel) {
		return fmt.Errorf("%w, but a model for its likelihood", study.ErrFileAsItIs)
	}
	if likelihood && s.OfFiles() {
		s.Fixed[study.ModelAxis] = cmp.Or(s.Fixed[study.ModelAxis], boxoban.DefaultModel)
		for _, row := range r.Rows {
			row.Choices[study.ModelAxis] = s.Fixed[study.ModelAxis]
		}
	}
	if likelihood {
		r.Headline = slices.Insert(r.Headline, 1, natsMeasure)
	}
	if seeds > 1 {
		r.Describe("seeds", strconv.Itoa(seeds))
	}
	reference, err := loadReference(ctx, r)
	if err != nil {
		return err
	}
	r.Detail = reference
	r.Corpus = &study.Corpus{Name: reference.Name, Tile: "wall", Counts: reference.Walls}
	r.Describe("solver nodes", s.Options[nodesOption])
	if !s.OfFiles() {
		if _, err := r.OpenDevice(); err != nil {
			return err
		}
	}
	b := &boardStudy{Result: r, reference: reference, generators: generators{}, scorers: map[[2]string]*scorer{}}
	b.comparable = !s.OfFiles() || s.Options[study.DataOption] != ""
	if err := openWithTwinTest(ctx, r, func(row *study.Row) (study.Trial, error) { return b.open(ctx, row) }); err != nil {
		return err
	}
	r.AddPublished(func(row study.Row) (string, map[string]float64) { return published(s, reference, row) })
	if b.comparable {
		r.Yardsticks = append(r.Yardsticks, study.Row{Label: reference.Name, Measures: reference.Measures()})
	}
	if s.Options.On(baselinesOption) {
		for _, baseline := range reference.Baselines() {
			r.AddBaseline(baseline.Name, baseline.Most, b.listed(func(i int) metrics.Subject {
				return metrics.Subject{Board: baseline.Board(i, diffusion.Stream(s.Seed, uint64(i)))}
			}))
		}
	}
	return nil
}

func (b *boardStudy) open(ctx context.Context, row *study.Row) (t study.Trial, err error) {
	if b.Study.OfFiles() {
		t, err = b.openFile(row)
	} else {
		t, err = b.openModels(ctx, row)
	}
	if err != nil || !b.Study.Options.On(likelihoodOption) {
		return t, err
	}
	return b.withLikelihood(ctx, row, t)
}
