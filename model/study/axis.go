package study

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"unmask/model/diffusion"
	"unmask/model/internal/valid"
)

// Axis is a setting that a study either fixes or varies.
type Axis struct {
	Name, Label, Help string
	Kind              Kind
	Default           string
	Suggested         []string // values worth comparing
	Options           []string // all the values of a Word
	Low, High         float64  // the range of a number
	Zero              string   // what 0 means, if it is not a quantity, or what stands in for no Path
	Extensions        []string // of the files that a Path may name
	Folders           bool     // whether it may name a folder
	Sampling          bool     // of an option: the window lists it with the axes, and leaves it out for a file
}

// Kind is the type of an axis's values.
type Kind int

// The kinds.
const (
	Word Kind = iota
	Number
	Whole
	Model   // a shipped name or a path
	File    // a level file, measured in place of a model's boards
	Size    // a side, or WIDTHxHEIGHT
	Trained // an option of training, by which a study's Models are sorted into rows
	Switch  // an option that is "true" or "false"
	Path    // an option that names a file or a folder
)

// The names of the axes and options that puzzles share.
const (
	ModelAxis       = "model"
	OrderingAxis    = "order"
	TemperatureAxis = "temperature"
	StepsAxis       = "steps"
	SamplerAxis     = "sampler"
	FileAxis        = "file"
	DataOption      = "data"
)

// Models is the axis of models, with its default.
func Models(usual string) Axis {
	return Axis{Name: ModelAxis, Label: "Model", Help: "The trained network.", Kind: Model, Default: usual}
}

// Orderings is the axis of orderings, with its default.
func Orderings(usual diffusion.Ordering) Axis {
	a := Axis{
		Name: OrderingAxis, Label: "Ordering", Help: "Which masked cell is revealed next.",
		Default: string(usual), Suggested: []string{string(diffusion.Random), string(diffusion.Confidence)},
	}
	for _, o := range diffusion.Orderings() {
		a.Options = append(a.Options, string(o))
	}
	return a
}

// Temperatures is the axis of temperatures, up to a limit.
func Temperatures(most float64) Axis {
	return Axis{
		Name: TemperatureAxis, Label: "Temperature", Help: "Below 1, likely tiles become likelier; 0 always takes the likeliest.",
		Kind: Number, High: most, Default: "1", Suggested: []string{"0.6", "0.8", "1"},
	}
}

// Files is the axis of level files.
var Files = Axis{Name: FileAxis, Label: "Level file", Help: "Levels to measure in place of a model's.", Kind: File}

// Choices gives axes their values, by name.
type Choices map[string]string

// Number reads a value that a study has checked, as do Whole, Sides and On.
func (c Choices) Number(axis string) float64 {
	v, _ := strconv.ParseFloat(c[axis], 64)
	return v
}

func (c Choices) Whole(axis string) int { return int(c.Number(axis)) }

func (c Choices) Sides(axis string) (width, height int) {
	width, height, _ = sides(c[axis])
	return width, height
}

func (c Choices) On(option string) bool { return c[option] == "true" }

// Numeric reports whether the values lie on a scale.
func (a Axis) Numeric() bool { return a.Kind == Number || a.Kind == Whole }

// parse checks a value and gives it its one spelling.
func (a Axis) parse(value string) (string, error) {
	if !a.isPath() {
		value = strings.ToLower(strings.TrimSpace(value))
	}
	switch a.Kind {
	case Word, Trained:
		return value, valid.OneOf(a.Name, value, a.Options...)
	case Switch:
		return value, valid.OneOf(a.Name, value, "true", "false")
	case Size:
		width, height, ok := sides(value)
		if !ok || float64(min(width, height)) < a.Low || float64(max(width, height)) > a.High {
			return "", fmt.Errorf("%s must be a side or WIDTHxHEIGHT, from %g to %g, not %q", a.Name, a.Low, a.High, value)
		}
		return fmt.Sprintf("%dx%d", width, height), nil
	case Number, Whole:
		v, err := strconv.ParseFloat(value, 64)
		inRange := v >= a.Low && v <= a.High || v == 0 && a.Zero != ""
		if err != nil || !inRange || a.Kind == Whole && v != math.Trunc(v) {
			what := map[Kind]string{Number: "a number", Whole: "a whole number"}[a.Kind]
			return "", fmt.Errorf("%s must be %s from %s to %s, not %q", a.Name, what, plain(a.Low), plain(a.High), value)
		}
		return plain(math.Abs(v)), nil
	}
	if value == "" && a.Kind != Path {
		return "", fmt.Errorf("the %s has no name", a.Name)
	}
	return value, nil
}

func plain(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func sides(size string) (width, height int, ok bool) {
	w, h, both := strings.Cut(strings.ReplaceAll(size, "×", "x"), "x")
	if !both {
		h = w
	}
	width, errW := strconv.Atoi(strings.TrimSpace(w))
	height, errH := strconv.Atoi(strings.TrimSpace(h))
	return width, height, errW == nil && errH == nil
}

// Split cuts a list of values as people type it. A path may hold spaces.
func (a Axis) Split(list string) []string {
	separators := ",; \t"
	if a.isPath() {
		separators = ","
	}
	values := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(separators, r) })
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
	}
	return slices.DeleteFunc(values, func(v string) bool { return v == "" })
}

func (a Axis) isPath() bool { return a.Kind == Model || a.Kind == File || a.Kind == Path }
