package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/puzzles"
	"unmask/model/sokoban/level"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
	"unmask/model/tiles"
)

// studyFlags adds the flags that eval and ablate share, with one for each axis and
// option of every puzzle. What it returns reads them into a study.
func studyFlags(cmd *cobra.Command) func(*study.Puzzle) (study.Study, error) {
	var s study.Study
	flags := cmd.Flags()
	flags.IntVarP(&s.N, "count", "n", 0, fmt.Sprintf("the sample size (default: all of a file, or %d boards)", studies.Boards.DefaultN))
	seedFlag(cmd, &s.Seed)
	flags.IntVar(&s.Start, "start", 0, "the index of the first board")
	raw := flags.Bool("raw", false, "measure boards as they were drawn: true of every sampler but verified")
	levelInputFlags(cmd)
	figureSizeFlag(cmd)
	s.Device = precisionFlags(cmd)
	s.Detail = studies.Inputs{ReadLevels: func(path string) (*level.Pack, error) { return readPack(cmd, path, levelOptions(cmd)) }}
	var axes, options []study.Axis
	for _, p := range puzzles.Studies() {
		axes = append(axes, p.Axes...)
		options = append(options, p.Options...)
	}
	fixed := axisFlags(cmd, axes)
	chosen := axisFlags(cmd, options)
	for _, option := range options {
		flags.Lookup(option.Name).DefValue = option.Default
	}
	return func(p *study.Puzzle) (study.Study, error) {
		s.Puzzle = p
		s.Fixed = fixed()
		s.Options = chosen()
		s.Threads, _ = flags.GetInt("threads")
		switch {
		case flags.Changed("count") && s.N == 0:
			return s, fmt.Errorf("the number of %s must be from 1 to %d, not 0", p.Things, study.MaxN)
		case *raw && s.Fixed[study.SamplerAxis] == studies.Verified:
			return s, errors.New("--raw needs the sampler plain, refined or fast")
		case *raw && p == tiles.Study:
			s.Fixed[study.SamplerAxis] = "plain" // as in generate
		}
		return s, nil
	}
}

// axisFlags adds a flag for each axis that can be fixed, with the help of the first of its name.
// It has no default, since each puzzle has its own. What it returns lists those that were given.
func axisFlags(cmd *cobra.Command, axes []study.Axis) func() study.Choices {
	flags := cmd.Flags()
	forms := map[study.Kind]string{study.Number: "NUMBER", study.Whole: "NUMBER", study.Size: "SIZE", study.Path: "PATH"}
	var names []string
	for _, a := range axes {
		if slices.Contains(names, a.Name) || a.Kind == study.File || a.Kind == study.Trained {
			continue
		}
		names = append(names, a.Name)
		help := strings.ToLower(a.Help[:1]) + strings.TrimSuffix(a.Help[1:], ".")
		switch a.Kind {
		case study.Model:
			modelFlag(cmd, new(string))
		case study.Switch:
			flags.Bool(a.Name, false, help)
		case study.Word:
			choiceFlag(cmd, new(string), a.Name, help, wordsOf(a.Name, axes))
		default:
			flags.Var(parsed(new(string), forms[a.Kind], func(text string) (string, error) { return text, nil }), a.Name, help)
		}
	}
	return func() study.Choices {
		given := study.Choices{}
		for _, name := range names {
			if flags.Changed(name) {
				given[name] = flagText(cmd, name)
			}
		}
		return given
	}
}

// wordsOf lists the values that any of the axes of a name takes.
func wordsOf(name string, axes []study.Axis) (words []string) {
	for _, a := range axes {
		for _, word := range a.Options {
			if a.Name == name && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// studyOfModels is that of the puzzle of the first model that has one, or else Sokoban's.
func studyOfModels(models ...string) *study.Puzzle {
	for _, model := range models {
		if p := puzzles.OfModel(model).Study; p != nil {
			return p
		}
	}
	return studies.Boards
}
