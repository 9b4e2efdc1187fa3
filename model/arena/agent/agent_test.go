package agent_test

import (
	"sync/atomic"
	"testing"

	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/pixel"
	"unmask/model/nn/cpu"
	"unmask/model/nn/graph"
)

func shipped(t testing.TB, device graph.Device) *agent.Agent {
	a := open(t, agent.SmallModel, device)
	a.Merge = true // the quickest planner
	return a
}

func open(t testing.TB, name string, device graph.Device) *agent.Agent {
	a, err := agent.Open(name, device)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// levels picks from a ramp that had no part in choosing the model.
func levels(t testing.TB, indices ...int) (picked arena.Set) {
	set, err := arena.Ramp(t.Context(), "tests")
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range indices {
		picked = append(picked, set[i])
	}
	return picked
}

func TestPlanningEarnsItsPlace(t *testing.T) {
	a, set := shipped(t, cpu.New(1)), levels(t, 24, 49, 76, 77, 78, 79, 96, 97, 98, 99) // the hard end of each tier
	solved := func(search bool) int {
		results, err := set.Play(t.Context(), func() pixel.Player { return a.NewPlayer(search).Act })
		if err != nil {
			t.Fatal(err)
		}
		return arena.Tally(results, len(set)).Solved
	}
	if with, without := solved(true), solved(false); with < 9 || without >= with {
		t.Errorf("of 10 hard levels, %d are solved with search and %d without", with, without)
	}
}

func TestTheGeneralModelPlaysEverySizeAndLook(t *testing.T) {
	a := open(t, agent.DefaultModel, cpu.New(1))
	set, err := arena.SplitLevels(t.Context(), "tests", 3, "W", "B", "C")
	if err != nil {
		t.Fatal(err)
	}
	results, err := set.Play(t.Context(), func() pixel.Player { return a.NewPlayer(true).Act })
	if err != nil {
		t.Fatal(err)
	}
	if solved := arena.Tally(results, len(set)).Solved; solved < 8 || a.Tile != 0 || a.Merge {
		t.Errorf("%d of 9 are solved, by an agent with Tile %d and Merge %v", solved, a.Tile, a.Merge)
	}
}

// An auditor is a device that counts, below the meter, the actions fed to its programs.
type auditor struct {
	graph.Device
	graph.Session
	actions *atomic.Int64
}

func (a auditor) Load(weights []graph.Tensor) (_ graph.Session, err error) {
	a.Session, err = a.Device.Load(weights)
	return a, err
}

func (a auditor) Compile(plan *graph.Plan) (graph.Program, error) {
	program, err := a.Session.Compile(plan)
	return audited{program, a.actions}, err
}

type audited struct {
	graph.Program
	actions *atomic.Int64
}

func (p audited) Run(n int, feed, take func(int, [][]float32)) error {
	return p.Program.Run(n, func(i int, in [][]float32) {
		feed(i, in)
		for _, oneHot := range in[1:] { // only the dynamics take more than pictures or latents
			for _, v := range oneHot {
				p.actions.Add(int64(v))
			}
		}
	}, take)
}

func TestEveryDynamicsCallIsMetered(t *testing.T) {
	var fed atomic.Int64
	player := shipped(t, auditor{Device: cpu.New(2), actions: &fed}).NewPlayer(true)
	e, most := levels(t, 99).Start(0), 0
	for !e.Over() {
		action, err := player.Act(e.Observe())
		thought := player.Thoughts[len(e.Actions)]
		if n := fed.Swap(0); err != nil || int(n) != thought.Calls {
			t.Fatalf("the device made %d calls and the meter counted %d: %v", n, thought.Calls, err)
		}
		most = max(most, thought.Calls)
		_, _ = e.Act(action)
	}
	if most != agent.MaxCalls {
		t.Errorf("a hard level took at most %d calls an action", most)
	}
}

func TestPlayDoesNotDependOnThreads(t *testing.T) {
	set := levels(t, 60)
	on := func(threads int) arena.Result {
		a := shipped(t, cpu.New(threads))
		results, err := set.Play(t.Context(), func() pixel.Player { return a.NewPlayer(true).Act })
		if err != nil {
			t.Fatal(err)
		}
		return results[0]
	}
	if one, three := on(1), on(3); one != three {
		t.Errorf("%+v\n%+v", one, three)
	}
}

// A retry over the network can lose an action or apply it twice.
func TestThePlannerBelievesTheFrameOverItsPlan(t *testing.T) {
	set := levels(t, 40)
	for _, name := range []string{agent.SmallModel, agent.DefaultModel} {
		player, e := open(t, name, cpu.New(1)).NewPlayer(true), set.Start(0)
		for turn := 0; !e.Over(); turn++ {
			action, err := player.Act(e.Observe())
			if err != nil {
				t.Fatal(err)
			}
			if turn != 2 && turn != 7 {
				_, _ = e.Act(action)
			}
		}
		if !e.Solved() {
			t.Errorf("%s: %+v", name, e.Result())
		}
	}
}
