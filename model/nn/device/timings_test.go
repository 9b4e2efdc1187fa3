package device

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestTimingsOfVersion1Open(t *testing.T) {
	stored, card := readTimings("testdata/timings-v1.json"), Info{Name: "Card", Detail: "46 compute units, 8.0 GiB, Vendor 1.0"}
	if speed, _ := stored.find(card, "0.1.0"); speed != 51234.5 {
		t.Errorf("read %v", speed)
	}
	_, otherRelease := stored.find(card, "0.2.0")
	card.Detail += ".1"
	if _, otherDriver := stored.find(card, "0.1.0"); otherRelease || otherDriver {
		t.Error("a timing outlived its kernels or its driver")
	}
}

func TestAutoKeepsItsChoiceUntilTimingsAreForgotten(t *testing.T) {
	t.Setenv(switchVariable, "")
	t.Setenv("UNMASK_HOME", t.TempDir())
	opened(t, with(fake{name: "Card", gpu: true, speed: cpuSpeed / 2}), "auto")
	faster := fake{name: "Card", gpu: true, speed: cpuSpeed * 2}
	before, _ := opened(t, with(faster), "auto")
	if err := ForgetTimings(); err != nil {
		t.Fatal(err)
	}
	if after, _ := opened(t, with(faster), "auto"); before.ID() != "cpu" || after.ID() != "opencl:0" {
		t.Errorf("took %s and then %s", before.ID(), after.ID())
	}
}

func TestJobsThatStartTogetherShareOneTiming(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	var measured atomic.Int64
	var jobs sync.WaitGroup
	for range 4 {
		jobs.Go(func() {
			if speed, _ := remembered(CPU(), func() (float64, error) { return float64(measured.Add(1)), nil }); speed != 1 {
				t.Errorf("used timing %v", speed)
			}
		})
	}
	jobs.Wait()
}

func TestARememberedTimingWaitsForNoOtherJob(t *testing.T) {
	t.Setenv("UNMASK_HOME", t.TempDir())
	measure := func() (float64, error) { return 7, nil }
	_, _ = remembered(CPU(), measure)
	defer lockTimings(timingsPath())()
	start := time.Now()
	if speed, _ := remembered(CPU(), measure); speed != 7 || time.Since(start) > 20*time.Second {
		t.Errorf("got %v after %v", speed, time.Since(start))
	}
}

// Whatever the file holds there is a speed, and a later version's file is kept.
func FuzzTimings(f *testing.F) {
	const later = `{"version": 2, "speeds": {"a": 1}}`
	for _, seed := range []string{"", "null", `{"version": 1, "speeds": [`, `{"version": 1, "speeds": 3}`, `{"version": -1}`, later} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		t.Setenv("UNMASK_HOME", t.TempDir())
		if err := os.WriteFile(timingsPath(), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		version := readTimings(timingsPath()).Version
		speed, err := remembered(Info{Name: "Card"}, func() (float64, error) { return 7, nil })
		after, _ := os.ReadFile(timingsPath())
		if kept := text == later || version > timingsVersion; speed <= 0 || err != nil || kept && string(after) != text || !kept && !strings.Contains(string(after), "Card") {
			t.Errorf("got %v, %v and left %s", speed, err, after)
		}
	})
}
