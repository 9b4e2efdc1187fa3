// Package training trains the arena agent. Unlike package agent it has the rules
// and the solver, which make and label its data.
package training

import (
	"context"
	"errors"
	"fmt"

	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/agent/internal/world"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
	"unmask/model/train"
)

// The recipes of the shipped agents.
var (
	Small = preset(agent.SmallModel, "the arena agent's world model, learned from pixels",
		world.Config{Width: 48, Blocks: 8}, func(s *train.Settings) {
			s.Batch = 128
			s.Steps = 6400
			s.EvalSamples = 100
			s.MuonRate = 0.015
		})
	General = preset(agent.DefaultModel, "a world model for every size of board and any colours",
		world.Config{Width: 32, Blocks: 20, General: true}, func(s *train.Settings) {
			s.Batch = 256
			s.Steps = 12000
			s.EvalSamples = 200
			s.MuonRate = 0.012
		})
)

func preset(name, summary string, usual world.Config, tune func(*train.Settings)) train.Preset {
	return train.Preset{
		Name: name, Puzzle: modelfile.Arena, Summary: summary, Options: usual, Tune: tune,
		Data: "none: it makes its own positions",
		New: train.WithOptions(func(_ context.Context, setup train.Setup, config world.Config) (train.Task, error) {
			config.General = usual.General
			return newTask(setup, config)
		}),
	}
}

type task struct {
	train.Description
	*curriculum
	config  world.Config
	walks   int // in a batch
	samples int // levels behind a score

	training, checking objective
	agent              *agent.Agent
	heldOut            []batch
	levels             arena.Set
}

func newTask(setup train.Setup, config world.Config) (train.Task, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	t := &task{curriculum: newCurriculum(config), config: config, walks: setup.Batch / (examplesPerWalk + 1), samples: setup.EvalSamples}
	switch unit := t.unit * (examplesPerWalk + 1); {
	case setup.Data != "":
		return nil, errors.New("the arena agent makes its own positions, and takes no data")
	case setup.Batch%unit != 0:
		return nil, fmt.Errorf("the arena agent's batch size must be a multiple of %d", unit)
	}
	t.Architecture = config.Architecture()
	t.Data = fmt.Sprintf("generated arena positions with a solver's labels, at most %d", maxTransitions)
	t.DataHash = "arena lessons 1"
	t.Params = config.Params()
	return t, nil
}

func (t *task) Start(session graph.Session, capacity graph.Capacity) (err error) {
	c := runner.Compiler{Session: session}
	t.training = t.objective(c.Training, capacity, t.walks)
	t.checking = t.objective(c.Forward, capacity, heldOutWalks)
	if c.Err != nil {
		return c.Err
	}
	t.agent, err = agent.OnSession(session, t.config)
	return err
}

func (t *task) Gradient(ctx context.Context, step train.Step) (float64, train.Metrics, error) {
	b, err := t.batches(ctx, step.Seed, (step.Number-1)*t.walks, t.walks)
	if err != nil {
		return 0, nil, err
	}
	loss, metrics, err := t.training.run(b, step)
	metrics["transitions"] = float64(transitions(step.Number * t.walks))
	return loss, metrics, err
}
