package train

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func updated(t testing.TB, h History) History {
	t.Helper()
	h, _, err := h.Update()
	must(t, err)
	return h
}

type stepLoss struct {
	Step  int
	Value float64
}

func losses(h History) (all []stepLoss) {
	for _, p := range h.Points {
		all = append(all, stepLoss{p.Step, p.Loss})
	}
	return all
}

func TestFollowsARunAsItGoes(t *testing.T) {
	j := toyJob(t, t.TempDir())
	h := History{Dir: j.Dir}
	var want []stepLoss
	j.Progress = func(r Record) {
		if r.Eval == nil {
			want = append(want, stepLoss{r.Step, short(r.Loss)})
		}
		if h = updated(t, h); !h.Running || h.Finished || !slices.Equal(losses(h), want) {
			t.Fatalf("at step %d the history is %+v", r.Step, h)
		}
	}
	finish(t, j)
	if h = updated(t, h); h.Running || !h.Finished || len(h.Evals) != 4 {
		t.Fatalf("the history ends as %+v", h)
	}
	for i, r := range h.Evals {
		if got := open(t, h.Model(i)).Training.Steps; got != r.Step {
			t.Errorf("the model of step %d is that of step %d", r.Step, got)
		}
	}
	if _, changed, _ := h.Update(); changed {
		t.Error("a finished run changed")
	}
}

func TestFollowsALogThatIsCutBack(t *testing.T) {
	j := toyJob(t, t.TempDir())
	stopAfter(t, j, 12)
	checkpoint := contents(t, j.Dir, checkpointFile)
	stopAfter(t, j, 18)
	must(t, os.WriteFile(filepath.Join(j.Dir, checkpointFile), []byte(checkpoint), 0o666))
	h := updated(t, History{Dir: j.Dir})
	finish(t, j)
	wholeLog(t, updated(t, h))
}

// wholeLog checks that each step and evaluation is there once.
func wholeLog(t *testing.T, h History) {
	t.Helper()
	for i, loss := range losses(h) {
		if loss.Step != i+1 {
			t.Fatalf("line %d of the log is step %d", i+1, loss.Step)
		}
	}
	if s := h.Settings; len(losses(h)) != s.Steps || len(h.Evals) != s.Steps/s.EvalEvery {
		t.Errorf("%d steps and %d evaluations are logged", len(losses(h)), len(h.Evals))
	}
}

func TestALongLogIsAveragedDown(t *testing.T) {
	var log bytes.Buffer
	const steps = 20_003
	for step := 1; step <= steps; step++ {
		fmt.Fprintf(&log, "{\"step\":%d,\"loss\":%[1]d,\"metrics\":{\"accuracy\":%[1]d}}\r\n", step)
	}
	log.WriteString("damaged\n{\"step\":9,\"lo")
	var h History
	must(t, h.read(&log))
	last := 0
	for _, loss := range losses(h) {
		if mean := float64(last+1+loss.Step) / 2; math.Abs(loss.Value-mean) > 1e-6 {
			t.Fatalf("steps %d to %d average %g, want %g", last+1, loss.Step, loss.Value, mean)
		}
		last = loss.Step
	}
	if len(h.Points) > maxPoints || last != steps || slices.ContainsFunc(h.Points, func(p Point) bool { return p.Accuracy != p.Loss }) {
		t.Errorf("%d points up to step %d", len(losses(h)), last)
	}
}

func TestNamesAndListsRuns(t *testing.T) {
	parent := t.TempDir()
	for _, want := range []string{"toy-1", "toy-2"} {
		dir, err := NewDir(parent, "", "toy")
		if err != nil || dir != filepath.Join(parent, want) {
			t.Fatalf("got %s, %v", dir, err)
		}
		stopAfter(t, toyJob(t, dir), 1)
	}
	must(t, os.Mkdir(filepath.Join(parent, "no run"), 0o777))
	if got := List(parent); !slices.Equal(got, []string{filepath.Join(parent, "toy-2"), filepath.Join(parent, "toy-1")}) {
		t.Errorf("listed %v", got)
	}
	for _, name := range []string{"toy-1", "..", "a/b"} {
		if _, err := NewDir(parent, name, "toy"); err == nil {
			t.Errorf("the name %q was accepted", name)
		}
	}
}

// testdata/run-v1 is a toy run stopped after step 25 by the first release.
func TestResumesAVersion1Run(t *testing.T) {
	j := toyJob(t, t.TempDir())
	must(t, os.CopyFS(j.Dir, os.DirFS("testdata/run-v1")))
	h := updated(t, History{Dir: j.Dir})
	if h.Last.Step != 25 || h.Running || h.Evals[1].Eval.Score.Name != "right" || h.Evals[1].Eval.Samples[0].Rows[1] != "#@$.#" {
		t.Fatalf("the history is %+v", h)
	}
	j.Settings = h.Settings
	got, want := finish(t, j), finish(t, toyJob(t, t.TempDir()))
	for i, tensor := range want.Tensors {
		for k, x := range tensor.Data {
			if y := got.Tensors[i].Data[k]; math.Abs(float64(x-y)) > 1e-3 { // processors round differently
				t.Fatalf("%s[%d] is %g, want %g", tensor.Name, k, y, x)
			}
		}
	}
	wholeLog(t, updated(t, h))
}

func TestRefusesOtherManifests(t *testing.T) {
	good := contents(t, "testdata/run-v1", ManifestFile)
	for cause, text := range map[string]string{
		"newer Unmask":      `{"format": 2, "settings": 7}`,
		"does not describe": `{"name": "something else"}`,
		"batch size":        strings.Replace(good, `"batch": 32`, `"batch": -1`, 1),
		"unexpected end":    good[:100],
	} {
		if _, err := decodeManifest(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error naming %q", err, cause)
		}
	}
}

func FuzzRunFolder(f *testing.F) {
	f.Add(contents(f, "testdata/run-v1", ManifestFile), contents(f, "testdata/run-v1", logFile))
	f.Add(`{"format":1}`, "{\"step\":1,\"eval\":{}}\n{\"step\":1,\"done\":1e300,\"seconds\":-1}\n")
	f.Fuzz(func(t *testing.T, manifest, log string) {
		if m, err := decodeManifest(strings.NewReader(manifest)); err == nil {
			if conflict := m.Settings.conflict(m.Settings); conflict != "" {
				t.Errorf("settings conflict with themselves: %s", conflict)
			}
		}
		var h History
		if h.read(strings.NewReader(log)) == nil && int(h.offset) != strings.LastIndex(log, "\n")+1 {
			t.Errorf("read up to byte %d", h.offset)
		}
		h.Pace.Describe(1)
		for i := range h.Evals {
			h.Model(i)
		}
	})
}
