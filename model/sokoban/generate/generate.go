// Package generate makes Sokoban levels. Open chooses a Generator for a request, and Run has it make them.
package generate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
	"unmask/model/sokoban/generate/boxoban"
	"unmask/model/sokoban/generate/design"
	"unmask/model/sokoban/generate/request"
	"unmask/model/sokoban/generate/sample"
)

// Generator is a model that is ready to make levels.
type Generator interface {
	Model() *modelfile.Model
	// Size is that of the largest board that it works on.
	Size() (width, height int)
	// Run passes samples start to start+n−1 to emit, in order and one at a time.
	// Where it misses the request, the sample's Miss says why. A second call may overlap.
	Run(ctx context.Context, r request.Request, start, n int, emit func(sample.Sample) error) error
	Close()
}

// Kind is a way to make levels.
type Kind struct {
	// Name follows "levels" in a sentence.
	Name string
	// Puzzle is what its model files say that they are for, and Model is the shipped one.
	Puzzle, Model string
	// Options names the options of a request that it takes, and "device" if it can use one.
	Options []string
	// Check names what is wrong with a request, whatever the model.
	Check func(request.Request) error

	open opener
}

type opener func(context.Context, request.Request, request.Machine) (Generator, error)

// opens takes a package's own Open, which returns its own type.
func opens[G Generator](open func(context.Context, request.Request, request.Machine) (G, error)) opener {
	return func(ctx context.Context, r request.Request, m request.Machine) (Generator, error) {
		return open(ctx, r, m)
	}
}

// Kinds lists every generator, a line for each package. The first is the default.
var Kinds = []Kind{
	{"like Boxoban's", modelfile.Sokoban, boxoban.DefaultModel, boxoban.Options, boxoban.Check, opens(boxoban.Open)},
	{"to order", modelfile.Design, design.DefaultModel, design.Options, design.Check, opens(design.Open)},
}

// Takes reports whether the kind understands all of some options.
func (k Kind) Takes(options ...string) bool { return k.lacks(options) == "" }

func (k Kind) lacks(options []string) string {
	for _, option := range options {
		if !slices.Contains(k.Options, option) {
			return option
		}
	}
	return ""
}

// Choose is the one place where a generator is chosen: it is the first kind
// that takes the request's model, if that names one, and all its options.
func Choose(r request.Request) (Kind, error) {
	kinds := Kinds
	options := r.Options()
	if r.Model != "" {
		m, err := modelfile.Open(r.Model, "")
		if err != nil {
			return Kind{}, err
		}
		kinds = slices.DeleteFunc(slices.Clone(Kinds), func(k Kind) bool { return k.Puzzle != m.Puzzle })
		if len(kinds) == 0 {
			return Kind{}, fmt.Errorf("model %s was made for %s, and draws no Sokoban levels", r.Model, m.Puzzle)
		}
	}
	for _, k := range kinds {
		if k.Takes(options...) {
			return k, nil
		}
	}
	stray := kinds[0].lacks(options)
	other := Kinds[slices.IndexFunc(Kinds, func(k Kind) bool { return k.Takes(stray) })]
	if r.Model != "" {
		return Kind{}, fmt.Errorf("--%s is for levels %s, and model %s makes levels %s", stray, other.Name, r.Model, kinds[0].Name)
	}
	return Kind{}, fmt.Errorf("--%s is for levels %s, and --%s for levels %s: give one of them", other.lacks(options), kinds[0].Name, stray, other.Name)
}

// Open chooses a generator for a request, and loads its model.
func Open(ctx context.Context, r request.Request, m request.Machine) (Generator, error) {
	kind, err := Choose(r)
	if err != nil {
		return nil, err
	}
	if err := kind.Check(r); err != nil {
		return nil, err
	}
	r.Model = cmp.Or(r.Model, kind.Model)
	if m.Device == nil {
		m.Device = func() (device.Device, error) { return device.OnCPU(m.Threads) }
	}
	return kind.open(ctx, r, m)
}
