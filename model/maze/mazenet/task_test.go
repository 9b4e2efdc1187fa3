package mazenet

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"unmask/model/maze"
	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func cpu(t testing.TB, threads int) device.Device {
	t.Helper()
	dev, err := device.OnCPU(threads)
	must(t, err)
	return dev
}

// parse reads a maze whose rows are set apart by slashes.
func parse(t testing.TB, text string) (maze.Maze, maze.Answer) {
	t.Helper()
	m, a, err := maze.FromRows(strings.Split(text, "/"))
	must(t, err)
	return m, a
}

func job(t *testing.T, p train.Preset, steps int, options ...string) train.Job {
	t.Helper()
	s := p.Settings()
	s.Steps, s.EvalSamples, s.EvalEvery = steps, 2, steps
	for _, o := range options {
		must(t, s.Options.Set(o))
	}
	return train.Job{Preset: p, Settings: s, Dir: t.TempDir(), Device: cpu(t, 1)}
}

func finish(t *testing.T, j train.Job) (records []train.Record) {
	t.Helper()
	j.Progress = func(r train.Record) { records = append(records, r) }
	_, err := j.Run(t.Context())
	must(t, err)
	return records
}

var tinyLooped = []string{"state=16", "hidden=16", "side=8", "eval_side=8"}

func TestLoopedLearns(t *testing.T) {
	j := job(t, Small, 120, tinyLooped...)
	j.Settings.Batch, j.Settings.Warmup, j.Settings.Rate, j.Settings.MuonRate = 4, 5, 0.02, 0.03
	records := finish(t, j)
	if first, held := records[0].Loss, records[len(records)-1].Eval.Loss; held > first/2 {
		t.Errorf("the loss went from %v to %v", first, held)
	}
}

func TestRunsResumeExactlyOnAnyThreads(t *testing.T) {
	for _, c := range []struct {
		preset  train.Preset
		options []string
	}{{Small, tinyLooped}, {Paths, append(tinyPaths, "grow=0.3", "timed=false")}, {DiT, []string{"width=8", "blocks=1", "side=8", "mazes=5"}}} {
		whole, broken := job(t, c.preset, 6, c.options...), job(t, c.preset, 6, c.options...)
		whole.Settings.Batch, broken.Settings.Batch, broken.Device = 24, 24, cpu(t, 2)
		if c.preset.Name == DefaultModel { // so that episodes outlive the stop
			for _, j := range []*train.Job{&whole, &broken} {
				j.Settings.From, j.Settings.Options = DefaultModel, job(t, Small, 1, "side=8", "eval_side=8").Settings.Options
			}
		}
		finish(t, whole)
		ctx, stop := context.WithCancel(t.Context())
		broken.Progress = func(r train.Record) {
			if r.Step == 3 {
				stop()
			}
		}
		if _, err := broken.Run(ctx); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s did not stop: %v", c.preset.Name, err)
		}
		stop()
		finish(t, broken)
		want, err := modelfile.Open(whole.Dir, "")
		must(t, err)
		got, err := modelfile.Open(broken.Dir, "")
		must(t, err)
		if !reflect.DeepEqual(got.Tensors, want.Tensors) {
			t.Errorf("%s ended with other weights", c.preset.Name)
		}
	}
}

func TestTrainingOnAFile(t *testing.T) {
	write := func(text string) string {
		path := filepath.Join(t.TempDir(), "mazes.txt")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	read := func(text string) (*dataset, error) {
		return fileData(train.Setup{Settings: train.Settings{Data: write(text), EvalSamples: 10}}, true)
	}
	const good = "S..\n.#G\n\nS#G\n...\n\nG..\n..S\n\n"
	data, err := read(good + "S#.\n##G\n")
	must(t, err)
	if len(data.train) != 2 || len(data.valid) != 1 || data.valid[0].Start != 5 || !strings.Contains(data.Warnings[0], "line 10: the goal cannot be reached") {
		t.Errorf("got %+v", data)
	}
	j := job(t, Small, 2, tinyLooped...)
	j.Settings.Data = write(good)
	finish(t, j)

	for text, cause := range map[string]string{good + "SG": "training needs one size", "S.G": "needs 2 or more"} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for option, p := range map[string]train.Preset{"state=0": Small, "side=7": Small, "eval_side=101": Small, "width=30": DiT, "side=65": DiT, "mazes=0": DiT, "chunk=0": Paths, "bare=2": Plain, "crop=1": Paths} {
		if _, err := job(t, p, 1, option).Run(t.Context()); err == nil {
			t.Errorf("%s took %s", p.Name, option)
		}
	}
}
