package world

import (
	"fmt"
	"slices"

	"unmask/model/arena/pixel"
)

// MaxCalls is the benchmark's limit on predicted transitions for each action.
const MaxCalls = 256

var errOverdrawn = fmt.Errorf("more than %d dynamics calls for one action: %w", MaxCalls, pixel.ErrForfeit)

// Meter is the only way to run a model's dynamics. It lasts for one action.
type Meter struct {
	model *Model
	calls int
}

// Turn lets think choose one action, and returns the calls it made. Asking for
// too many forfeits the episode, even if think ignores the refusal.
func (m *Model) Turn(think func(*Meter) error) (calls int, err error) {
	meter := &Meter{model: m}
	err = think(meter)
	calls = meter.calls
	meter.calls = MaxCalls // nothing is left to save for later
	if calls > MaxCalls {
		return calls, errOverdrawn
	}
	return calls, err
}

// Left is the number of calls that may still be made.
func (m *Meter) Left() int { return max(0, MaxCalls-m.calls) }

// Judge runs the heads, which costs no call.
func (m *Meter) Judge(latents []Latent) ([]Verdict, error) {
	verdicts := make([]Verdict, len(latents))
	_, err := m.model.judge.Run(len(latents),
		func(i int, in [][]float32) { copy(in[0], latents[i]) },
		func(i int, out [][]float32) { verdicts[i] = verdict(out) })
	return verdicts, err
}

// Move is an action from a latent: one call.
type Move struct {
	From   Latent
	Action pixel.Action
}

// Imagine predicts where each move leads.
func (m *Meter) Imagine(moves []Move) ([]Latent, error) {
	m.calls += len(moves)
	if m.calls > MaxCalls {
		return nil, errOverdrawn
	}
	next := make([]Latent, len(moves))
	_, err := m.model.dynamics.Run(len(moves),
		func(i int, in [][]float32) {
			copy(in[0], moves[i].From)
			in[1][moves[i].Action] = 1
		},
		func(i int, out [][]float32) { next[i] = slices.Clone(out[0]) })
	return next, err
}
