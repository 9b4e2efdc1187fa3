package opencl

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unmask/model/nn/conform"
	"unmask/model/nn/graph"
)

const (
	oclgrindLibrary = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
	oclgrindJob     = "UNMASK_OCLGRIND_JOB"
)

// grind runs a job of TestUnderOclgrind in a process whose only driver is
// Oclgrind, and returns its complaints: it exits with 0 whatever it finds.
func grind(t *testing.T, job string, env ...string) string {
	t.Parallel() // a job of single work-groups keeps one core busy
	if _, err := os.Stat(oclgrindLibrary); err != nil {
		lacking(t, "Debian's oclgrind is not installed")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "oclgrind.icd"), []byte(oclgrindLibrary+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	log := filepath.Join(dir, "log")
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestUnderOclgrind$", "-test.v")
	cmd.Env = append(append(os.Environ(), env...), oclgrindJob+"="+job, "OCL_ICD_VENDORS="+dir, "OCLGRIND_LOG="+log,
		"OCLGRIND_DATA_RACES=1", "OCLGRIND_UNIFORM_WRITES=1", "OCLGRIND_CHECK_API=1", "OCLGRIND_MAX_ERRORS=20")
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: TestUnderOclgrind") {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Logf("%s", out)
	return string(must(os.ReadFile(log))(t))
}

func TestKernelsHaveNoRacesAndStayInBounds(t *testing.T) {
	if complaints := grind(t, "usual"); complaints != "" {
		t.Error(complaints)
	}
}

// Small work-groups have small tiles, so these sizes cross many edges.
func TestKernelsWorkInTheSmallestWorkGroups(t *testing.T) {
	if complaints := grind(t, "edges", "OCLGRIND_MAX_WGSIZE=64"); complaints != "" {
		t.Error(complaints)
	}
}

func TestKernelsThatTakeFourFloatsStayInBounds(t *testing.T) {
	if complaints := grind(t, "fours"); complaints != "" {
		t.Error(complaints)
	}
}

func TestOclgrindFindsPlantedFaults(t *testing.T) {
	complaints := grind(t, "faults")
	for _, want := range []string{"Invalid write", "data race"} {
		if !strings.Contains(complaints, want) {
			t.Errorf("no %q in:\n%s", want, complaints)
		}
	}
}

func TestUnderOclgrind(t *testing.T) {
	job := os.Getenv(oclgrindJob)
	if job == "" {
		t.Skip("other tests run this one in a process of its own")
	}
	d := testDevice(t)
	if d.Name() != "Oclgrind Simulator" || d.GPU() {
		t.Fatalf("running on %s, GPU %t", d.Name(), d.GPU())
	}
	var trials []conform.Trial
	switch job {
	case "usual":
		// The simulator is slow, and other trials launch all that these do.
		trials = slices.DeleteFunc(conform.AtSize(2, 3, 2, 5, 35), among("linear", "conv", "conv with bias", "attention"))
		trials = append(trials, conform.Optimisers)
	case "edges":
		trials = slices.Concat(
			only(conform.AtSize(3, 5, 9, 3, 17), "conv with board bias", "linear with bias"), // split sums
			only(conform.AtSize(1, 5, 7, 3, 1), "attention with dropout"),                    // two tiles of cells
			only(conform.AtSize(1, 2, 3, 34, 67), "attention", "linear with residual", "norm", "cross-entropy"))
	case "fours":
		d = imitating(t, d)
		trials = only(conform.AtSize(2, 1, 3, 4, 12), "conv with board bias", "gate", "pool", "mul by board")
	default:
		plantFaults(t, d)
	}
	for _, trial := range trials {
		t.Run(trial.Name, func(t *testing.T) {
			if err := trial.Run(fenced{d}); err != nil {
				t.Error(err)
			}
		})
	}
}

func among(ops ...string) func(conform.Trial) bool {
	return func(trial conform.Trial) bool {
		op, _, _ := strings.Cut(trial.Name, "/")
		return slices.Contains(ops, op)
	}
}

func only(trials []conform.Trial, ops ...string) []conform.Trial {
	return slices.DeleteFunc(trials, func(trial conform.Trial) bool { return !among(ops...)(trial) })
}

func plantFaults(t *testing.T, d *Device) {
	s := must(d.Load(nil))(t).(*session)
	defer s.Close()
	must(s.record(func(r *recipe) {
		p := r.allocate(3)
		r.clear(p, 4)
		r.flat(graph.Add, 2, p, p, p.plus(1))
	}))(t).enqueue(s.queue)
}

// fenced copies each parameter to a buffer of its own before use. In a slot its
// neighbours would hide an access past its end.
type (
	fenced        struct{ *Device }
	fencedSession struct{ graph.Session }
)

func (f fenced) Load(weights []graph.Tensor) (graph.Session, error) {
	s, err := f.Device.Load(weights)
	return fencedSession{s}, err
}

func (f fencedSession) Compile(plan *graph.Plan) (graph.Program, error) {
	copied := *plan
	copied.Steps = nil
	own := map[string]graph.Ref{}
	for i, p := range plan.Params {
		own[p.Name] = graph.Ref{Offset: -1 - i, Len: p.Len()}
		copied.Steps = append(copied.Steps, graph.Step{
			Op:   graph.Op{Kind: graph.Affine, In: []graph.Shape{p.Shape}, Out: p.Shape, Factor: 1},
			Args: []graph.Ref{{Param: p.Name, Len: p.Len()}}, Result: own[p.Name],
		})
	}
	for _, step := range plan.Steps {
		step.Args = slices.Clone(step.Args)
		for i, arg := range step.Args {
			if arg.Param != "" {
				step.Args[i] = own[arg.Param]
			}
		}
		copied.Steps = append(copied.Steps, step)
	}
	return f.Session.Compile(&copied)
}
