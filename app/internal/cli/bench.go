package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"unmask/model/puzzles"
	"unmask/model/study/bench"
	"unmask/model/train"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the speed of training and sampling",
		Long: `Measure the speed of training, and of plain Sokoban sampling, on fresh weights.

GFLOP/s counts products as the plain algorithms do them. The CPU's convolution
needs a quarter of those, so the figure can exceed what the processor does.`,
		Example: `  unmask bench --preset sokoban-small
  unmask bench --job train --threads 1 --json`,
		Args: cobra.NoArgs,
	}
	o := bench.Options{Duration: 2 * time.Second}
	flags := cmd.Flags()
	names := flags.StringSlice("preset", []string{"sokoban-small", "sokoban-paper", "maze-small", "maze-dit"}, "the presets to measure")
	choiceFlag(cmd, &o.Job, "job", "the one job to time, if not both", []string{bench.Train, bench.Sample})
	flags.IntVar(&o.Batch, "batch", 0, "boards at a time (default: what suits the device)")
	flags.Var(secondsOrDuration(&o.Duration), "time", "the least time for each case")
	jsonFlag(cmd, "print a JSON line for each case")
	completeWith(cmd, "preset", puzzles.PresetNames())
	reportFlag(cmd)
	openDevice := precisionFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if o.Batch < 0 {
			return fmt.Errorf("the batch size cannot be negative, and is %d", o.Batch)
		}
		var chosen []train.Preset
		for _, name := range *names {
			preset, err := puzzles.FindPreset(name)
			if err != nil {
				return err
			}
			chosen = append(chosen, preset)
		}
		device, err := openDevice()
		if err != nil {
			return err
		}
		say(cmd, "on %s", device.Name())
		return writeReport(cmd, func(show printer) error {
			timed := false
			report := func(r bench.Result) error {
				timed = true
				return show(r, fmt.Sprintf("%-14s %-7s batch %-5d %9.2f boards/s %7.1f GFLOP/s\n", r.Preset, r.Job, r.Batch, r.BoardsPerS, r.GFLOPS))
			}
			for _, preset := range chosen {
				if err := bench.Run(cmd.Context(), preset, device, o, report); err != nil {
					return err
				}
			}
			if !timed {
				return errors.New("only the presets that draw Sokoban boards, such as sokoban-small, have a sample job")
			}
			return nil
		})
	}
	return cmd
}
