package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"unmask/model/nn/device"
	"unmask/model/nn/modelfile"
)

// Limits on a study.
const (
	MaxN    = 1_000_000
	maxAxes = 2
	maxRows = 100
)

// Study says what to compare.
type Study struct {
	Puzzle  *Puzzle
	Vary    []Variation // none, one or two
	Fixed   Choices     // an axis that is neither varied nor here takes its default
	Options Choices     // likewise
	// N is the size of each sample. With 0 it is all of a file, or the puzzle's DefaultN.
	N     int
	Seed  uint64
	Start int // the number of the first board
	// Models take the place of the model axis. A row pools those that were trained
	// with its choices, which may differ only in their seeds.
	Models []string

	// Device is called once, and only if a model is sampled.
	Device  func() (device.Device, error)
	Threads int
	// Detail is what the caller lends the puzzle, in a type of that puzzle's. It may be nil.
	Detail any

	recipes []recipe // of Models
}

// Variation is an axis and the values to try.
type Variation struct {
	Axis   string
	Values []string
}

// Varies returns the place of an axis in Vary, or -1.
func (s Study) Varies(axis string) int {
	return slices.IndexFunc(s.Vary, func(v Variation) bool { return v.Axis == axis })
}

// values lists those that an axis takes, varied or fixed.
func (s Study) values(axis string) []string {
	if at := s.Varies(axis); at >= 0 {
		return s.Vary[at].Values
	}
	if value := s.Fixed[axis]; value != "" {
		return []string{value}
	}
	return nil
}

// OfFiles reports whether level files are measured, in place of a model's boards.
func (s Study) OfFiles() bool { return s.values(FileAxis) != nil }

// ModelNames lists the study's models.
func (s Study) ModelNames() []string { return slices.Concat(s.values(ModelAxis), s.Models) }

// ErrFileAsItIs refuses a setting that can do nothing to a file's levels.
var ErrFileAsItIs = errors.New("a level file is measured as it is: it takes no model or sampling setting")

// checked returns the study with every value valid and in its one spelling, and
// with every axis that matters either varied or fixed.
func (s Study) checked() (_ Study, err error) {
	p := s.Puzzle
	switch {
	case len(s.Vary) > maxAxes:
		return s, fmt.Errorf("a comparison varies one or two settings, not %d", len(s.Vary))
	case s.N < 0 || s.N > MaxN:
		return s, fmt.Errorf("the number of %s must be from 1 to %d, not %d", p.Things, MaxN, s.N)
	case s.Start < 0:
		return s, fmt.Errorf("the first number must be 0 or more, not %d", s.Start)
	}
	if s.recipes, err = s.readRecipes(); err != nil {
		return s, err
	}
	fixed := maps.Clone(s.Fixed)
	given := s.Vary
	s.Vary = nil
	rows := 1
	for _, v := range given {
		if v, err = s.checkVariation(v); err != nil {
			return s, err
		}
		s.Vary = append(s.Vary, v)
		delete(fixed, v.Axis)
		rows *= len(v.Values)
	}
	if rows > maxRows {
		return s, fmt.Errorf("a comparison has at most %d combinations, not %d", maxRows, rows)
	}
	if s.Fixed, err = p.parse(p.Axes, fixed); err != nil {
		return s, err
	}
	if s.Options, err = p.parse(p.Options, s.Options); err != nil {
		return s, err
	}
	for _, option := range p.Options {
		s.Options[option.Name] = cmp.Or(s.Options[option.Name], option.Default)
	}
	if s.OfFiles() {
		allowed := 1
		if s.Fixed[ModelAxis] != "" { // to measure the file by
			allowed++
		}
		if len(s.Vary)+len(s.Fixed) > allowed || s.recipes != nil {
			return s, ErrFileAsItIs
		}
		return s, nil
	}
	for _, a := range p.Axes {
		pooled := a.Kind == Model && s.recipes != nil
		if s.Varies(a.Name) < 0 && a.Kind != File && a.Kind != Trained && !pooled {
			s.Fixed[a.Name] = cmp.Or(s.Fixed[a.Name], a.Default)
		}
	}
	return s, nil
}

func (s Study) checkVariation(v Variation) (Variation, error) {
	a, err := s.Puzzle.Axis(v.Axis)
	if a.Kind == Trained {
		a.Options = append(s.trainedValues(a), v.Values...)
		if len(v.Values) == 0 {
			v.Values = a.Options
		}
	}
	switch {
	case err != nil:
		return v, err
	case a.Kind == Trained && s.recipes == nil:
		return v, fmt.Errorf("the %s is chosen in training: name the models to compare by it", a.Name)
	case s.Varies(a.Name) >= 0:
		return v, fmt.Errorf("%s is varied twice", a.Name)
	case len(v.Values) == 0:
		return v, fmt.Errorf("give at least one %s value to compare", a.Name)
	case len(v.Values) > maxRows:
		return v, fmt.Errorf("a comparison has at most %d values, not %d", maxRows, len(v.Values))
	}
	checked := Variation{Axis: a.Name}
	for _, value := range v.Values {
		if value, err = a.parse(value); err != nil {
			return v, err
		}
		if !slices.Contains(checked.Values, value) {
			checked.Values = append(checked.Values, value)
		}
	}
	return checked, nil
}

// rows lists a checked study's combinations, the first axis changing slowest.
func (s Study) rows() []Row {
	rows := []Row{{Choices: s.Fixed}}
	for _, v := range s.Vary {
		a, _ := s.Puzzle.Axis(v.Axis)
		names := a.Names(v.Values)
		var more []Row
		for _, row := range rows {
			for i, value := range v.Values {
				next := Row{Choices: maps.Clone(row.Choices), Place: append(slices.Clip(row.Place), i)}
				next.Choices[v.Axis] = value
				next.Label = strings.TrimPrefix(row.Label+", "+names[i], ", ")
				more = append(more, next)
			}
		}
		rows = more
	}
	if len(s.Vary) == 0 && s.OfFiles() {
		rows[0].Label = modelfile.Label(s.Fixed[FileAxis])
	} else if len(s.Vary) == 0 {
		rows[0].Label = listed(pathEnds(s.ModelNames()))
	}
	return rows
}

// Size is how many boards a model's sample has.
func (s Study) Size() int { return cmp.Or(s.N, s.Puzzle.DefaultN) }

// Part is what the study takes of a file's contents.
func Part[T any](s Study, all []T) ([]T, error) {
	if s.Start >= len(all) {
		return nil, fmt.Errorf("the file has %d %s, so there is no number %d, counting from 0", len(all), s.Puzzle.Things, s.Start)
	}
	all = all[s.Start:]
	if s.N > 0 && s.N < len(all) {
		all = all[:s.N]
	}
	return all, nil
}
