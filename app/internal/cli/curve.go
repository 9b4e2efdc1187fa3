package cli

import (
	"math"

	"github.com/spf13/cobra"

	"unmask/charts"
	"unmask/model/puzzles"
	"unmask/model/study"
	"unmask/model/train"
)

func curveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "curve RUN...",
		Short: "Chart the score that runs logged against their training",
		Long: `Chart the score that each run logged against how much it had trained, with the
paper's points for Sokoban. It samples nothing: to measure checkpoints afresh, on more
boards or with another sampler, use ablate --checkpoints.`,
		Example: "  unmask curve runs/mine -o solvable.svg\n  unmask curve runs/mine --loss -o progress.pdf\n  unmask curve runs/a runs/b --by steps -o steps.pdf",
		Args:    takes(1, math.MaxInt, "one or more run folders"),
	}
	output := cmd.Flags().StringP("output", "o", "curve.png", "the `FILE` to write: .png, .svg or .pdf")
	by := charts.Compute
	choiceFlag(cmd, &by, "by", "how to count training", charts.Units())
	loss := cmd.Flags().Bool("loss", false, "chart the loss and the score together, by step")
	figureSizeFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("loss", "by")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		runs, err := study.ReadLogged(puzzles.Studies(), dirs...)
		if err != nil {
			return err
		}
		chart := charts.Runs(by, runs)
		if *loss {
			var histories []train.History
			for _, run := range runs {
				histories = append(histories, run.History)
			}
			chart = charts.TrainingProgress(false, histories...)
		}
		chart.Size = statedSize(cmd)
		return sumUp(cmd, chart.Save(*output), "saved %s", *output)
	}
	return cmd
}
