package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"unmask/model/puzzles"
	"unmask/model/sokoban/studies"
	"unmask/model/study"
)

func ablateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ablate [MODEL...]",
		Short: "Compare settings or models side by side",
		Long: `Sample each combination of one or two varied settings from the same seeds, and save
the tables (CSV, JSON), the charts (PNG, SVG, PDF) and a picture of the boards in a folder.
With nothing varied it runs the published ablation. Published figures stand beside
any sample made as they were. An earlier comparison in the folder is replaced.
Ctrl-C saves what has been measured so far.

Sokoban varies model, sampler, order, temperature, steps or file, and starts from the
paper's protocol: plain sampling in random order at temperature 1.
Given MODELs, it can also vary objective, schedule or weight: each row then pools those
that were trained so, with intervals across their training seeds.
Mazes vary model, order, tau, steps or restarts; --data names the mazes to solve.
A --model of the tiles preset varies model, sampler, order, temperature or steps.
Design, which is levels to order, varies model, draft, budget, size or boxes, and measures
depth against CPU time. With nothing varied it sets the model against random rooms.`,
		Example: `  unmask ablate -n 1000 -o figures                  # random against confident-first
  unmask ablate --vary temperature=0.6,0.8,1
  unmask ablate --vary order --vary steps=4,16,64
  unmask ablate --checkpoints runs/mine --vary sampler=plain,refined
  unmask ablate runs/* --vary schedule --vary weight --baselines
  unmask ablate --puzzle maze --vary tau=0.9,0.999 --data mazes.csv -n 50
  unmask ablate --puzzle design --size 10x10 --boxes 6 --vary draft --vary budget=300,3000`,
	}
	flags := cmd.Flags()
	read := studyFlags(cmd)
	var names []string
	for _, p := range puzzles.Studies() {
		names = append(names, p.Name)
	}
	puzzle := new(string)
	choiceFlag(cmd, puzzle, "puzzle", "what to study, by default the model's or else sokoban", names)
	vary := flags.StringArray("vary", nil, "a setting and its values, `NAME=A,B,…`; the name alone takes usual values")
	run := flags.String("checkpoints", "", "vary the model over the checkpoints of the run in `DIR`")
	folder := flags.StringP("out", "o", "ablation", "the `DIR` to save in")
	jsonFlag(cmd, "print the results as one JSON object, not a table")
	cmd.RunE = func(cmd *cobra.Command, models []string) error {
		var varied []study.Variation
		if *run != "" {
			files, trained, err := study.Checkpoints(*run)
			if err != nil {
				return err
			}
			varied = append(varied, study.Variation{Axis: study.ModelAxis, Values: files})
			*puzzle = trained
		}
		if *folder == "" {
			return errors.New("--out needs the name of a folder")
		}
		if *puzzle == "" {
			*puzzle = studyOfModels(slices.Concat(models, namedModels(cmd, *vary))...).Name
		}
		p, err := study.Find(puzzles.Studies(), *puzzle)
		if err != nil {
			return err
		}
		s, err := read(p)
		if err != nil {
			return err
		}
		s.Models = models
		if s.Vary, err = variations(s, varied, *vary); err != nil {
			return err
		}
		r, err := runStudyInto(cmd, s, *folder)
		if r == nil {
			return err
		}
		return cmp.Or(err, printResult(cmd, r.JSON(), studyText(r, r.Summary())))
	}
	return cmd
}

// namedModels are that of --model, and those that --vary lists.
func namedModels(cmd *cobra.Command, texts []string) []string {
	models := []string{flagText(cmd, "model")}
	for _, text := range texts {
		if v, _ := studies.Boards.ParseVariation(text); v.Axis == study.ModelAxis {
			models = append(models, v.Values...)
		}
	}
	return models
}

// variations adds those of --vary to varied. With none, they are the standard experiment's.
func variations(s study.Study, varied []study.Variation, texts []string) ([]study.Variation, error) {
	for _, text := range texts {
		v, err := s.Puzzle.ParseVariation(text)
		if err != nil {
			return nil, err
		}
		varied = append(varied, v)
	}
	if len(varied) == 0 {
		for i, v := range s.Puzzle.Experiments[0].Vary {
			if _, fixed := s.Fixed[v.Axis]; i == 0 || !fixed {
				varied = append(varied, v)
			}
		}
	}
	for _, v := range varied {
		if _, fixed := s.Fixed[v.Axis]; fixed {
			return nil, fmt.Errorf("%s is being varied, so --%[1]s cannot fix it: choose what varies with --vary", v.Axis)
		}
	}
	return varied, nil
}
