package metrics

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/stats"
)

// The intervals are the worked examples of Newcombe, Statistics in Medicine 17 (1998).
func TestWilsonInterval(t *testing.T) {
	for share, want := range map[stats.Share][2]float64{{Count: 81, Of: 263}: {.2553, .3662}, {Count: 15, Of: 148}: {.0624, .1605}, {Count: 0, Of: 20}: {0, .1611}, {Count: 1, Of: 29}: {.0061, .1718}} {
		low, high := share.Interval()
		near(t, "the low end", low, want[0], 5e-5)
		near(t, "the high end", high, want[1], 5e-5)
	}
	if got := (stats.Share{}).String() + " " + (stats.Share{Count: 81, Of: 263}).String(); got != "– 30.8% (25.5–36.6)" {
		t.Errorf("shares read %q", got)
	}
}

func TestHistogram(t *testing.T) {
	h := stats.Histogram{2: 1, 4: 3, 5: 2, 7: 1, 9: 1}
	// The standard deviation is √(32/7), and Student's quantile for 7 degrees 2.3646.
	near(t, "the mean", h.Mean().Value, 5, 0)
	near(t, "the high end", h.Mean().High, 5+2.3646*math.Sqrt(32.0/7/8), 1e-4)
	near(t, "the median", h.Quantile(0.5), 4, 0)
	if got := (stats.Histogram{}).Mean().Format(1) + " " + (stats.Histogram{3: 1}).Mean().Format(1); got != "– 3.0" {
		t.Errorf("means of none and of one read %q", got)
	}
}

func anyBoards(t *rapid.T, width, height int) (boards []sokoban.Board) {
	tile := rapid.SampledFrom([]sokoban.Tile{0, 0, 0, 0, 1, 1, 1, 2, 3, 4, 5, 6})
	for _, cells := range rapid.SliceOfN(rapid.SliceOfN(tile, width*height, width*height), 1, 6).Draw(t, "boards") {
		boards = append(boards, sokoban.Board{Width: width, Height: height, Tiles: cells})
	}
	return boards
}

// textbookJSD is H(M) − (H(P) + H(Q))/2 over windows cut from the boards' text.
func textbookJSD(a, b []sokoban.Board) float64 {
	entropy := func(parts ...[]sokoban.Board) (h float64) {
		mix := map[string]float64{}
		for _, boards := range parts {
			for _, board := range boards {
				rows, windows := board.Rows(), (board.Width-2)*(board.Height-2)
				for i := range windows {
					y, x := i/(board.Width-2), i%(board.Width-2)
					mix[rows[y][x:x+3]+rows[y+1][x:x+3]+rows[y+2][x:x+3]] += 1 / float64(windows*len(boards)*len(parts))
				}
			}
		}
		for _, p := range mix {
			h -= p * math.Log2(p)
		}
		return h
	}
	return entropy(a, b) - (entropy(a)+entropy(b))/2
}

func TestJSDIsTheTextbooks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(3, 7).Draw(t, "width"), rapid.IntRange(3, 7).Draw(t, "height")
		train := anyBoards(t, width, height)
		sample := anyBoards(t, width, height)
		sample = append(sample, train[0])
		r := Reference{Patterns: stats.Patterns{}}
		for _, b := range train {
			r.Patterns.Add(stats.Windows(b.Tiles, b.Width))
		}
		if got, want := r.jsd(sample), textbookJSD(sample, train); !(math.Abs(got-want) < 1e-9) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestNearestIsTheLeastDistance(t *testing.T) {
	lift := strings.NewReplacer("@", " ", "+", ".")
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 13).Draw(t, "width"), rapid.IntRange(1, 13).Draw(t, "height")
		train := anyBoards(t, width, height)
		queries := anyBoards(t, width, height)
		index := newNeighbours(&corpus.Corpus{Width: width, Height: height, Train: train})
		for _, query := range append(queries, train...) {
			want, text := width*height, lift.Replace(query.String())
			for _, b := range train {
				differ := 0
				for i, symbol := range []byte(lift.Replace(b.String())) {
					if symbol != text[i] {
						differ++
					}
				}
				want = min(want, differ)
			}
			if got := index.distance(query); got != want {
				t.Fatalf("distance %d, want %d", got, want)
			}
		}
	})
}

func corridor(row string) Subject {
	return Subject{Board: sokoban.MustParse("#######\n" + row + "\n#######")}
}

func mixedSubjects() []Subject {
	oneWall := corridor("#@$#.##")
	oneWall.Certainty = slices.Repeat([]float32{0.9}, 21)
	oneWall.Certainty[7+3] = 0.25
	return []Subject{
		corridor("#@ $ .#"), // a training board, of two pushes
		corridor("#@ $ .#"),
		oneWall,
		corridor("#@$##.#"), // two walls
		corridor("#$@ . #"), // beyond repair
		corridor("# $ . #"), // no player
		{},
		{Board: sokoban.MustParse("#####\n#@$.#\n#####")},
	}
}

func evaluate(t *testing.T, opt Options, slice int) *Report {
	t.Helper()
	var err error
	if opt.Reference, err = NewReference(t.Context(), smallCorpus(), 1); err != nil {
		t.Fatal(err)
	}
	e := NewEvaluation(opt)
	for subjects := range slices.Chunk(mixedSubjects(), slice) {
		if _, err := e.Add(t.Context(), subjects...); err != nil {
			t.Fatal(err)
		}
	}
	return e.Report()
}

func TestEvaluation(t *testing.T) {
	r := evaluate(t, Options{}, 8)
	for key, want := range map[string]float64{
		"solvable": 3. / 8, "unsolvable": 3. / 8, "malformed": 2. / 8, "unknown": 0,
		"fixed_by_one_wall": 1. / 8, "fixed_by_two_walls": 1. / 8, "solvable_within_one_wall": 4. / 8,
		"needs_two_or_more_walls": 2. / 8, "failures_fixed_by_one_wall": 1. / 5,
		"walls_mean": (4*16 + 2*18 + 12) / 7., "pushes_mean": 5. / 3, "duplicates": 1. / 8, "training_copies": 2. / 6,
		"fixing_wall_probability": 0.25, "other_wall_probability": 0.9,
	} {
		near(t, key, stats.Find(r.Measures(), key).Value, want, 1e-12)
	}
	notes := strings.Join(r.Notes(), " ")
	if !strings.Contains(notes, "not 7×3 like the corpus: 1 of 8") || !strings.Contains(notes, "first 2 boards") || r.Divergence().N != 2 {
		t.Errorf("the JSD is of %d boards, and the notes say %q", r.Divergence().N, notes)
	}
	if sliced := evaluate(t, Options{Threads: 3}, 3); fmt.Sprint(sliced.Measures()) != fmt.Sprint(r.Measures()) {
		t.Errorf("in slices the figures are %v", sliced.Measures())
	}
}

func TestWhatWasNotMeasuredHasNoValue(t *testing.T) {
	r := evaluate(t, Options{NoRepair: true}, 8)
	if m := stats.Find(r.Measures(), "solvable_within_one_wall"); m.Known() || r.Unsolvable != 3 {
		t.Errorf("without repair: %v, and %d unsolvable", m, r.Unsolvable)
	}
	for _, m := range NewEvaluation(Options{}).Report().Measures() {
		if text, err := json.Marshal(stats.Number(m.Value)); err != nil || string(text) != "null" {
			t.Errorf("with no boards, %s is %s, %v", m.Key, text, err)
		}
	}
}

func TestASearchCutShortIsUnknown(t *testing.T) {
	e := NewEvaluation(Options{Nodes: 1})
	_, err := e.Add(t.Context(), Subject{Board: sokoban.MustParse("########\n#      #\n# $$   #\n#@   ..#\n########")})
	if r := e.Report(); err != nil || r.Unknown != 1 || r.Solvable+r.Unsolvable != 0 || !strings.Contains(r.Notes()[0], "unknown") {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestAReportDoesNotChangeAndAStopCountsNothing(t *testing.T) {
	e := NewEvaluation(Options{})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, _ = e.Add(ctx, corridor("#@$.  #"))
	first := e.Report()
	_, _ = e.Add(ctx, corridor("#@$.  #"))
	stop()
	_, err := e.Add(ctx, mixedSubjects()...)
	if !reflect.DeepEqual(first.Walls, stats.Histogram{16: 1}) || e.Report().N != 2 || !errors.Is(err, context.Canceled) {
		t.Errorf("walls %v, then %d boards and %v", first.Walls, e.Report().N, err)
	}
}

func BenchmarkEvaluate(b *testing.B) {
	c := boxoban(b)
	r, err := NewReference(b.Context(), c, 0)
	if err != nil {
		b.Fatal(err)
	}
	e := NewEvaluation(Options{Reference: r, Threads: 1})
	for i := 0; b.Loop(); i++ {
		_, _ = e.Add(b.Context(), Subject{Board: c.Valid[i%len(c.Valid)]})
	}
}

// jsd is the divergence of boards from the training levels, in bits.
func (r *Reference) jsd(boards []sokoban.Board) float64 {
	d := stats.NewDivergence(r.Patterns)
	for _, b := range boards {
		d.Add(stats.Windows(b.Tiles, b.Width))
	}
	return d.Bits()
}

func TestTheMeanOfCountsHasNoNegativeBound(t *testing.T) {
	if e := (stats.Histogram{1: 1, 30: 1}).Mean(); e.Low != 0 || e.High < 30 {
		t.Errorf("counts give %v", e)
	}
	if e := (stats.Histogram{-1: 1, 30: 1}).Mean(); e.Low >= 0 {
		t.Errorf("signed values give %v", e)
	}
}
