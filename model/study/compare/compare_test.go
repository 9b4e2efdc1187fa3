package compare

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
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban"
	"unmask/model/sokoban/corpus"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/metrics"
	"unmask/model/sokoban/solver"
	"unmask/model/stats"
)

func cpu() (device.Device, error) { return device.OnCPU(1) }

// quick samples in few steps, with no fetched corpus in sight.
func quick(t *testing.T, vary ...Variation) Study {
	t.Setenv("UNMASK_HOME", t.TempDir())
	return Study{Puzzle: Sokoban, Vary: vary, Fixed: Choices{StepsAxis: "2"}, N: 11, Seed: 5, NoRepair: true, Device: cpu}
}

func TestRowsAreWhatGenerateMakes(t *testing.T) {
	s := quick(t, Variation{"Order", []string{"RANDOM", "raster", "random"}}, Variation{TemperatureAxis, []string{"0.50", "1"}})
	s.Start = 3
	var updates []*Result
	r, err := Run(t.Context(), s, func(r *Result) { updates = append(updates, r) })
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
	if done, total := updates[4].Progress(); done != 4*Shown || total != 44 || updates[4].Rows[3].N != Shown || updates[0].Rows[0].N != 0 {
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
		if i := sample.Index - 3; i < Shown && !slices.Equal(row.Boards[i].Rows, sample.Board.Rows()) {
			t.Errorf("board %d is not generate's", i)
		}
		return nil
	})
	if err != nil || !reflect.DeepEqual(row.Report.Walls, walls) || row.Report.Solvable != solvable || len(row.Boards) != Shown {
		t.Errorf("%v: walls %v and %d solvable, want %v and %d", err, row.Report.Walls, row.Report.Solvable, walls, solvable)
	}
}

func TestStoppingKeepsWhatWasMeasured(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r, err := Run(ctx, quick(t), func(r *Result) {
		if r.Rows[0].N > 0 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || r.Rows[0].Report.N != Shown || !strings.Contains(fmt.Sprint(r.Settings()), "{n 8}") {
		t.Errorf("%v, with %v", err, r.Settings())
	}
}

func TestPublishedFiguresStandOnlyBesideTheirProtocol(t *testing.T) {
	for change, want := range map[string]float64{
		"order=random": 69.5, "order=confidence": 81.5, "temperature=0.60": 73.2, "temperature=1": 68.9,
		"temperature=0.7": 0, "order=raster": 0, "sampler=refined": 0, "steps=8": 0,
	} {
		v, _ := Sokoban.ParseVariation(change)
		s, err := Study{Puzzle: Sokoban, Vary: []Variation{v}}.checked()
		if err != nil {
			t.Fatal(err)
		}
		row, ok := publishedSokoban(&Result{Study: s, Reference: metrics.Boxoban()}, s.rows()[0])
		if got := stats.Find(row.Measures, "walls_mean").Value; ok != (want != 0) || ok && got != want {
			t.Errorf("%s: %v walls, want %v", change, got, want)
		}
		if _, ok := publishedSokoban(&Result{Study: s, Reference: &metrics.Reference{}}, s.rows()[0]); ok {
			t.Errorf("%s: published figures beside another corpus", change)
		}
		tuned := s.rows()[0]
		tuned.Training.DataHash = "of other levels"
		if _, ok := publishedSokoban(&Result{Study: s, Reference: metrics.Boxoban()}, tuned); ok {
			t.Errorf("%s: published figures beside a model of other levels", change)
		}
	}
}

func TestUnreadableLevelsCountAsMalformed(t *testing.T) {
	s := quick(t)
	s.Fixed, s.Device = Choices{FileAxis: "=mine.xsb"}, nil
	s.ReadLevels = func(string) (*level.Pack, error) {
		good := level.Level{Board: sokoban.MustParse("#####\n#@$.#\n#####")}
		return &level.Pack{Levels: []level.Level{good}, Problems: []level.Problem{{Lost: true}, {Index: 1}, {Lost: true, Index: 1}}}, nil
	}
	r, err := Run(t.Context(), s, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Rows[0].Report; got.N != 3 || got.Malformed != 2 || !r.Rows[0].Boards[1].Good {
		t.Errorf("%d levels, %d malformed", got.N, got.Malformed)
	}
	var csv strings.Builder
	if err := r.Table().WriteCSV(&csv); err != nil || !strings.Contains(csv.String(), "\n'=mine.xsb,measured,3,") {
		t.Errorf("%v:\n%s", err, csv.String())
	}
}

func TestBadStudiesAreRefused(t *testing.T) {
	many := strings.Fields("1 2 3 4 5 6 7 8 9 10 11")
	for cause, s := range map[string]Study{
		"one or two":       {Vary: make([]Variation, 3)},
		"no setting":       {Vary: []Variation{{"tau", many}}},
		"varied twice":     {Vary: []Variation{{"steps", many}, {"STEPS", many}}},
		"at most 100":      {Vary: []Variation{{"steps", many}, {"temperature", many}}},
		"at least one":     {Vary: []Variation{{"order", nil}}},
		"whole number":     {Fixed: Choices{"steps": "1.5"}},
		`not "nan"`:        {Fixed: Choices{"temperature": "NaN"}},
		"unknown order":    {Fixed: Choices{"order": "best"}},
		"takes no model":   {Fixed: Choices{"order": "random", "file": "a.xsb"}},
		"from 1 to":        {N: MaxN + 1},
		"no model or file": {Vary: []Variation{{"model", []string{boxoban.DefaultModel, "absent"}}}},
	} {
		t.Setenv("UNMASK_HOME", t.TempDir())
		s.Puzzle, s.Device = Sokoban, cpu
		_, err := Run(t.Context(), s, func(*Result) { t.Errorf("%s: the study began", cause) })
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

func TestNamesTellModelsApart(t *testing.T) {
	for paths, want := range map[string]string{
		"small runs/a/model.safetensors runs/a/best.safetensors runs/b/best.safetensors": "small; a; a, best; b, best",
		"a/checkpoints/step-0000020.safetensors a/model.safetensors":                     "step 20; final",
		"/x/old/a /x/new/a": "old/a; new/a",
		"runs/a":            "a",
	} {
		if got := strings.Join(modelAxis("").Names(strings.Fields(paths)), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFineTuningCountsTheTrainingBefore(t *testing.T) {
	m := &modelfile.Model{Training: modelfile.Training{
		Steps: 10, Batch: 2, CPUSeconds: 1, Device: "CPU (AVX2, 1 thread)",
		From: &modelfile.Training{Steps: 100, Batch: 8, CPUSeconds: 30},
	}}
	if got, want := Spent(m), (Cost{Steps: 110, Boards: 820, CPUSeconds: 31}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if m.Training.From.Device = "Card"; !Spent(m).GPU {
		t.Error("the earlier run's GPU went unnoticed")
	}
}

// The rule of thumb is 6 FLOPs for each parameter and token; attention adds a little.
func TestThePapersArithmetic(t *testing.T) {
	first := PublishedProgress()[0]
	if ratio := first.FLOPs / (6 * 4_879_623 * 100 * first.Boards); ratio < 1 || ratio > 1.1 {
		t.Errorf("%g FLOPs is %g times the estimate", first.FLOPs, ratio)
	}
}

func FuzzVariation(f *testing.F) {
	for _, seed := range []string{"order", "temperature=0.6, .8;1", "steps=-0", "model=a b,c", "file=", "=", "Sampler=PLAIN"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := Sokoban.ParseVariation(text)
		if err != nil {
			return
		}
		s, err := Study{Puzzle: Sokoban, Vary: []Variation{v}}.checked()
		if err != nil {
			return
		}
		if again, err := s.checked(); err != nil || !reflect.DeepEqual(again.Vary, s.Vary) || len(s.rows()) != len(s.Vary[0].Values) {
			t.Errorf("%v became %v, %v", s.Vary, again.Vary, err)
		}
	})
}

func TestSettingsNameNoFolders(t *testing.T) {
	s := quick(t, Variation{FileAxis, []string{"/home/me/old/pack.xsb", "/home/me/new/pack.xsb"}})
	s.Fixed, s.ReadLevels = nil, func(string) (*level.Pack, error) { return level.Parse("#####\n#@$.#\n#####") }
	r, err := Run(t.Context(), s, nil)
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
