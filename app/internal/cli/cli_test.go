package cli

import (
	"strings"
	"testing"

	"unmask/model"
)

type outcome struct {
	stdout, stderr string
	status         int
}

// run runs a command line in process.
func run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := Run(t.Context(), args, Env{Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr})
	return outcome{stdout.String(), stderr.String(), status}
}

// succeed returns the standard output of a command line that has to work.
func succeed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := run(t, stdin, args...)
	if got.status != 0 {
		t.Fatalf("%v: status %d: %s", args, got.status, got.stderr)
	}
	return got.stdout
}

// refuse checks that a command line fails with a last line that names the cause.
func refuse(t *testing.T, cause, stdin string, args ...string) {
	t.Helper()
	got := run(t, stdin, args...)
	lines := strings.Split(strings.TrimSpace(got.stderr), "\n")
	if last := lines[len(lines)-1]; got.status == 0 || !strings.HasPrefix(last, "unmask: ") || !strings.Contains(last, cause) {
		t.Errorf("%v: status %d and %q, want a failure naming %q", args, got.status, got.stderr, cause)
	}
}

func TestVersion(t *testing.T) {
	if got := succeed(t, "", "--version"); !strings.Contains(got, model.Version) {
		t.Errorf("--version printed %q", got)
	}
}

func TestUnknownCommand(t *testing.T) {
	refuse(t, "frobnicate", "", "frobnicate")
	refuse(t, "did you mean solve?", "", "maze", "slove")
	refuse(t, "data info takes one", "", "data", "info")
	refuse(t, "threads", "#####\n#@$.#\n#####", "solve", "-", "--threads", "-1")
}

// smallCharts is for a study whose captions nobody reads: drawing charts at the usual size takes seconds.
const smallCharts = "--figure-size=60x45mm"
