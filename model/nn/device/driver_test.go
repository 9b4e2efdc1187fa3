//go:build linux && (amd64 || arm64) && !noopencl

package device

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
)

var compiledDriver = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "driver")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	library := filepath.Join(dir, "driver.so")
	if out, err := exec.Command("cc", "-shared", "-fPIC", "-o", library, "testdata/driver.c").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	return os.ReadFile(library)
})

// fakeDriver gives child processes testdata/driver.c for OpenCL, with a plan of
// what goes wrong, and returns a machine that has not probed it yet.
func fakeDriver(t *testing.T, plan string) *machine {
	t.Helper()
	library, err := compiledDriver()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("needs a C compiler")
	}
	dir := t.TempDir()
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "libOpenCL.so.1"), library, 0o755)); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{
		"LD_LIBRARY_PATH": dir, "UNMASK_HOME": dir, "FAKE_DRIVER": plan, "FAKE_DRIVER_PID": filepath.Join(dir, "pid"),
		switchVariable: "", limitVariable: "",
	} {
		t.Setenv(name, value)
	}
	d := installed
	d.devices = func() ([]accelerator, error) {
		t.Error("a bad driver was loaded outside a probe")
		return nil, errors.New("refused")
	}
	d.full = func() []conform.Trial { return conform.Quick()[:1] } // for the CPU
	return newMachine(d, askChild)
}

// apart runs the test again in a process of its own, which sees the fake driver.
func apart(t *testing.T) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "UNMASK_TEST_APART=1")
	return cmd
}

func isApart() bool { return os.Getenv("UNMASK_TEST_APART") != "" }

// victim is the process in which the driver has carried out its plan, or 0.
func victim() (pid int) {
	text, _ := os.ReadFile(os.Getenv("FAKE_DRIVER_PID"))
	_, _ = fmt.Sscanln(string(text), &pid)
	return pid
}

func running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("gave up waiting until", what)
		}
	}
}

func TestABadDriverLeavesTheCPUAndAMessage(t *testing.T) {
	for _, c := range []struct{ plan, device, want string }{
		{"crash load", "auto", "crashed while listing its devices (UNMASK_OPENCL=off"},
		{"crash clGetPlatformIDs", "opencl:0", "crashed while listing"},
		{"exit clGetDeviceIDs", "auto", "crashed while listing"},
		{"crash clBuildProgram", "auto", "Fake GPU failed its self-check: the OpenCL driver crashed"},
		{"crash clFinish", "opencl", "Fake GPU failed its self-check: the OpenCL driver crashed"},
		{"chatter clGetDeviceIDs", "opencl", "Fake GPU failed its self-check"}, // by its wrong results
	} {
		d, messages := opened(t, fakeDriver(t, c.plan), c.device)
		if d.ID() != "cpu" || len(messages) != 1 || !strings.Contains(messages[0], c.want) {
			t.Errorf("%s: %s gave %s and %q", c.plan, c.device, d.ID(), messages)
		}
	}
}

func TestADriverThatHangsIsEnded(t *testing.T) {
	for plan, limit := range map[string]string{"hang clGetPlatformIDs": "1", "hang clCreateContext": "0.2"} {
		m := fakeDriver(t, plan)
		if plan == "hang clCreateContext" {
			_, _ = m.cards() // with time to spare
		}
		t.Setenv(limitVariable, limit)
		d, messages := opened(t, m, "auto")
		if d.ID() != "cpu" || len(messages) != 1 || !strings.Contains(messages[0], "gave no answer in 1") {
			t.Errorf("%s gave %s and %q", plan, d.ID(), messages)
		}
		eventually(t, "the probe has ended", func() bool { return !running(victim()) })
	}
}

func TestAHungProbeDelaysNoStopAndEndsWithItsParent(t *testing.T) {
	if isApart() {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for victim() == 0 {
				time.Sleep(10 * time.Millisecond)
			}
			cancel()
		}()
		if _, err := Open(ctx, "auto", 1); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		return
	}
	fakeDriver(t, "hang clGetPlatformIDs")
	t.Setenv(limitVariable, "60")
	if out, err := apart(t).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	eventually(t, "the probe has ended", func() bool { return !running(victim()) })
}

func TestTheEnvironmentCanKeepDriversOut(t *testing.T) {
	for _, c := range []struct {
		variable, value, device, want string
		messages                      int
	}{
		{switchVariable, "off", "auto", "turns OpenCL off", 0},
		{switchVariable, "0", "opencl", "turns OpenCL off", 1},
		{switchVariable, "of", "auto", "should be on or off", 1},
		{limitVariable, "NaN", "auto", "should be a number of seconds", 1},
		{limitVariable, "0", "auto", "should be a number of seconds", 1},
	} {
		m := fakeDriver(t, "crash load")
		t.Setenv(c.variable, c.value)
		if d, messages := opened(t, m, c.device); !strings.Contains(d.Reason, c.want) || len(messages) != c.messages || victim() != 0 {
			t.Errorf("%s=%s gave %q and %q; loaded by %d", c.variable, c.value, d.Reason, messages, victim())
		}
	}
}

func TestCheckReportsACrash(t *testing.T) {
	for _, plan := range []string{"crash clGetPlatformIDs", "crash clEnqueueNDRangeKernel"} {
		reports, err := fakeDriver(t, plan).check(t.Context(), "auto", 1, func(Report) {})
		if err != nil || len(reports) != 2 || reports[1].Passed >= reports[1].Checks || !strings.Contains(fmt.Sprint(reports[1].Failures), "crashed") {
			t.Errorf("%s gave %+v, %v", plan, reports, err)
		}
	}
}

func TestASlowGPUIsTimedOnceAndThenLeftAlone(t *testing.T) {
	m := fakeDriver(t, "")
	if _, err := remembered(CPU(), func() (float64, error) { return 1e15, nil }); err != nil {
		t.Fatal(err)
	}
	first, _ := opened(t, m, "auto")
	t.Setenv("FAKE_DRIVER", "crash clCreateContext")
	second, messages := opened(t, newMachine(m.driver, askChild), "auto")
	if !strings.Contains(first.Reason, "times as fast as Fake GPU") || second.Reason != first.Reason || messages != nil {
		t.Errorf("first %q, then %q and %q", first.Reason, second.Reason, messages)
	}
}

func TestFailuresInADriverAreNoticedAndANewContextReplacesTheLostOne(t *testing.T) {
	if !isApart() {
		fakeDriver(t, "")
		if out, err := apart(t).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	library, err := purego.Dlopen("libOpenCL.so.1", purego.RTLD_NOW)
	must(err)
	var reset, failNextKernel func()
	var contexts, events func() int
	purego.RegisterLibFunc(&failNextKernel, library, "fake_fail_next_kernel")
	purego.RegisterLibFunc(&events, library, "fake_events")
	purego.RegisterLibFunc(&reset, library, "fake_reset")
	purego.RegisterLibFunc(&contexts, library, "fake_contexts")
	devices, err := openCLDevices()
	must(err)
	b, y, weights := scaling()
	plan, err := b.Plan(y)
	must(err)
	start := func() (graph.Session, func() error) {
		s, err := devices[0].Load(weights)
		must(err)
		p, err := s.Compile(plan)
		must(err)
		return s, func() error { return p.Run(1, conform.Feed, func(int, [][]float32) {}) }
	}

	old, runOld := start()
	reset()
	failed := runOld() != nil
	fresh, runFresh := start()
	must(runFresh())
	failedAgain := runOld() != nil // which is no reason to give up the new context
	both := contexts()
	old.Close()
	fresh.Close()
	if got := []int{both, contexts(), devices[0].Losses()}; !failed || !failedAgain || !slices.Equal(got, []int{2, 1, 1}) {
		t.Errorf("failed %t and %t; contexts before and after closing, and losses: %v", failed, failedAgain, got)
	}

	reset() // while idle, as in sleep
	if _, err := devices[0].Load(weights); err == nil || contexts() != 0 {
		t.Fatalf("loading gave %v and left %d contexts", err, contexts())
	}
	_, run := start()
	must(run())

	failNextKernel() // which only its event tells
	if _, noticed := errors.AsType[*graph.Fault](run()); !noticed || events() != 0 {
		t.Errorf("a kernel failed after it was queued; noticed: %t, events left: %d", noticed, events())
	}
}
