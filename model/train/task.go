// Package train runs training: the schedule, the optimiser, checkpoints and the
// run folder. It knows no puzzle; a Task supplies the network and the data.
package train

import (
	"context"
	"math/rand/v2"

	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
)

// Task is a network with its data and objective. Calls come one at a time.
type Task interface {
	// Describe says what is trained, and on what.
	Describe() Description
	// Start compiles the task's programs on a session that holds its weights.
	// It runs none, and is called once before that to learn the memory they need.
	Start(graph.Session, graph.Capacity) error
	// Gradient adds the gradient of a step's mean loss to the session. For a run
	// to resume exactly, that may depend only on the weights, the Step and the
	// State of a Stateful task. It may give up with the context's error if it
	// leaves that State as it was.
	Gradient(context.Context, Step) (loss float64, more Metrics, err error)
	// Evaluate measures the weights on held-out data and fixed seeds, and leaves
	// no trace on later steps.
	Evaluate(context.Context) (Evaluation, error)
}

// Stateful is a Task that carries values from one step to the next.
type Stateful interface {
	// State returns what a checkpoint has to keep, in tensors of distinct names.
	State() []graph.Tensor
	// Restore is given the tensors of State, in order, after Start. They come
	// from a file: check their shapes.
	Restore([]graph.Tensor) error
}

// Description is what a run needs to know of its task.
type Description struct {
	Architecture modelfile.Architecture
	Params       []graph.Param
	Data         string // for people, and stored in the model: no local paths
	DataHash     string // a run resumes only on data with the same hash
	Warnings     []string
}

// Describe lets a task embed its Description.
func (d Description) Describe() Description { return d }

// Step identifies one optimiser step.
type Step struct {
	Number int     // counted from 1
	Seed   uint64  // the run's
	Done   float64 // the share of the run before this step, for a curriculum
}

// Take computes the step's gradient and applies it. Only a run checks the result, and logs it.
func (s Step) Take(ctx context.Context, task Task, session graph.Session, o Optimizer) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if _, _, err := task.Gradient(ctx, s); err != nil {
		return err
	}
	_, err := session.Update(o.Update(s))
	return err
}

// Rand returns the step's stream of that number. A stream for each board makes
// a batch independent of how it is split over threads.
func (s Step) Rand(stream int) *rand.Rand {
	return rand.New(rand.NewPCG(mix(mix(s.Seed)+uint64(s.Number)), mix(uint64(stream))))
}

// DropoutSeeds gives each run of a program a seed, from the step's streams of that number and below.
func (s Step) DropoutSeeds(stream int) func(run int) float32 {
	const exact = 1 << 24 // in a float32
	return func(run int) float32 { return float32(s.Rand(stream - run).IntN(exact)) }
}

// mix is SplitMix64's output function.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
