package puzzles

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"unmask/model/internal/valid"
	"unmask/model/nn/modelfile"
	"unmask/model/train"
)

// Presets lists those of every puzzle.
func Presets() (all []train.Preset) {
	for _, p := range All {
		all = append(all, p.Presets...)
	}
	return all
}

// PresetNames lists their names.
func PresetNames() (names []string) {
	for _, p := range Presets() {
		names = append(names, p.Name)
	}
	return names
}

// FindPreset looks one up by name.
func FindPreset(name string) (train.Preset, error) {
	if i := slices.Index(PresetNames(), name); i >= 0 {
		return Presets()[i], nil
	}
	return train.Preset{}, valid.OneOf("preset", name, PresetNames()...)
}

// PresetFor finds the preset that made a model, or else the first for its puzzle.
func PresetFor(puzzle, model string) (train.Preset, error) {
	if m, err := modelfile.Open(model, ""); err == nil && slices.Contains(PresetNames(), m.Training.Preset) {
		return FindPreset(m.Training.Preset)
	}
	if p := Find(puzzle); p.Presets != nil {
		return p.Presets[0], nil
	}
	return train.Preset{}, fmt.Errorf("no preset trains a model for %s", puzzle)
}

// Resolve finds the settings that a request starts from: those of the run in
// dir if there is one, or else a preset's defaults. With no name, the preset is
// that of the run, or of the model to fine-tune.
func Resolve(name, dir, from string) (train.Preset, train.Settings, error) {
	run, err := train.ReadManifest(dir)
	switch {
	case err == nil && (name == "" || name == run.Settings.Preset):
		p, err := FindPreset(run.Settings.Preset)
		return p, withOptions(run.Settings, p), err
	case err != nil && !errors.Is(err, train.ErrNoRun):
		return train.Preset{}, train.Settings{}, err
	case name == "" && from != "":
		m, err := modelfile.Open(from, "")
		if err != nil {
			return train.Preset{}, train.Settings{}, err
		}
		name = m.Training.Preset
	}
	if name == "" {
		return train.Preset{}, train.Settings{}, fmt.Errorf("choose a preset: %s", strings.Join(PresetNames(), ", "))
	}
	p, err := FindPreset(name)
	return p, p.Settings(), err
}

// withOptions adds the options that a preset has gained since a run began.
func withOptions(s train.Settings, p train.Preset) train.Settings {
	for key, value := range p.Settings().Options {
		if _, ok := s.Options[key]; !ok {
			s.Options[key] = value
		}
	}
	return s
}
