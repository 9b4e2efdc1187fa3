package teach

import (
	"testing"

	"unmask/model/internal/cpu"
	"unmask/model/internal/graph"
	"unmask/model/train"
)

func start(t testing.TB, batch int, options ...string) (train.Task, graph.Session) {
	t.Helper()
	settings := Preset().Settings()
	settings.Batch, settings.EvalSamples = batch, 2
	for _, o := range options {
		if err := settings.Options.Set(o); err != nil {
			t.Fatal(err)
		}
	}
	task, err := Preset().New(t.Context(), train.Setup{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	device := cpu.New(1)
	session, err := device.Load(graph.Initial(task.Describe().Params, 1))
	if err == nil {
		t.Cleanup(session.Close)
		err = task.Start(session, device.Appetite())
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
	task, session := start(b, 128)
	for i := 1; b.Loop(); i++ {
		learn(b, task, session, i, i)
	}
}
