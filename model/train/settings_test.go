package train

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSchedule(t *testing.T) {
	for _, c := range []struct {
		decay       string
		floor       float64
		step        Step
		shareOfPeak float64
	}{
		{Linear, 0, Step{Number: 1}, 0.1},
		{Linear, 0, Step{Number: 10}, 1},
		{Linear, 0, Step{Number: 76, Done: 0.75}, 0.25},
		{Cosine, 0, Step{Number: 101, Done: 1.0 / 3}, 0.75},
		{Cosine, 0.2, Step{Number: 101, Done: 1}, 0.2},
	} {
		u := Optimizer{Rate: 2, MuonRate: 4, Warmup: 10, Decay: c.decay, Floor: c.floor}.Update(c.step)
		if math.Abs(u.AdamRate-2*c.shareOfPeak)+math.Abs(u.MuonRate-4*c.shareOfPeak) > 1e-12 {
			t.Errorf("%+v gives rates %g and %g", c, u.AdamRate, u.MuonRate)
		}
	}
}

func TestOptions(t *testing.T) {
	decode := func(assignment string) (got toyOptions, err error) {
		o := toyPreset.Settings().Options
		if err := o.Set(assignment); err != nil {
			return got, err
		}
		return got, o.Decode(&got)
	}
	if got, err := decode(" Width = 8"); err != nil || got.Width != 8 || got.Label != "plain" {
		t.Errorf("got %+v, %v", got, err)
	}
	if got, err := decode(`label=a="b"`); err != nil || got.Label != `a="b"` {
		t.Errorf("got %+v, %v", got, err)
	}
	for assignment, cause := range map[string]string{
		"width": "key=value", "depth=2": "has: label=plain nan_at=0 width=16",
		"width=wide": "a value like 16", "width=1.5": "width takes a value of type int, not 1.5",
	} {
		if _, err := decode(assignment); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want an error naming %q", assignment, err, cause)
		}
	}
}

func TestPace(t *testing.T) {
	var p Pace
	for step := 1; step <= 700; step++ { // a step takes 1 s at first, then 0.5 s
		p.Add(Record{Step: step, Done: float64(step) / 1024, Seconds: float64(step+min(step, 100)) / 2})
	}
	if got := p.Describe(32); got != "64 boards/s, 2 min 42 s left" {
		t.Errorf("got %q", got)
	}
	p.Add(Record{Step: 700, Done: 700.0 / 1024, Seconds: 410, Eval: &Evaluation{}})
	if left, _ := p.Left(); p.Boards(32) != "64" || left <= 162*time.Second {
		t.Errorf("after an evaluation: %s", p.Describe(32))
	}
}

func TestPauseSavesAndStopsTheClock(t *testing.T) {
	want := finish(t, toyJob(t, t.TempDir()))
	synctest.Test(t, func(t *testing.T) {
		j := toyJob(t, t.TempDir())
		j.Paused = new(atomic.Bool)
		j.Progress = func(r Record) {
			if r.Step == 13 {
				j.Paused.Store(true)
			}
		}
		go func() {
			time.Sleep(time.Hour)
			if got := open(t, j.Dir, checkpointFile).Training.Steps; got != 13 {
				t.Errorf("the paused run has saved step %d", got)
			}
			j.Paused.Store(false)
		}()
		got := finish(t, j)
		sameTensors(t, got, want)
		if got.Training.Seconds != 0 {
			t.Errorf("%g s of the pause were counted", got.Training.Seconds)
		}
	})
}

func FuzzOptions(f *testing.F) {
	for _, seed := range []string{"width=8", " Label = a=b ", "width=1e99", "width=[1]", "=", `label="`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, assignment string) {
		s := toyPreset.Settings()
		var before, after toyOptions
		if s.Options.Set(assignment) != nil || s.Options.Decode(&before) != nil {
			return
		}
		// What was accepted has to survive run.json, or the run could not resume.
		text, _ := json.MarshalIndent(Manifest{Format: runFormat, Settings: s}, "", " ")
		m, err := decodeManifest(bytes.NewReader(text))
		if err != nil || m.Settings.Options.Decode(&after) != nil || after != before || s.conflict(m.Settings) != "" {
			t.Errorf("%+v came back as %+v: %v", before, after, err)
		}
	})
}
