// Package study runs experiments: a sample for each combination of the values of up
// to two axes, all from the same seeds, measured as they grow. With no axis it is the
// evaluation of one model or file. It knows no puzzle: each describes itself in a Puzzle.
package study

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"unmask/model/internal/valid"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

// Puzzle says what can be varied in a puzzle, and how it is measured.
// The command line's flags and the window's sidebar are made from it.
type Puzzle struct {
	Name, Label string
	Things      string // what a sample is made of, in the plural
	Axes        []Axis
	// Options are the settings that hold for a whole study, and cannot be varied.
	Options []Axis
	// Headline holds the keys of the measures that a short table shows, the most telling first.
	Headline []string
	// ShortLabels replace, by key, those that are too long for that table.
	ShortLabels map[string]string
	// Experiments are the standard ones, the main one first.
	Experiments []Experiment
	DefaultN    int
	// FirstSlice is how many things can be measured in a second or so.
	FirstSlice int
	// OnCPU is set for a puzzle that uses no Study.Device.
	OnCPU bool
	// ForwardFLOPs, if set, is the arithmetic of a network's pass over one board.
	ForwardFLOPs func(modelfile.Architecture) float64

	// Start loads what a study's trials share, and opens them with Result.Open.
	Start func(context.Context, *Result) error
}

// Experiment is a standard comparison, from a paper unless it is Unpublished.
type Experiment struct {
	Label       string
	Vary        []Variation
	Fixed       Choices
	Unpublished bool
}

// Trial is one growing sample.
type Trial interface {
	// Extend measures the things from one number up to end, and returns them to
	// look at. What it finds must not depend on how the sample is cut.
	Extend(ctx context.Context, from, end int) ([]train.Sample, error)
	// Summarise puts the figures so far in the row.
	Summarise(*Row)
}

// Axis returns the axis with a name or a label, in any letter case.
func (p *Puzzle) Axis(name string) (Axis, error) { return p.find(p.Axes, name) }

func (p *Puzzle) find(among []Axis, name string) (Axis, error) {
	var names []string
	for _, a := range among {
		if strings.EqualFold(a.Name, name) || strings.EqualFold(a.Label, name) {
			return a, nil
		}
		names = append(names, a.Name)
	}
	if names == nil {
		return Axis{}, fmt.Errorf("%s has no setting %q", p.Name, name)
	}
	return Axis{}, fmt.Errorf("%s has no setting %q: use %s", p.Name, name, valid.Either(names))
}

// parse checks some choices of axes, and gives them their one spelling.
func (p *Puzzle) parse(among []Axis, given Choices) (Choices, error) {
	parsed := Choices{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		a, err := p.find(among, name)
		if err != nil {
			return nil, err
		}
		if parsed[a.Name], err = a.parse(given[name]); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

// ParseVariation reads "axis=a,b,c". An axis alone takes its suggested values.
func (p *Puzzle) ParseVariation(text string) (Variation, error) {
	name, list, given := strings.Cut(text, "=")
	a, err := p.Axis(strings.TrimSpace(name))
	if !given {
		return Variation{a.Name, a.Suggested}, err
	}
	return Variation{a.Name, a.Split(list)}, err
}

// Find returns the puzzle with a name, in any letter case.
func Find(puzzles []*Puzzle, name string) (*Puzzle, error) {
	var names []string
	for _, p := range puzzles {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return nil, valid.OneOf("puzzle", name, names...)
}
