package tiles

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"unmask/model/diffusion"
	"unmask/model/files/textfile"
	"unmask/model/nn/modelfile"
	"unmask/model/stats"
	"unmask/model/study"
	"unmask/model/train"
)

// Study compares ways of making a game's levels, against the examples that a model learned from.
var Study = &study.Puzzle{
	Name: modelfile.Tiles, Label: "Tiles", Things: "levels", DefaultN: 50, FirstSlice: 2,
	Axes: []study.Axis{
		study.Models(""),
		{
			Name: study.SamplerAxis, Label: "Sampler", Default: "refined", Options: []string{"plain", "refined"}, Suggested: []string{"plain", "refined"},
			Help: "The network alone, or also keeping to the examples' constant counts and pairs of neighbours.",
		},
		study.Orderings(diffusion.Random),
		study.Temperatures(10),
		{
			Name: study.StepsAxis, Label: "Steps", Help: "How many calls of the network share the cells.",
			Kind: study.Whole, Low: 1, High: MaxCells, Default: strconv.Itoa(DefaultSteps), Suggested: []string{"8", "32", "100"},
		},
		study.Files,
	},
	Options: []study.Axis{{
		Name: study.DataOption, Label: "Examples", Help: "The real levels that samples are measured against.",
		Kind: study.Path, Zero: "The model's own", Extensions: []string{"txt", "csv"}, Folders: true,
	}},
	Headline: []string{"jsd_ratio", "jsd", "copied_windows", "copied_levels"},
	Experiments: []study.Experiment{{
		Label: "Random against confident-first", Unpublished: true,
		Vary: []study.Variation{{Axis: study.OrderingAxis, Values: []string{"random", "confidence"}}},
	}},
	Start: startStudy,
}

func startStudy(ctx context.Context, r *study.Result) error {
	s := r.Study
	data, err := studiedExamples(ctx, s)
	if err != nil {
		return err
	}
	ref := newReference(data)
	r.Corpus = &study.Corpus{Name: "training levels", Tile: data.Name(charted), Counts: countsOf(data.Train, charted)}
	counts := data.countMeasures(func(t Token) stats.Histogram { return countsOf(data.Train, t) })
	r.Yardsticks = []study.Row{{Label: r.Corpus.Name, Measures: counts}}
	r.Headline = append(r.Headline, counts[charted].Key)
	r.Describe("examples", fmt.Sprintf("%s, %d levels and %d held out", data.Source, len(data.Train), len(data.HeldOut)))
	r.Note("JSD is a mean over groups of up to %d levels, as many as give its floor. No figure says that a level can be played.", len(data.HeldOut))
	if s.OfFiles() {
		err = r.Open(ctx, func(row *study.Row) (study.Trial, error) { return ref.openFile(s, row) })
	} else if _, err = r.OpenDevice(); err == nil {
		err = r.Open(ctx, func(row *study.Row) (study.Trial, error) { return ref.openModel(r, row) })
	}
	if err != nil {
		return err
	}
	// Baselines are always measured, since no paper gives figures for the user's game.
	chain := newMarkov(data.Train)
	width, height := data.UsualSize()
	r.AddBaseline("Markov chain", math.MaxInt, ref.tallyOf(func(i int) Grid { return chain.draw(width, height, diffusion.Stream(s.Seed, uint64(i))) }))
	r.AddBaseline("held-out levels", len(data.HeldOut), ref.tallyOf(func(i int) Grid { return data.HeldOut[i] }))
	return nil
}

// studiedExamples are those that the study names, or else those of its first model.
func studiedExamples(ctx context.Context, s study.Study) (*Data, error) {
	path := s.Options[study.DataOption]
	var alphabet *Alphabet
	if models := s.ModelNames(); models != nil {
		m, err := Open(models[0])
		if err != nil {
			return nil, err
		}
		alphabet = &m.Game.Alphabet
		path = cmp.Or(path, train.DataPath(m.File))
		if path == "" {
			return nil, fmt.Errorf("the levels that %s learned from are not where its run says: name their folder as the data", modelfile.Label(models[0]))
		}
	} else if !s.OfFiles() {
		return nil, errors.New("choose a model that the tiles preset has trained")
	} else if path == "" {
		return nil, errors.New("choose the examples to measure the file against")
	}
	examples, err := Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return examples.Split(*cmp.Or(alphabet, &examples.Alphabet))
}

func (ref *reference) openFile(s study.Study, row *study.Row) (study.Trial, error) {
	path := row.Choices[study.FileAxis]
	levels, err := textfile.ReadFile(path, path, func(r io.Reader) ([]Grid, error) {
		text, err := ReadText(r)
		if err != nil {
			return nil, err
		}
		return ref.Parse(text, "")
	})
	if err != nil {
		return nil, err
	}
	levels, err = study.Part(s, levels)
	row.Total = len(levels)
	return ref.tallyOf(func(i int) Grid { return levels[i] }), err
}

func (ref *reference) openModel(r *study.Result, row *study.Row) (study.Trial, error) {
	c := row.Choices
	m, err := Open(c[study.ModelAxis])
	if err != nil {
		return nil, err
	}
	if !slices.Equal(m.Symbols, ref.Symbols) {
		return nil, fmt.Errorf("%s has learned other symbols than the first model", modelfile.Label(c[study.ModelAxis]))
	}
	r.Use(row, m.File)
	request := Request{
		Seed: r.Study.Seed, Ordering: diffusion.Ordering(c[study.OrderingAxis]), Temperature: new(c.Number(study.TemperatureAxis)),
		Steps: c.Whole(study.StepsAxis), Raw: c[study.SamplerAxis] == "plain",
	}
	device, err := r.Study.Device()
	return &tally{reference: ref, source: func(ctx context.Context, from, end int, add func(int, Grid) error) error {
		return m.Generate(ctx, device, request, r.Study.Start+from, end-from, add)
	}}, err
}

func (ref *reference) tallyOf(level func(i int) Grid) *tally {
	return &tally{reference: ref, source: func(ctx context.Context, from, end int, add func(int, Grid) error) (err error) {
		for i := from; i < end && err == nil; i++ {
			err = cmp.Or(add(i, level(i)), ctx.Err())
		}
		return err
	}}
}
