package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Device is somewhere to run plans.
type Device interface {
	// Name describes the device to a person.
	Name() string
	// Capacity says how to keep the device busy.
	Capacity() Capacity
	// HasBFloat16 reports whether the device honours Plan.BFloat16.
	HasBFloat16() bool
	// Load copies weights to the device.
	Load(weights []Tensor) (Session, error)
}

// Fault is a failure of the device and not of the work, which may succeed elsewhere.
type Fault struct {
	Err error
	// OutOfMemory is set if less work at a time may succeed here.
	OutOfMemory bool
	// Log is what the compiler said, if kernels did not build.
	Log string
}

func (f *Fault) Unwrap() error { return f.Err }

func (f *Fault) Error() string {
	for line := range strings.Lines(f.Log) {
		if strings.Contains(strings.ToLower(line), "error") {
			return f.Err.Error() + ": " + strings.TrimSpace(line)
		}
	}
	return f.Err.Error()
}

// Rounding is a session that asks for bfloat16 in the plans that train and, if Always, in the rest.
type Rounding struct {
	Session
	Always bool
}

// Compile leaves the plan that it is given as it was.
func (s Rounding) Compile(plan *Plan) (Program, error) {
	rounded := *plan
	rounded.BFloat16 = s.Always || plan.Grads != nil
	return s.Session.Compile(&rounded)
}

// Capacity is the amount of work that suits a device.
type Capacity struct {
	Programs int // how many to run at once
	Rows     int // boards × cells in one run
}

// Session holds a network's weights, gradient and optimiser state on a device.
// Different programs may run at once, but not during Update or Write.
type Session interface {
	// Compile prepares a plan, whose parameters are found by name.
	Compile(*Plan) (Program, error)
	// Update applies the gradient summed since the last update, clears it, and
	// returns its norm before clipping. If that is not finite, weights and
	// moments are left as they were.
	Update(Update) (norm float64, err error)
	// Read copies a slot from the device, in the order given to Load.
	Read(Slot) ([]Tensor, error)
	// Write replaces a slot, in the order given to Load.
	Write(Slot, []Tensor) error
	// Close frees the session and its programs.
	Close()
}

// Program is a compiled plan.
type Program interface {
	// Run runs the plan n times. Before run i, feed sets all of its inputs;
	// calls to feed may overlap. After it, take sees its outputs; calls to take
	// come one at a time and in order. Neither may keep the slices. A training
	// plan's gradients are added to the session's in the same order, so results
	// do not depend on the number of threads.
	Run(n int, feed, take func(i int, values [][]float32)) error
}

// Slot names one of the copies that a session keeps of each tensor.
type Slot uint8

// The slots.
const (
	Weights Slot = iota
	Gradient
	Moment1 // AdamW's first moment, or Muon's momentum
	Moment2
	NumSlots
)

// Tensor is a parameter's values.
type Tensor struct {
	Name string
	Shape
	Role Role
	Data []float32
}

// Initial draws starting weights.
func Initial(params []Param, seed uint64) []Tensor {
	tensors := make([]Tensor, len(params))
	for i, p := range params {
		rng := rand.New(rand.NewPCG(seed, uint64(i)))
		data := make([]float32, p.Len())
		for j := range data {
			data[j] = float32(p.Mean + p.Std*rng.NormFloat64())
		}
		tensors[i] = Tensor{p.Name, p.Shape, p.Role, data}
	}
	return tensors
}

// Bind finds each parameter's index among tensors, by its name.
func Bind(params []Param, tensors []Tensor) (map[string]int, error) {
	indices := map[string]int{}
	for _, p := range params {
		j := slices.IndexFunc(tensors, func(t Tensor) bool { return t.Name == p.Name })
		if j < 0 {
			return nil, fmt.Errorf("tensor %s is missing", p.Name)
		}
		if t := tensors[j]; t.Shape != p.Shape {
			return nil, fmt.Errorf("tensor %s is %d×%d, but the network needs %d×%d", p.Name, t.Rows, t.Cols, p.Rows, p.Cols)
		}
		indices[p.Name] = j
	}
	return indices, nil
}

// Clone copies tensors with their data.
func Clone(tensors []Tensor) []Tensor {
	tensors = slices.Clone(tensors)
	for i, t := range tensors {
		tensors[i].Data = slices.Clone(t.Data)
	}
	return tensors
}

// Using compiles a plan on a session of its own, with fresh weights, which lasts until use returns.
func Using(device Device, plan *Plan, use func(Session, Program) error) error {
	session, err := device.Load(Initial(plan.Params, 1))
	if err != nil {
		return err
	}
	defer session.Close()
	program, err := session.Compile(plan)
	if err != nil {
		return err
	}
	return use(session, program)
}
