package generate

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"unmask/model/nn/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/difficulty"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/generate/style"
	"unmask/model/sokoban/level"
)

// collect gives the levels of a run, without its misses.
func collect(t *testing.T, r request.Request, threads, start, n int) (levels []sample.Sample, err error) {
	t.Helper()
	g, err := Open(t.Context(), r, request.Machine{Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	err = Run(t.Context(), g, r, start, n, func(s sample.Sample) error {
		if s.Miss == nil {
			levels = append(levels, s)
		}
		return nil
	})
	return levels, err
}

func TestTheModelOrElseTheOptionsChooseTheKind(t *testing.T) {
	for want, requests := range map[string][]request.Request{
		"like Boxoban's": {{}, {MinPushes: 9, MinMoves: 20, Ordering: "raster"}, {Raw: true}, {From: []string{"???"}}},
		"to order":       {{Boxes: 2}, {Rising: 5}, {Budget: 9}, {Room: style.Tight, MinPushes: 9}, {Model: design.DefaultModel}},
		"--raw is for levels like Boxoban's, and --size for levels to order": {{Raw: true, Width: 7}},
		"--boxes is for levels to order, and model sokoban-small":            {{Boxes: 2, Model: "sokoban-small"}},
		"draws no Sokoban levels":                                            {{Model: "maze-small"}},
	} {
		for _, r := range requests {
			kind, err := Choose(r)
			if kind.Name != want && (err == nil || !strings.Contains(err.Error(), want)) {
				t.Errorf("%+v gives %q and %v, not %s", r, kind.Name, err, want)
			}
		}
	}
}

func TestEveryOptionHasAKind(t *testing.T) {
	for field := range reflect.TypeFor[request.Request]().Fields() {
		option := field.Tag.Get("option")
		if option != "" && !slices.ContainsFunc(Kinds, func(k Kind) bool { return k.Takes(option) }) {
			t.Errorf("no kind takes %s", option)
		}
	}
}

func TestAnOriginMakesItsLevelAgain(t *testing.T) {
	for _, r := range []request.Request{
		{Seed: 3, Sampler: request.Fast, Temperature: new(0.8), Ordering: "raster"},
		{Seed: 3, Width: 8, Height: 8, Boxes: 3, Depth: request.Depth{Min: 5}, Ordering: "confidence", Symmetry: style.Mirror},
		{Seed: 3, Difficulty: request.Range{Low: 20, High: 40}},
	} {
		first, err := collect(t, r, 2, 4, 1)
		if err != nil {
			t.Fatal(err)
		}
		restored, err := request.Of(first[0].Origin)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := collect(t, restored, 1, first[0].Origin.Index, 1); err != nil || !again[0].Board.Equal(first[0].Board) {
			t.Errorf("%s gives another level, or %v", first[0].Origin.Settings, err)
		}
	}
}

// These are settings as the last release wrote them.
func TestStoredOriginsAreUnderstood(t *testing.T) {
	for settings, want := range map[string]request.Request{
		`{"sampler":"fast","order":"random","temperature":0,"attempts":200}`: {Sampler: request.Fast, Ordering: "random", Temperature: new(0.0), Attempts: 200},
		`{"width":8,"height":7,"boxes":3,"depth":"7-9","on_goals":0,"draft":"random"}`: {
			Width: 8, Height: 7, Boxes: 3, Depth: request.Depth{Min: 7, Max: 9}, OnGoals: new(0), Draft: request.RandomDrafter,
		},
	} {
		if got, err := request.Of(level.Origin{Settings: []byte(settings)}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %+v, %v", settings, got, err)
		}
	}
}

func TestARunNeverRepeatsALevelAndSaysWhenThereAreNoMore(t *testing.T) {
	for _, r := range []request.Request{
		{Sampler: request.Plain, From: []string{"#######", "#@$ .?#", "# $ .?#", "# $ .##", "# $ .##", "#######"}},
		{Draft: request.RandomDrafter, Width: 5, Height: 5, Boxes: 1, Difficulty: request.Range{Low: 0, High: 3}},
	} {
		levels, err := collect(t, r, 2, 0, 60)
		if short, ok := errors.AsType[*ShortError](err); !ok || !errors.Is(err, request.ErrNoMore) || short.Made != len(levels) || len(levels) == 0 {
			t.Errorf("%d levels, and %v", len(levels), err)
		}
		seen := map[string]bool{}
		for _, s := range levels {
			seen[s.Board.Compact().Key()] = true
		}
		if len(seen) != len(levels) {
			t.Errorf("%d of %d levels differ", len(seen), len(levels))
		}
	}
}

func TestAWalkOfThePlayerMakesNoNewLevel(t *testing.T) {
	here := sokoban.MustParse("#######\n#@ $ .#\n#######")
	walked := sokoban.MustParse("#######\n# @$ .#\n#######").Transform(sokoban.RotateLeft)
	behind := sokoban.MustParse("#######\n#  $@.#\n#######")
	if puzzleKey(here) != puzzleKey(walked) || puzzleKey(here) == puzzleKey(behind) {
		t.Fail()
	}
}

// missing is a generator that misses at some indexes, and otherwise makes ever longer corridors.
type missing struct {
	Generator
	at []int
}

func (m missing) Run(_ context.Context, _ request.Request, start, n int, emit func(sample.Sample) error) error {
	for i := start; i < start+n; i++ {
		s := sample.Sample{Index: i, Board: sokoban.MustParse("@$." + strings.Repeat(" ", i))}
		if slices.Contains(m.at, i) {
			s = sample.Sample{Index: i, Miss: errors.New("too deep")}
		}
		if err := emit(s); err != nil {
			return err
		}
	}
	return nil
}

func TestARunGoesOnPastMissesUnlessItIsHopeless(t *testing.T) {
	for want, at := range map[string][]int{"made 7 of 10 levels: too deep": {0, 4, 5}, "too deep": {0, 1}, "made 1 of 10 levels: too deep": {1, 2, 3}} {
		err := Run(t.Context(), missing{at: at}, request.Request{}, 0, 10, func(sample.Sample) error { return nil })
		if err == nil || err.Error() != want {
			t.Errorf("misses at %v give %v", at, err)
		}
	}
}

func TestARisingPackTeaches(t *testing.T) {
	r := request.Request{Seed: 5, Rising: 11, Difficulty: request.Range{Low: 3, High: 50}}
	levels, err := collect(t, r, 2, 0, r.Rising)
	if err != nil {
		t.Fatal(err)
	}
	var ratings []float64
	var boxes []int
	for i, s := range levels {
		ratings = append(ratings, difficulty.Rate(t.Context(), s.Board).Difficulty)
		boxes = append(boxes, s.Board.Count().Boxes)
		if _, solved := s.Level().Solution(); !solved || ratings[i] < 3 || ratings[i] > 50 || s.Level().Extra["difficulty"] != ratings[i] {
			t.Errorf("level %s rates %v; it has a solution: %v", s.Title, ratings[i], solved)
		}
	}
	if boxes[0] != 1 || boxes[1] > 2 || boxes[2] > 2 || boxes[10] < 3 {
		t.Errorf("the numbers of boxes are %v", boxes)
	}
	if ratings[0] > 9 || ratings[10] < 43 || ratings[4] >= ratings[3] || ratings[9] >= ratings[8] {
		t.Errorf("the difficulties are %v", ratings)
	}
	if slot, _ := collect(t, r, 1, 2, 1); !reflect.DeepEqual(slot, levels[2:3]) {
		t.Error("the third level is another when it is made alone, on one thread")
	}
	r.Unlike = []sokoban.Board{levels[0].Board.Transform(sokoban.RotateLeft)}
	if other, _ := collect(t, r, 1, 0, 1); other[0].Board.Equal(levels[0].Board) || math.Abs(other[0].Rating.Difficulty-ratings[0]) > 6 {
		t.Errorf("in place of a level to avoid came\n%v", other[0].Board)
	}
}

func TestLevelsOfADifficultyKeepToTheRequestOrSayWhyNot(t *testing.T) {
	r := request.Request{Seed: 5, Width: 8, Height: 7, Boxes: 3, Difficulty: request.Range{Low: 30, High: 40}}
	levels, err := collect(t, r, 2, 0, 3)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range levels {
		if b := s.Board; b.Width > 8 || b.Height > 7 || b.Count().Boxes != 3 || math.Abs(difficulty.Rate(t.Context(), b).Difficulty-35) > 5 {
			t.Errorf("level %d rates %v:\n%v", s.Index, s.Rating.Difficulty, b)
		}
	}
	turning := request.Request{Symmetry: style.QuarterTurn, Difficulty: request.Range{Low: 10, High: 45}}
	if _, err := collect(t, turning, 2, 0, 1); err != nil {
		t.Errorf("the boxes were left open, and yet: %v", err)
	}
	r.Boxes = 1
	r.Difficulty = request.Range{Low: 80, High: 90}
	if _, err := collect(t, r, 2, 0, 1); err == nil || !strings.Contains(err.Error(), "more boxes") {
		t.Errorf("got %v", err)
	}
	for _, text := range []string{"50", "60-40", "50-50", "0-101", "nan-5", "-3-9"} {
		if err := new(request.Range).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%s is taken for a range", text)
		}
	}
}

// corridors is all that a generator's package has to hold. Of each seed, its levels come in pairs.
type corridors struct {
	depths chan int // how many of its Runs each one finds on its stack
}

func openCorridors(context.Context, request.Request, request.Machine) (*corridors, error) {
	return &corridors{make(chan int, 100)}, nil
}

func (*corridors) Model() *modelfile.Model   { return new(modelfile.Model) }
func (*corridors) Size() (width, height int) { return 100, 1 }
func (*corridors) Close()                    {}

func (c *corridors) Run(_ context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error {
	c.depths <- strings.Count(string(debug.Stack()), "(*corridors).Run")
	for i := start; i < start+n; i++ {
		if err := emit(sample.Sample{Index: i, Board: sokoban.MustParse("@$." + strings.Repeat(" ", i/2+int(r.Seed%50)))}); err != nil {
			return err
		}
	}
	return nil
}

func TestAGeneratorIsAddedByOneLineAndIsNeverCalledFromWithinItself(t *testing.T) {
	defer func(before []Kind) { Kinds = before }(Kinds)
	Kinds = append(slices.Clone(Kinds),
		Kind{"in a row", "corridors", "", []string{"boxes", "steps"}, func(request.Request) error { return nil }, opens(openCorridors)})

	r := request.Request{Boxes: 1, Steps: 1} // which no other kind takes together
	if kind, err := Choose(r); err != nil || kind.Name != "in a row" {
		t.Fatalf("chose %q, %v", kind.Name, err)
	}
	g, err := Open(t.Context(), r, request.Machine{})
	if err != nil {
		t.Fatal(err)
	}
	widths := map[int]bool{}
	err = Run(t.Context(), g, r, 0, 4, func(s sample.Sample) error {
		widths[s.Board.Width] = true
		return nil
	})
	depths := g.(*corridors).depths
	if err != nil || len(widths) != 4 || len(depths) < 3 {
		t.Errorf("%d different levels in %d runs, and %v", len(widths), len(depths), err)
	}
	for range len(depths) {
		if depth := <-depths; depth != 1 {
			t.Errorf("a repeat was drawn again from within %d runs", depth)
		}
	}
}
