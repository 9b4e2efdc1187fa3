// Package teach forwards to package training.
//
// Deprecated: use unmask/model/agent/training.
package teach

import (
	"unmask/model/agent/training"
	"unmask/model/modelfile"
	"unmask/model/train"
)

// Preset is [training.Preset].
func Preset() train.Preset { return training.Preset() }

// Transitions is [training.Transitions].
func Transitions(t *modelfile.Training) int { return training.Transitions(t) }
