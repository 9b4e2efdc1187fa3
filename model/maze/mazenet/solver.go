package mazenet

import (
	"cmp"
	"context"
	"math/big"
	"time"

	"unmask/model/maze"
	"unmask/model/nn/device"
	"unmask/model/nn/graph"
	"unmask/model/nn/modelfile"
	"unmask/model/nn/runner"
)

// DefaultModel is the model that ships with the program.
const DefaultModel = "maze-small"

// Solver is a trained network on a device. It may be used from several
// goroutines, and holds nothing on the device between calls.
type Solver struct {
	// Watch, if set, is told before each step how many of a maze's cells are
	// still masked. Calls for different mazes may overlap.
	Watch func(masked int)

	Model *modelfile.Model

	net     network
	weights []graph.Tensor
	device  graph.Device
}

// Open reads a shipped model, a model file or a run folder's model.
func Open(name string, dev device.Device) (*Solver, error) {
	model, err := modelfile.Open(name, modelfile.Maze)
	if err != nil {
		return nil, err
	}
	net, weights, err := modelfile.Build(model, openNetwork)
	if err != nil {
		return nil, err
	}
	return &Solver{Model: model, net: net, weights: weights, device: dev}, nil
}

func openNetwork(a modelfile.Architecture) (net network, err error) {
	switch a.Family {
	case ditFamily:
		var n dit
		err = a.Decode(ditFamily, &n)
		net = stateless{n}
	case valuesFamily:
		var n valueIteration
		err = a.Decode(valuesFamily, &n)
		net = stateless{n}
	default:
		var n looped
		err = a.Decode(loopedFamily, &n)
		net = n
	}
	return net, cmp.Or(err, net.check())
}

// SolveAll answers entries of any sizes, and calls emit for each in turn; one
// that has an Err gets a result with only its Index. A result depends only on
// the maze, its number and the options.
func (s *Solver) SolveAll(ctx context.Context, entries []maze.Entry, o Options, emit func(Result) error) error {
	err := o.Check()
	for first := 0; first < len(entries) && err == nil; {
		e := entries[first]
		end := first + 1
		if e.Err != nil {
			err = emit(Result{Index: first})
		} else {
			for end < len(entries) && entries[end].Err == nil && entries[end].Width == e.Width && entries[end].Height == e.Height {
				end++
			}
			err = s.solveAlike(ctx, entries[first:end], first, o, emit)
		}
		first = end
	}
	return err
}

// solveAlike has a session of its own, since only closing one frees the programs
// that each size of maze needs.
func (s *Solver) solveAlike(ctx context.Context, entries []maze.Entry, first int, o Options, emit func(Result) error) error {
	for _, e := range entries {
		if err := e.Validate(); err != nil {
			return err
		}
	}
	session, err := s.device.Load(s.weights)
	if err != nil {
		return err
	}
	defer session.Close()
	c := &runner.Compiler{Session: session}
	d := newDecoder(s.net, c, s.device.Capacity(), entries)
	if c.Err != nil {
		return c.Err
	}
	d.watch = s.Watch
	return d.solve(ctx, entries, first, o, emit)
}

// Solution is a model's answer, beside what search knows of the maze.
type Solution struct {
	Result
	Took   time.Duration // by the model
	Route  maze.Answer   // a shortest one
	Routes *big.Int      // how many are that short
}

// Solve answers one maze, and then searches it.
func (s *Solver) Solve(ctx context.Context, m maze.Maze, o Options) (solution Solution, err error) {
	began := time.Now()
	err = s.SolveAll(ctx, []maze.Entry{{Maze: m}}, o, func(r Result) error {
		solution = Solution{r, time.Since(began), m.Mark(m.Route()), m.CountRoutes()}
		return nil
	})
	return solution, err
}
