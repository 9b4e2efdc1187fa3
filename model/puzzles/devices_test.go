package puzzles

import (
	"context"
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/corpus"
	"unmask/model/train"
)

var fullWidth = flag.Bool("full-width", false, "compare devices at the presets' own widths and board sizes, which takes minutes without a GPU")

// shallow are options that leave out only repeats of a block.
var shallow = map[string]string{
	"sokoban-large": "blocks=2",
	"sokoban-paper": "blocks=1",
	"maze-plain":    "mazes=8 eval_steps=2",
	"maze-dit":      "blocks=1 mazes=8 eval_steps=2",
	"arena-small":   "blocks=1",
	"arena-general": "blocks=1",
}

// miniatures are options that keep each preset's design and shrink its size.
var miniatures = map[string]string{
	"sokoban-small": "channels=16 blocks=2 early=1",
	"sokoban-large": "channels=16 blocks=2 early=1",
	"tiles":         "channels=16 blocks=2 early=1",
	"maze-plain":    "hidden=8 side=8 mazes=8 eval_steps=2",
	"maze-paths":    "state=8 hidden=16 side=9 mazes=8 chunk=8",
	"sokoban-paper": "channels=16 blocks=1 heads=2 hidden=16",
	"maze-small":    "state=8 hidden=16 side=9 eval_side=9",
	"maze-dit":      "width=16 heads=2 blocks=1 side=9 mazes=8 eval_steps=2",
	"arena-small":   "width=16 blocks=1",
	"arena-general": "width=16 blocks=1",
}

// A run that moves from OpenCL to the CPU and back, by its checkpoints, has to
// log the same losses and draw the same samples as one that stays on the CPU.
func TestRunsMoveBetweenDevices(t *testing.T) {
	cpu, err := device.OnCPU(1)
	if err != nil {
		t.Fatal(err)
	}
	opencl, err := device.Open(t.Context(), "opencl", 1)
	if _, missing := device.List(t.Context()); missing != "" && os.Getenv("UNMASK_REQUIRE_OPENCL") == "" {
		t.Skip(missing)
	}
	if err != nil || opencl.ID() == "cpu" {
		t.Fatal(err, opencl.Reason)
	}
	opencl = opencl.Notifying(func(message string) { t.Error(message) })
	for _, p := range Presets() {
		t.Run(p.Name, func(t *testing.T) {
			s := shortRun(t, p)
			want, got := trainInTurn(t, p, s, cpu), trainInTurn(t, p, s, opencl, cpu, opencl)
			if len(got) != len(want) || want[len(want)-1].Eval == nil {
				t.Fatalf("%d records against %d, which should end with an evaluation", len(got), len(want))
			}
			worst := 0.0
			for i, w := range want {
				g := got[i]
				if w.Eval != nil {
					w.Loss, g.Loss = w.Eval.Loss, g.Eval.Loss
					if !slices.EqualFunc(g.Eval.Samples, w.Eval.Samples, func(a, b train.Sample) bool { return slices.Equal(a.Rows, b.Rows) }) {
						t.Errorf("drew %v, not %v", g.Eval.Samples, w.Eval.Samples)
					}
				}
				worst = max(worst, math.Abs(g.Loss/w.Loss-1), math.Abs(g.Norm-w.Norm)/max(w.Norm, 1e-6))
			}
			if t.Logf("losses and gradient norms differ by at most %.1e of their size", worst); !(worst < 2e-3) {
				t.Fail()
			}
		})
	}
}

func shortRun(t *testing.T, p train.Preset) train.Settings {
	s := p.Settings()
	s.Steps, s.Batch, s.EvalSamples, s.Warmup = 6, 2, 1, 1
	switch p.Puzzle {
	case modelfile.Arena:
		s.Batch = map[string]int{"arena-small": 8, "arena-general": 128}[p.Name]
	case modelfile.Sokoban, modelfile.Design, modelfile.Tiles:
		recipe := corpus.DefaultRecipe()
		recipe.Count, s.Data = 4, filepath.Join(t.TempDir(), "levels.txt")
		if err := recipe.WriteFile(t.Context(), s.Data, nil); err != nil {
			t.Fatal(err)
		}
	}
	options := miniatures[p.Name]
	if *fullWidth {
		options = shallow[p.Name]
	}
	for option := range strings.FieldsSeq(options) {
		if err := s.Options.Set(option); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// trainInTurn gives each device an equal part of one run, and returns its log.
func trainInTurn(t *testing.T, p train.Preset, s train.Settings, devices ...device.Device) []train.Record {
	var records []train.Record
	job := train.Job{Preset: p, Settings: s, Dir: t.TempDir()}
	for i, device := range devices {
		ctx, stop := context.WithCancel(t.Context())
		job.Device, job.Progress = device, func(r train.Record) {
			if records = append(records, r); r.Step == s.Steps*(i+1)/len(devices) && r.Step < s.Steps {
				stop()
			}
		}
		_, err := job.Run(ctx)
		stop()
		if last := i == len(devices)-1; last && err != nil || !last && !errors.Is(err, context.Canceled) {
			t.Fatalf("on %s: %v", device.Name(), err)
		}
	}
	return records
}
