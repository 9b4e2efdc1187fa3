package roomnet

import (
	"context"
	"fmt"

	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban"
	"unmask/model/train"
)

// MinLevels is the fewest levels that Learn takes.
const MinLevels = 10

const (
	// mostLevels are taken from a large pack, evenly, since each costs a search.
	mostLevels = 300
	// A pack gets so many steps, and one more for each level: few levels are soon learned by heart.
	leastSteps = 60
	// measuringShare is the part of the progress that the searches stand for.
	measuringShare = 0.25
)

// Learn fine-tunes a copy of a model on a pack, briefly and on the CPU. The result does not depend on the threads.
func Learn(ctx context.Context, m *modelfile.Model, boards []sokoban.Board, cpu device.Device, progress func(done float64)) (*modelfile.Model, error) {
	net, session, err := Load(m, cpu)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	some := make([]sokoban.Board, min(len(boards), mostLevels))
	for i := range some {
		some[i] = boards[i*len(boards)/len(some)]
	}
	examples, err := measure(ctx, some, func(seen int) { progress(measuringShare * float64(seen) / float64(len(some))) })
	if err != nil {
		return nil, err
	}
	if len(examples) < MinLevels {
		return nil, fmt.Errorf("it takes %d levels, and there are %d that are not %s", MinLevels, len(examples), unusable)
	}
	net.Learned = learned(examples, net.Learned)
	net.Learned.remember(boards)

	t := &task{net: net, dropout: usualOptions.Dropout, settings: Preset().Settings(), train: examples}
	t.settings.Warmup = 5
	t.settings.Rate /= 2
	t.settings.MuonRate /= 2
	if err := t.Start(session, cpu.Capacity()); err != nil {
		return nil, err
	}
	steps := leastSteps + min(len(examples), 140)
	for i := range steps {
		step := train.Step{Number: i + 1, Done: float64(i) / float64(steps)}
		if err := step.Take(ctx, t, session, t.settings.Optimizer); err != nil {
			return nil, err
		}
		progress(measuringShare + (1-measuringShare)*float64(i+1)/float64(steps))
	}
	tuned := &modelfile.Model{Name: m.Name, Architecture: net.Architecture(), Training: m.Training}
	tuned.Tensors, err = session.Read(graph.Weights)
	return tuned, err
}
