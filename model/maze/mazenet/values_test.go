package mazenet

import (
	"strings"
	"testing"

	"unmask/model/diffusion"
	"unmask/model/maze"
)

func TestPlainLearns(t *testing.T) {
	j := job(t, Plain, 200, "side=8", "mazes=50")
	j.Settings.Warmup = 10
	records := finish(t, j)
	if first, held := records[0].Loss, records[len(records)-1].Eval.Loss; held > first/3 {
		t.Errorf("the loss went from %v to %v", first, held)
	}
}

func TestPlainsRevealsChooseAmongEqualRoutes(t *testing.T) {
	solver, err := Open(Plain.Name, cpu(t, 2))
	must(t, err)
	if training := solver.Model.Training; training.From != nil || training.Preset != Plain.Name || !strings.Contains(training.Data, "train.csv") {
		t.Errorf("it did not learn from the benchmark's file alone: %+v", training)
	}
	const attempts = 8
	entries := make([]maze.Entry, attempts)
	for i := range entries {
		entries[i] = series(t, 14, 1)[0]
	}
	routes := func(o Options) int {
		found := map[string]bool{}
		for _, r := range solveAll(t, solver, entries, o) {
			if r.Verdict.Status == maze.Shortest {
				found[entries[0].Text(r.Answer)] = true
			}
		}
		return len(found)
	}
	o := Defaults()
	o.Ordering = diffusion.Random
	o.Temperature = 1
	stepwise := routes(o)
	o.Steps = 1 // cells that are drawn together cannot agree on a route
	if together := routes(o); stepwise < attempts/2 || together > 1 {
		t.Errorf("%d different shortest routes step by step, and %d in one step", stepwise, together)
	}
}
