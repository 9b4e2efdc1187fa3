package training

import (
	"reflect"
	"strings"
	"testing"

	"unmask/model/arena/agent"
	"unmask/model/arena/agent/internal/world"
	"unmask/model/nn/cpu"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

func start(t testing.TB, preset train.Preset, batch int, options ...string) (train.Task, graph.Session) {
	t.Helper()
	settings := preset.Settings()
	settings.Batch, settings.EvalSamples = batch, 2
	for _, o := range options {
		if err := settings.Options.Set(o); err != nil {
			t.Fatal(err)
		}
	}
	task, err := preset.New(t.Context(), train.Setup{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	device := cpu.New(1)
	session, err := device.Load(graph.Initial(task.Describe().Params, 1))
	if err == nil {
		t.Cleanup(session.Close)
		err = task.Start(session, device.Capacity())
	}
	if err != nil {
		t.Fatal(err)
	}
	return task, session
}

func learn(t testing.TB, task train.Task, session graph.Session, number, data int) train.Metrics {
	t.Helper()
	_, terms, err := task.Gradient(t.Context(), train.Step{Number: data, Seed: 1})
	if err == nil {
		_, err = session.Update(graph.Update{Step: number, Clip: 1, AdamRate: 3e-3, Beta1: 0.9, Beta2: 0.95, Muon: true, MuonRate: 0.02, Momentum: 0.9})
	}
	if err != nil {
		t.Fatal(err)
	}
	return terms
}

func BenchmarkStep(b *testing.B) {
	for _, preset := range []train.Preset{Small, General} {
		b.Run(preset.Name, func(b *testing.B) {
			task, session := start(b, preset, preset.Settings().Batch)
			for i := 1; b.Loop(); i++ {
				learn(b, task, session, i, i)
			}
		})
	}
}

func TestEveryTermIsLearned(t *testing.T) {
	task, session := start(t, Small, 16, "width=16", "blocks=1")
	first, last := learn(t, task, session, 1, 1), train.Metrics{}
	for number := 2; number <= 60; number++ {
		last = learn(t, task, session, number, 1)
	}
	for _, name := range []string{"policy_loss", "distance_loss", "dead_end_loss", "dynamics_loss", "contrast_loss"} {
		if !(last[name] < 0.7*first[name]) {
			t.Errorf("%s went from %g to %g on one batch", name, first[name], last[name])
		}
	}
	if e, err := task.Evaluate(t.Context()); err != nil || e.Score.N != 2 || len(e.Samples) != 2 || e.Loss <= 0 {
		t.Errorf("%+v, %v", e, err)
	}
}

func TestTheGeneralModelLearnsEveryTerm(t *testing.T) {
	task, session := start(t, General, 128, "width=16", "blocks=1")
	first, last := learn(t, task, session, 1, 1), train.Metrics{}
	for number := 2; number <= 25; number++ {
		last = learn(t, task, session, number, 1)
	}
	for _, name := range []string{"policy_loss", "distance_loss", "dead_end_loss", "dynamics_loss", "scale_loss"} {
		if !(last[name] < 0.9*first[name]) {
			t.Errorf("%s went from %g to %g on one batch", name, first[name], last[name])
		}
	}
}

func TestAPresetRefusesTheOtherKindOfModel(t *testing.T) {
	job := train.Job{Preset: General, Settings: General.Settings(), Dir: t.TempDir()}
	job.Settings.From = agent.SmallModel
	job.Device, _ = device.OnCPU(1)
	_, err := job.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), `"world-model" network, which preset arena-general does not train`) {
		t.Errorf("got %v", err)
	}
}

func TestNoRunKeepsMoreThanTwoMillionTransitions(t *testing.T) {
	if got := Transitions(&modelfile.Training{Steps: 1e9, Batch: 128}); got > 2_000_000 {
		t.Errorf("%d are declared", got)
	}
	for _, general := range []bool{false, true} {
		c := newCurriculum(world.Config{General: general})
		const walks = 16
		first, _ := c.batches(t.Context(), 1, 0, walks)
		kept := 0
		for _, b := range first {
			kept += len(b.examples) + len(b.walks)*len(b.walks[0].Positions)
		}
		if declared := Transitions(&modelfile.Training{Steps: 1, Batch: 8 * walks}); declared != kept {
			t.Errorf("a step uses %d positions and declares %d", kept, declared)
		}
		// Past the declared number, the data starts again.
		fresh := newCurriculum(world.Config{General: general})
		if again, _ := fresh.batches(t.Context(), 1, walks*maxTransitions/kept, walks); !reflect.DeepEqual(again, first) {
			t.Error("a long run goes on to new positions")
		}
	}
}
