// Package training trains the arena agent. Unlike package agent it has the rules
// and the solver, which make and label its data.
package training

import (
	"context"
	"errors"
	"fmt"

	"unmask/model/agent"
	"unmask/model/agent/internal/world"
	"unmask/model/modelfile"
	"unmask/model/train"
)

// Preset is the recipe of the shipped agent.
func Preset() train.Preset {
	return train.Preset{
		Name:    agent.DefaultModel,
		Puzzle:  modelfile.Arena,
		Summary: "the arena agent's world model, learned from pixels",
		Data:    "none: it makes its own positions",
		Options: world.Config{Width: 48, Blocks: 8},
		Tune: func(s *train.Settings) {
			s.Batch, s.Steps, s.EvalSamples = 128, 6400, 100
			s.MuonRate = 0.015
		},
		New: newTask,
	}
}

func newTask(_ context.Context, setup train.Setup) (train.Task, error) {
	t := &task{walks: setup.Batch / (examplesPerWalk + 1), samples: setup.EvalSamples}
	switch {
	case setup.Data != "":
		return nil, errors.New("the arena agent makes its own positions, and takes no data")
	case setup.Batch%(examplesPerWalk+1) != 0:
		return nil, fmt.Errorf("the arena agent's batch size must be a multiple of %d", examplesPerWalk+1)
	}
	err := setup.Options.Decode(&t.config)
	if err == nil {
		t.params, err = t.config.Params()
	}
	return t, err
}
