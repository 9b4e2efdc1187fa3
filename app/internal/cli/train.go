package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/puzzles"
	"unmask/model/train"
)

func trainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Train a model, or resume a run",
		Long: `Train a model in a run folder. The result, DIR/model.safetensors, has the weights
that did best on held-out data. A run that overfits ends early.

The same command again resumes from the last checkpoint, and so does --out alone.
A setting that is not given takes the run's value, or else the preset's.

Presets:
` + presetHelp(),
		Example: `  unmask train --preset sokoban-small --data boxoban.zip --out runs/a --steps 2000 --seed 1
  unmask train --out runs/a
  unmask train --preset sokoban-small --set channels=32 --out runs/b --time 10m
  unmask train --from sokoban-small --data my-levels.sok --out runs/mine`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().SortFlags = false
	name := cmd.Flags().String("preset", "", "what to train: one of the presets above, by `NAME`")
	dir := cmd.Flags().String("out", "", "the run folder `DIR`")
	apply := settingFlags(cmd)
	openDevice := deviceFlags(cmd)
	levelInputFlags(cmd)
	completeWith(cmd, "preset", puzzles.PresetNames())
	_ = cmd.MarkFlagDirname("out")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *dir == "" {
			return errors.New("name a run folder with --out")
		}
		preset, settings, err := puzzles.Resolve(*name, *dir, flagText(cmd, "from"))
		if err != nil {
			return err
		}
		if err := apply(&settings); err != nil {
			return err
		}
		device, err := openDevice()
		if err != nil {
			return err
		}
		bar := newTrainBar(cmd.ErrOrStderr(), settings.Batch)
		job := train.Job{Preset: preset, Settings: settings, Dir: *dir, Device: device, Note: bar.note, Progress: bar.record}
		path, err := job.Run(cmd.Context())
		bar.close()
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
		return err
	}
	return cmd
}

func presetHelp() string {
	var text strings.Builder
	for _, p := range puzzles.Presets() {
		s := p.Settings()
		fmt.Fprintf(&text, "  %s: %s\n      --data %s\n      --steps %d --batch %d --optimizer %s --lr %g\n      --set %s\n",
			p.Name, p.Summary, p.Data, s.Steps, s.Batch, s.Method, s.Rate, s.Options)
		for _, o := range p.Describe() {
			if len(o.Choices) > 2 {
				fmt.Fprintf(&text, "            %s is %s\n", o.Key, strings.Join(o.Choices, ", "))
			}
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}
