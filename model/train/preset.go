package train

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"unmask/model/nn/modelfile"
)

// Preset is a named recipe: a task and the settings that suit it.
type Preset struct {
	Name    string
	Puzzle  string // modelfile.Sokoban, Maze or Arena
	Summary string // one line
	// Data says in a few words what --data may name, and what is used without it.
	Data string
	// Tune changes defaults into the preset's own.
	Tune func(*Settings)
	// Options is a flat struct of the defaults that --set changes, by JSON name.
	// A field's help tag explains it, and its choices tag lists the values of a word.
	// In fine-tuning, those that the model's architecture also names follow it.
	Options any
	// New checks the options and loads the data.
	New func(context.Context, Setup) (Task, error)
	// ByScore has a run end with the weights of its highest score, not of its lowest held-out
	// loss. It suits a task whose loss rises while its answers still improve.
	ByScore bool
	// Grow, if set, turns the model to be fine-tuned into one of this preset's network.
	Grow func(*modelfile.Model, Settings) (*modelfile.Model, error)
}

// WithOptions makes a Preset.New that is handed its options, in the type of Preset.Options.
func WithOptions[O any](newTask func(context.Context, Setup, O) (Task, error)) func(context.Context, Setup) (Task, error) {
	return func(ctx context.Context, setup Setup) (Task, error) {
		var options O
		if err := setup.Options.Decode(&options); err != nil {
			return nil, err
		}
		return newTask(ctx, setup, options)
	}
}

// Setup is what a task is made from.
type Setup struct {
	Settings
	// Architecture is the network to build when fine-tuning or resuming, else nil.
	Architecture *modelfile.Architecture
}

// Settings returns the preset's defaults.
func (p Preset) Settings() Settings {
	s := defaults()
	if p.Tune != nil {
		p.Tune(&s)
	}
	s.Preset = p.Name
	s.Options = Options{}
	if p.Options != nil && recode(p.Options, &s.Options) != nil {
		panic("train: the options of " + p.Name + " are not a plain struct")
	}
	return s
}

// Option describes one of a preset's own settings.
type Option struct {
	Key, Default, Help string
	Choices            []string // nil for a number
}

// Describe lists the preset's options, in the order of their struct.
func (p Preset) Describe() (options []Option) {
	if p.Options == nil {
		return nil
	}
	defaults := p.Settings().Options
	for _, field := range reflect.VisibleFields(reflect.TypeOf(p.Options)) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if defaults[key] == nil || field.Tag.Get("help") == "" {
			continue
		}
		o := Option{Key: key, Default: strings.Trim(string(defaults[key]), `"`), Help: field.Tag.Get("help")}
		if choices := field.Tag.Get("choices"); choices != "" {
			o.Choices = strings.Split(choices, ",")
		} else if field.Type.Kind() == reflect.Bool {
			o.Choices = []string{"true", "false"}
		}
		options = append(options, o)
	}
	return options
}

// Options are a preset's own settings, as JSON values.
type Options map[string]json.RawMessage

// Decode fills a struct of the type of Preset.Options.
func (o Options) Decode(into any) error {
	err := recode(o, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return fmt.Errorf("option %s takes a value of type %v, not %s", name, wrong.Type, o[name])
	}
	return err
}

// recode converts a value by way of JSON.
func recode(from, into any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// Set applies one key=value.
func (o Options) Set(assignment string) error {
	key, value, ok := strings.Cut(assignment, "=")
	if !ok {
		return fmt.Errorf("option %q is not of the form key=value", assignment)
	}
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	old, known := o[key]
	switch {
	case !known:
		return fmt.Errorf("unknown option %q; this preset has: %s", key, o)
	case strings.HasPrefix(string(old), `"`):
		o[key], _ = json.Marshal(value) // a string always encodes
	case json.Valid([]byte(value)) && value != "null":
		o[key] = json.RawMessage(value)
	default:
		return fmt.Errorf("option %s takes a value like %s, not %q", key, old, value)
	}
	return nil
}

// String lists the options for a message.
func (o Options) String() string { return cmp.Or(strings.Join(o.Assignments(), " "), "none") }

// Assignments lists the options as key=value, in order.
func (o Options) Assignments() []string {
	var list []string
	for _, key := range slices.Sorted(maps.Keys(o)) {
		list = append(list, key+"="+strings.Trim(string(o[key]), `"`))
	}
	return list
}

// follow returns the options with the values that an architecture gives them.
func (o Options) follow(a modelfile.Architecture) Options {
	var config Options
	_ = json.Unmarshal(a.Config, &config) // the task reports a config it cannot read
	o = maps.Clone(o)
	for key := range o {
		if value, ok := config[key]; ok {
			o[key] = value
		}
	}
	return o
}
