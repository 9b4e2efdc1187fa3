package network

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/diffusion"
	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
	"unmask/model/nn/nets"
	"unmask/model/sokoban"
)

var small = Layout{Height: 6, Width: 7, Border: 1, MinBoxes: 2, MaxBoxes: 3}

// untrained gives a predictor of each family, with random weights.
func untrained(t *testing.T) (predictors []*Predictor) {
	for _, n := range []*Net{
		{Layout: small, Paper: &nets.Paper{Channels: 16, Blocks: 2, Heads: 2, Hidden: 24}},
		{Layout: small, Gated: &nets.Gated{Channels: 8, Blocks: 2, Early: 1}},
	} {
		device := cpu.New(1)
		session, err := device.Load(graph.Initial(n.Params(), 1))
		if err != nil {
			t.Fatal(err)
		}
		predictors = append(predictors, NewPredictor(n, session, device.Capacity()))
	}
	return predictors
}

func TestFocusChangesNoDraw(t *testing.T) {
	o := untrained(t)[0]
	var drafts [3][]Draft // focused on every board, on none, and on board 1
	for pass := range drafts {
		err := Each(t.Context(), o, 1, 0, 3, func(i int, d *Decoder) (Draft, error) {
			ask := d.answer
			d.answer = func(q *Query) error {
				if !q.focused {
					t.Error("random order asked for every cell")
				}
				q.focused = pass == 0 || pass == 2 && i == 1
				return ask(q)
			}
			d.Plain()
			return d.Draft, nil
		}, func(d Draft) error { drafts[pass] = append(drafts[pass], d); return nil })
		if err != nil {
			t.Fatal(err)
		}
	}
	for i, d := range drafts[0] {
		if !slices.EqualFunc(d.Trace, drafts[1][i].Trace, func(a, b diffusion.Reveal[sokoban.Tile]) bool {
			return a.Cell == b.Cell && a.Token == b.Token && math.Abs(float64(a.Probability-b.Probability)) < 1e-6
		}) {
			t.Error("computing one cell gave other tiles or probabilities than computing all")
		}
	}
	if !reflect.DeepEqual(drafts[2], []Draft{drafts[1][0], drafts[0][1], drafts[1][2]}) {
		t.Error("a board's probabilities depend on whether others in its batch are focused")
	}
}

func TestRefiningKeepsCountsAndGivenCells(t *testing.T) {
	predictors := untrained(t)
	rapid.Check(t, func(t *rapid.T) {
		o := rapid.SampledFrom(predictors).Draw(t, "network")
		start := slices.Repeat([]sokoban.Tile{sokoban.Masked}, small.Cells())
		given := make([]bool, len(start))
		for i, cell := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(given)-1), 0, 6, rapid.ID).Draw(t, "given") {
			start[cell], given[cell] = []sokoban.Tile{sokoban.Wall, sokoban.Box, sokoban.Floor, sokoban.Player, sokoban.Wall, sokoban.Goal}[i], true
		}
		ordering, steps := rapid.SampledFrom(diffusion.Orderings()).Draw(t, "order"), rapid.IntRange(0, 5).Draw(t, "steps")
		var d Draft
		if err := Each(t.Context(), o, rapid.Uint64().Draw(t, "seed"), 0, 1, func(_ int, d *Decoder) (Draft, error) {
			d.Sampler.Ordering, d.Sampler.Steps = ordering, steps
			d.Begin(slices.Clone(start))
			d.Refine()
			return d.Draft, nil
		}, func(refined Draft) error { d = refined; return nil }); err != nil {
			t.Fatal(err)
		}
		for _, r := range d.Trace {
			if start[r.Cell] = r.Token; given[r.Cell] {
				t.Fatalf("given cell %d changed", r.Cell)
			}
		}
		b := small.Board(d.Grid)
		if c := b.Count(); b.Validate() != nil || c.Boxes < small.MinBoxes || c.Boxes > small.MaxBoxes || !slices.Equal(start, d.Grid) {
			t.Fatalf("\n%v", b)
		}
	})
}

func TestArchitecturesSurviveAModelFile(t *testing.T) {
	for _, o := range untrained(t) {
		if n, err := Open(o.Architecture()); err != nil || !reflect.DeepEqual(n, o.Net) {
			t.Errorf("%+v came back as %+v: %v", o.Net, n, err)
		}
	}
}

func TestAFailedQuestionIsTheLast(t *testing.T) {
	failure := errors.New("stopped")
	for _, o := range untrained(t) {
		for _, sampler := range []func(*Decoder){(*Decoder).Plain, (*Decoder).Refine, (*Decoder).Fast} {
			for last := range small.Cells() + 10 {
				asked := 0
				d := NewDecoder(o.Net, func(*Query) error {
					if asked++; asked > last {
						return failure
					}
					return nil
				}, diffusion.Stream(1, 0))
				sampler(d)
				if asked > last+1 || errors.Is(d.Err, failure) != (asked > last) {
					t.Fatalf("%d questions, of which %d were answered: %v", asked, last, d.Err)
				}
			}
		}
	}
}
