package studies

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"unmask/model/nn/device"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
	"unmask/model/study"
)

func cpu() (device.Device, error) { return device.OnCPU(1) }

// quick samples in few steps, with no fetched corpus in sight.
func quick(t *testing.T, vary ...study.Variation) study.Study {
	t.Setenv("UNMASK_HOME", t.TempDir())
	return study.Study{Puzzle: Boards, Vary: vary, Fixed: study.Choices{study.StepsAxis: "2"}, N: 11, Seed: 5, Options: study.Choices{noRepairOption: "true"}, Device: cpu}
}

func TestRowsAreWhatGenerateMakes(t *testing.T) {
	s := quick(t, study.Variation{Axis: "Order", Values: []string{"RANDOM", "raster", "random"}}, study.Variation{Axis: study.TemperatureAxis, Values: []string{"0.50", "1"}})
	s.Start = 3
	var updates []*study.Result
	r, err := study.Run(t.Context(), s, func(r *study.Result) { updates = append(updates, r) })
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, row := range r.Rows {
		labels = append(labels, row.Label)
	}
	if got := strings.Join(labels, "; "); got != "random, temperature 0.5; random, temperature 1; raster, temperature 0.5; raster, temperature 1" {
		t.Errorf("the rows are %s", got)
	}
	// Every row has its first boards before any has more.
	if done, total := updates[4].Progress(); done != 4*study.Shown || total != 44 || updates[4].Rows[3].N != study.Shown || updates[0].Rows[0].N != 0 {
		t.Errorf("after four slices: %d of %d", done, total)
	}

	device, _ := cpu()
	g, err := boxoban.Load(boxoban.DefaultModel, device)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	var walls stats.Histogram
	row, solvable := r.Rows[2], 0
	settings := request.Request{Seed: 5, Sampler: request.Plain, Ordering: "raster", Temperature: new(0.5), Steps: 2, Raw: true}
	err = g.Run(t.Context(), settings, 3, 11, func(sample sample.Sample) error {
		walls.Add(sample.Board.Count().Walls)
		if sample.Result.Status == solver.Solved {
			solvable++
		}
		if i := sample.Index - 3; i < study.Shown && !slices.Equal(row.Boards[i].Rows, sample.Board.Rows()) {
			t.Errorf("board %d is not generate's", i)
		}
		return nil
	})
	if err != nil || !reflect.DeepEqual(FindingsOf(row).Walls, walls) || FindingsOf(row).Solvable != solvable || len(row.Boards) != study.Shown {
		t.Errorf("%v: walls %v and %d solvable, want %v and %d", err, FindingsOf(row).Walls, FindingsOf(row).Solvable, walls, solvable)
	}
}

func TestStoppingKeepsWhatWasMeasured(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := study.Run(ctx, quick(t), func(r *study.Result) {
		if r.Rows[0].N > 0 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || FindingsOf(r.Rows[0]).N != study.Shown || !strings.Contains(fmt.Sprint(r.Settings()), "{n 8}") {
		t.Errorf("%v, with %v", err, r.Settings())
	}
}

func TestPublishedFiguresStandOnlyBesideTheirProtocol(t *testing.T) {
	for change, want := range map[string]float64{
		"order=random": 69.5, "order=confidence": 81.5, "temperature=0.60": 73.2, "temperature=1": 68.9,
		"temperature=0.7": 0, "order=raster": 0, "sampler=refined": 0, "steps=8": 0,
	} {
		v, _ := Boards.ParseVariation(change)
		s := quick(t, v)
		s.Fixed = nil
		r := opened(t, s)
		row := r.Rows[0]
		if got := stats.Find(row.Published, "walls_mean"); got.Known() != (want != 0) || got.Known() && got.Value != want {
			t.Errorf("%s: %v walls, want %v", change, got, want)
		}
		if _, values := published(r.Study, &metrics.Reference{}, row); values != nil {
			t.Errorf("%s: published figures beside another corpus", change)
		}
		row.Training.DataHash = "of other levels"
		if _, values := published(r.Study, metrics.Boxoban(), row); values != nil {
			t.Errorf("%s: published figures beside a model of other levels", change)
		}
	}
}

// opened is a study as it stands before its first board.
func opened(t *testing.T, s study.Study) *study.Result {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := study.Run(ctx, s, func(*study.Result) { stop() })
	if r == nil {
		t.Fatal(err)
	}
	return r
}

func TestUnreadableLevelsCountAsMalformed(t *testing.T) {
	s := quick(t)
	s.Fixed, s.Device = study.Choices{study.FileAxis: "=mine.xsb"}, nil
	s.Detail = Inputs{ReadLevels: func(string) (*level.Pack, error) {
		good := level.Level{Board: sokoban.MustParse("#####\n#@$.#\n#####")}
		return &level.Pack{Levels: []level.Level{good}, Problems: []level.Problem{{Lost: true}, {Index: 1}, {Lost: true, Index: 1}}}, nil
	}}
	r, err := study.Run(t.Context(), s, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := FindingsOf(r.Rows[0]).Report; got.N != 3 || got.Malformed != 2 || !r.Rows[0].Boards[1].Good {
		t.Errorf("%d levels, %d malformed", got.N, got.Malformed)
	}
	var csv strings.Builder
	if err := r.Table().WriteCSV(&csv); err != nil || !strings.Contains(csv.String(), "\n'=mine.xsb,measured,3,") {
		t.Errorf("%v:\n%s", err, csv.String())
	}
}

func TestBadStudiesAreRefused(t *testing.T) {
	many := strings.Fields("1 2 3 4 5 6 7 8 9 10 11")
	for cause, s := range map[string]study.Study{
		"one or two":       {Vary: make([]study.Variation, 3)},
		"no setting":       {Vary: []study.Variation{{Axis: "tau", Values: many}}},
		"varied twice":     {Vary: []study.Variation{{Axis: "steps", Values: many}, {Axis: "STEPS", Values: many}}},
		"at most 100":      {Vary: []study.Variation{{Axis: "steps", Values: many}, {Axis: "temperature", Values: many}}},
		"at least one":     {Vary: []study.Variation{{Axis: "order", Values: nil}}},
		"whole number":     {Fixed: study.Choices{"steps": "1.5"}},
		`not "nan"`:        {Fixed: study.Choices{"temperature": "NaN"}},
		"unknown order":    {Fixed: study.Choices{"order": "best"}},
		"takes no model":   {Fixed: study.Choices{"order": "random", "file": "a.xsb"}},
		"from 1 to 20":     {Options: study.Choices{seedsOption: "21"}},
		"but a model":      {Fixed: study.Choices{"model": "sokoban-small", "file": "a.xsb"}},
		"from 1 to":        {N: study.MaxN + 1},
		"no model or file": {Vary: []study.Variation{{Axis: "model", Values: []string{boxoban.DefaultModel, "absent"}}}},
	} {
		t.Setenv("UNMASK_HOME", t.TempDir())
		s.Puzzle, s.Device = Boards, cpu
		_, err := study.Run(t.Context(), s, func(*study.Result) { t.Errorf("%s: the study began", cause) })
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

// The rule of thumb is 6 FLOPs for each parameter and token; attention adds a little.
func TestThePapersArithmetic(t *testing.T) {
	first := PublishedProgress()[0]
	if ratio := first.FLOPs / (6 * 4_879_623 * 100 * first.Boards); ratio < 1 || ratio > 1.1 {
		t.Errorf("%g FLOPs is %g times the estimate", first.FLOPs, ratio)
	}
}

func TestSettingsNameNoFolders(t *testing.T) {
	s := quick(t, study.Variation{Axis: study.FileAxis, Values: []string{"/home/me/old/pack.xsb", "/home/me/new/pack.xsb"}})
	s.Fixed, s.Detail = nil, Inputs{ReadLevels: func(string) (*level.Pack, error) { return level.Parse("#####\n#@$.#\n#####") }}
	r, err := study.Run(t.Context(), s, nil)
	if err != nil {
		t.Fatal(err)
	}
	var csv strings.Builder
	if err := r.Table().WriteCSV(&csv); err != nil || strings.Contains(csv.String(), "home") || !strings.Contains(csv.String(), "old/pack.xsb, new/pack.xsb") {
		t.Errorf("%v:\n%s", err, csv.String())
	}
}

func TestACorpusIsMeasuredAgainOnlyWhenItChanges(t *testing.T) {
	dir, recipe := t.TempDir(), corpus.DefaultRecipe()
	file := filepath.Join(dir, "levels.txt")
	for _, path := range []string{file, dir} {
		var references []*metrics.Reference
		for _, recipe.Count = range []int{10, 20} {
			if err := recipe.WriteFile(t.Context(), file, nil); err != nil {
				t.Fatal(err)
			}
			for range 2 {
				c, err := measureCorpus(t.Context(), path, 1)
				if err != nil {
					t.Fatal(err)
				}
				references = append(references, c.reference)
			}
		}
		if r := references; r[0] != r[1] || r[2] != r[3] || r[0].Train != 9 || r[2].Train != 18 {
			t.Errorf("%s: %p %p, then %p %p, of %d and %d levels", path, r[0], r[1], r[2], r[3], r[0].Train, r[2].Train)
		}
	}
}
