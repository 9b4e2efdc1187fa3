package studies

import (
	"math"
	"strconv"
	"testing"

	"unmask/model/sokoban"
	"unmask/model/stats"
	"unmask/model/study"
)

func TestSeveralSeedsAreTheMeanOfEach(t *testing.T) {
	measure := func(seed uint64, seeds int) study.Row {
		s := quick(t)
		s.N, s.Seed, s.Options[seedsOption] = 9, seed, strconv.Itoa(seeds)
		r, err := study.Run(t.Context(), s, nil)
		if err != nil {
			t.Fatal(err)
		}
		return r.Rows[0]
	}
	both, first, second := measure(5, 2), measure(5, 1), measure(6, 1)
	for _, key := range []string{"walls_mean", "jsd", "solvable"} {
		a, b, got := stats.Find(first.Measures, key).Value, stats.Find(second.Measures, key).Value, stats.Find(both.Measures, key)
		// Student's t for one degree of freedom is 12.706.
		if math.Abs(got.Value-(a+b)/2) > 1e-9 || key == "jsd" && math.Abs(got.High-got.Value-12.706*math.Abs(a-b)/2) > 1e-4 {
			t.Errorf("%s: %g and %g gave %v", key, a, b, got)
		}
	}
	if none := stats.Find(both.Measures, "duplicates"); both.N != 9 || FindingsOf(both).Walls.Total() != 18 || none.High < 0.1 {
		t.Errorf("%d boards a sample, %d in all, and duplicates %v", both.N, FindingsOf(both).Walls.Total(), none)
	}
}

func TestWithoutTheCorpusTheBaselineHasItsCounts(t *testing.T) {
	s := quick(t)
	s.N, s.Options[baselinesOption] = 8, "true"
	r, err := study.Run(t.Context(), s, nil)
	if err != nil || len(r.Baselines) != 1 || len(r.Baselines[0].Boards) != 8 || len(r.Table().Rows) != 3 {
		t.Fatalf("%+v, %v", r, err)
	}
	for _, sample := range r.Baselines[0].Boards {
		b, _ := sokoban.FromRows(sample.Rows)
		if n := b.Count(); n.Players != 1 || n.Boxes != 4 || n.Goals != 4 || ReferenceOf(r).Walls[n.Walls] == 0 {
			t.Errorf("%+v in\n%s", n, b)
		}
	}
}
