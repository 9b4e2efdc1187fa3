package mazenet

import (
	"cmp"
	"fmt"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
)

// Options say how a maze is decoded.
type Options struct {
	Ordering diffusion.Ordering `json:"order"`
	// Threshold is τ: each step also reveals every cell that is at least this
	// probable. 0 turns that off.
	Threshold float64 `json:"tau"`
	// Steps is the most steps, with the cells shared evenly among them. With 0, a
	// step has only to reveal one cell.
	Steps int `json:"steps"`
	// Temperature is that of the first attempt; 0 takes the likeliest token.
	Temperature float64 `json:"temperature"`
	// Restarts is the number of further attempts, sampled at temperature 1. The
	// shortest valid path among all attempts is kept.
	Restarts int `json:"restarts"`
	// Rounds is the least that a looped network thinks in a step. It is rounded
	// up to a multiple of 8.
	Rounds int    `json:"rounds"`
	Seed   uint64 `json:"seed"`
	// First is the number of the first entry, where a set is solved in slices. A
	// maze's random choices follow from the seed and its number.
	First int `json:"-"`
	// Keep starts with the cells of each entry's answer revealed as path.
	Keep bool `json:"keep,omitempty"`
	// Record keeps what Result.Draft needs.
	Record bool `json:"-"`
}

// Limits on options.
const (
	MaxSteps    = 100_000
	MaxRestarts = 1000
)

// Defaults is the published adaptive decoder, in one attempt.
func Defaults() Options {
	return Options{Ordering: diffusion.Confidence, Threshold: 0.999, Rounds: roundsPerRun, Seed: 1}
}

// Check names the first option that is out of range.
func (o Options) Check() error {
	return cmp.Or(
		o.Ordering.Check(),
		valid.Within("the threshold τ", o.Threshold, 0, 1),
		valid.Within("the temperature", o.Temperature, 0, 10),
		valid.Within("steps", o.Steps, 0, MaxSteps),
		valid.Within("restarts", o.Restarts, 0, MaxRestarts),
		valid.Within("rounds", o.Rounds, 1, MaxSteps),
	)
}

// String lists the options as the command line spells them.
func (o Options) String() string {
	return fmt.Sprintf("--order %s --tau %v --steps %d --temperature %v --restarts %d --rounds %d --seed %d",
		o.Ordering, o.Threshold, o.Steps, o.Temperature, o.Restarts, o.Rounds, o.Seed)
}
